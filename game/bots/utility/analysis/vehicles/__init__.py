"""Where a vehicle can drive, and whether driving is worth it."""
