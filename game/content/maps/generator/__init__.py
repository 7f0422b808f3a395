"""Seeded maps of towns, wilderness and ships."""

from game.content.maps.generator.writer import GOALS, KINDS, MIN_SIZE, SIDE_COUNTS, generate

__all__ = ["GOALS", "KINDS", "MIN_SIZE", "SIDE_COUNTS", "generate"]
