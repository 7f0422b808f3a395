"""What the window needs from the machine: the display, and the player's settings."""
