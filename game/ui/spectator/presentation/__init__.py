"""Presentation mode: a battle shown to an audience, in the window or as a GIF."""
