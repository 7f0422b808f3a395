"""Sprites of units, vehicles and markers."""
