"""Squares, terrain, sight, paths and blast shapes. Knows no units."""
