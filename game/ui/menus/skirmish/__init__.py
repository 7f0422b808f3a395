"""Sets up a skirmish, a demo or a rematch."""
