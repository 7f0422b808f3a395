"""The game's logo, and the shape of each side."""

import math
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.content.io.paths import ASSETS, asset_tables
from game.ui.theme.drawn_text import Point
from game.ui.theme.palette import (
    Colour,
    side_colour,
)

SIDE_SHAPES: tuple[str, ...] = tuple(side["shape"] for side in asset_tables("ui/theme.toml")["sides"])
_SHAPES = {"circle": (32, 0.0, 1.0), "diamond": (4, 0.0, 1.24), "square": (4, 0.5, 1.26), "hexagon": (6, 0.5, 1.12)}
"""Corners, the first one's turn, and a reach that makes the shapes look equally large."""


@lru_cache(maxsize=2)
def logo(pixels: int) -> Surface:
    return pygame.image.load_sized_svg(ASSETS / "ui" / "icon.svg", (pixels, pixels))


def side_outline(side: int, centre: Point, radius: float) -> list[Point]:
    """The corners of the shape that tells a side apart without colour."""
    corners, turn, reach = _SHAPES[SIDE_SHAPES[side % len(SIDE_SHAPES)]]
    angles = (math.tau * (corner + turn) / corners for corner in range(corners))
    return [(centre[0] + math.cos(a) * radius * reach, centre[1] + math.sin(a) * radius * reach) for a in angles]


@lru_cache(maxsize=128)
def _side_badge(side: int, radius: int, colour: Colour) -> Surface:
    half = radius * 4 // 3 + 1
    large = Surface((half * 8, half * 8), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.polygon(large, colour, side_outline(side, (half * 4, half * 4), radius * 4))
    return pygame.transform.smoothscale(large, (half * 2, half * 2))


def side_mark(surface: Surface, side: int, centre: Point, radius: int, colour: Colour | None = None) -> Rect:
    """A side's shape, in its colour."""
    badge = _side_badge(side, radius, colour or side_colour(side))
    rect = badge.get_rect(center=(round(centre[0]), round(centre[1])))
    surface.blit(badge, rect)
    return rect
