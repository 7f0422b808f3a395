"""Seeded maps of towns, wilderness and ships."""

from game.content.maps.generator.writer import KINDS, LEAST_SIZE, generate

__all__ = ["KINDS", "LEAST_SIZE", "generate"]
