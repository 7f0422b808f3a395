"""The window: scenes, board, panels, animation and sound."""
