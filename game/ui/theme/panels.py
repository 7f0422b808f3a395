"""Draws panels, pills and bars."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.theme.palette import (
    INK,
    PANEL,
    Colour,
    health_colour,
)

_SMALL_PANEL = 24_000
"""Pixels up to which one blit of a kept picture is quicker than drawing."""


@lru_cache(maxsize=256)
def _corners(radius: int, fill: Colour | None, border: Colour | None, thickness: int) -> Surface:
    """A smooth disc, whose quarters are a panel's corners."""
    large = Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    large.fill((*(border or fill or INK), 0))
    if fill:
        pygame.draw.circle(large, fill, large.get_rect().center, radius * 4)
    if border:
        pygame.draw.circle(large, border, large.get_rect().center, radius * 4, thickness * 4)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))


def panel(
    surface: Surface,
    rect: Rect,
    fill: Colour | None = PANEL,
    border: Colour | None = None,
    radius: int = 8,
    thickness: int = 1,
) -> None:
    """A rectangle with smooth round corners."""
    if rect.width <= 0 or rect.height <= 0:
        return
    radius = max(0, min(radius, rect.width // 2, rect.height // 2))
    if rect.width * rect.height <= _SMALL_PANEL:
        surface.blit(_small_panel(rect.size, fill, border, radius, thickness), rect)
    else:
        _draw_panel(surface, rect, fill, border, radius, thickness)


@lru_cache(maxsize=256)
def _small_panel(size: tuple[int, int], fill: Colour | None, border: Colour | None, r: int, thickness: int) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    _draw_panel(picture, picture.get_rect(), fill, border, r, thickness)
    return picture


def _draw_panel(surface: Surface, rect: Rect, fill: Colour | None, border: Colour | None, r: int, edge: int) -> None:
    left, top = rect.topleft
    across, down, clip = rect.inflate(-2 * r, 0), rect.inflate(0, -2 * r), surface.get_clip()
    if fill:
        for strip in (down, *(Rect(across.left, y, across.width, r) for y in (top, down.bottom))):
            surface.fill(fill, strip.clip(clip))
    if border:
        for x, y in ((left, top), (rect.right - edge, rect.bottom - edge)):
            surface.fill(border, Rect(across.left, y, across.width, edge).clip(clip))
            surface.fill(border, Rect(x, down.top, edge, down.height).clip(clip))
    if r:
        disc = _corners(r, fill, border, edge)
        for x, from_x in ((left, 0), (across.right, r)):
            for y, from_y in ((top, 0), (down.bottom, r)):
                surface.blit(disc, (x, y), (from_x, from_y, r, r))


def bar(surface: Surface, rect: Rect, share: float, colour: Colour | None = None, track: Colour = INK) -> None:
    """A progress bar, filled from the left. With no colour given it is green, gold or red, as for health."""
    panel(surface, rect, track, radius=rect.height // 2)
    if share > 0:
        filled = Rect(rect.topleft, (max(1, round(rect.width * min(share, 1))), rect.height))
        panel(surface, filled, colour or health_colour(share), radius=rect.height // 2)
