"""Seeded maps of towns, wilderness and ships."""

from game.content.generator.writing import KINDS, LEAST_SIZE, generate

__all__ = ["KINDS", "LEAST_SIZE", "generate"]
