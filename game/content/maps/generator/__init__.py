"""Seeded maps of towns, wilderness and ships."""

from game.content.maps.generator.writer import GOALS, KINDS, SIDE_COUNTS, generate

__all__ = ["GOALS", "KINDS", "SIDE_COUNTS", "generate"]
