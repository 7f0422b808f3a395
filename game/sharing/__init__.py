"""Sending work to a friend: making packs, installing them, and managing what is installed."""
