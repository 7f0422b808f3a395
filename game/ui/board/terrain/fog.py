"""Fog of war with soft edges."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.grid.geometry import Region
from game.grid.tiles import SOLID
from game.model.view import View
from game.tactics.line_of_sight import side_field_of_view
from game.ui.board.terrain.masks import Mask, alpha_surface
from game.ui.board.terrain.painter import MIN_DETAIL


def visible_region(view: View) -> Region:
    """What the side sees, and the walls beside it, although no line reaches their centres."""
    terrain = view.terrain
    if view.side is None:
        return terrain.everywhere
    seen, walls = side_field_of_view(view), terrain.where(SOLID)
    return seen | terrain.grow(seen & ~walls) & walls


class VisibilityCache:
    """Caches a view's visible region for as long as nothing that bears on sight changes."""

    def __init__(self) -> None:
        self._facts: object = None
        self._lit: Region = 0

    def of(self, view: View) -> Region:
        facts = view.side, view.terrain, view.map.visibility, view.allied_units, dict(view.clouds)
        if facts != self._facts:
            self._facts, self._lit = facts, visible_region(view)
        return self._lit


@lru_cache(maxsize=64)
def _patch(dark: int, size: int, colour: tuple[int, ...]) -> Surface:
    """The fog between the centres of four squares. `dark` has a bit for each, in reading order."""
    ramp = np.clip(((np.arange(size) + 0.5) / size - 0.5) * 1.25 + 0.5, 0, 1)
    x, y = np.meshgrid(ramp, ramp, indexing="ij")
    weights = (1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y
    depth = np.sum([weight * (dark >> bit & 1) for bit, weight in enumerate(weights)], axis=0)
    return alpha_surface(colour, depth * depth * (3 - 2 * depth) * colour[3] + 0.5)


def plain_fog(dark: Mask, colour: pygame.Color) -> Surface:
    """Fog at one pixel to a square."""
    return alpha_surface(tuple(colour), dark * colour.a)


def draw_fog(picture: Surface, dark: Mask, size: int, colour: pygame.Color) -> None:
    """`dark` covers the picture's squares and one more on every side."""
    if not dark.any():
        return
    if size < MIN_DETAIL:
        picture.blit(pygame.transform.scale(plain_fog(dark[1:-1, 1:-1], colour), picture.size))
        return
    corners = dark[:-1, :-1] + 2 * dark[1:, :-1] + 4 * dark[:-1, 1:] + 8 * dark[1:, 1:]
    half, tint = size // 2, tuple(colour)
    picture.fblits(
        (_patch(bits, size, tint), (x * size - half, y * size - half))
        for x, column in enumerate(corners.tolist())
        for y, bits in enumerate(column)
        if bits
    )
