"""The tabs of the hub."""
