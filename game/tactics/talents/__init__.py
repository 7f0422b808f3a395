"""Talents: their areas, their marks and their effects."""
