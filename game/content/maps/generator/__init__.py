"""Seeded maps and missions, assembled from drawn plots and blocks."""

from game.content.maps.generator.generation import generate, generate_map
from game.content.maps.generator.request import (
    GOALS,
    KINDS,
    SETTINGS,
    SIDE_COUNTS,
    SIDE_GOALS,
    TWISTS,
    Request,
)

__all__ = [
    "GOALS",
    "KINDS",
    "SETTINGS",
    "SIDE_COUNTS",
    "SIDE_GOALS",
    "TWISTS",
    "Request",
    "generate",
    "generate_map",
]
