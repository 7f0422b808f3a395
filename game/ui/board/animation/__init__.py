"""Animation: turns events into movement and effects on the board."""
