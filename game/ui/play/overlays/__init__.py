"""Overlays drawn on the board while the player gives orders."""
