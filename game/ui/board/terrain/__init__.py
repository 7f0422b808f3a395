"""Draws the ground, scenery and fog."""
