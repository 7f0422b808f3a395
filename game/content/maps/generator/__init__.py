"""Seeded maps of towns, wilderness and ships."""

from game.content.maps.generator.writer import KINDS, MIN_SIZE, generate

__all__ = ["KINDS", "MIN_SIZE", "generate"]
