"""Enfilade: a tactical grid battle game."""
