"""Draws an attack from one figure to another: a beam, or between neighbours a short arrow across their border."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from game.ui import theme
from game.ui.board.pen import Pen

ATTACK = (255, 56, 72)
"""Deeper than any side's colour."""
_JAB = (
    (0.25, 0), (0.0, 0.15), (0.0, 0.06), (-0.22, 0.06), (-0.22, -0.06), (0.0, -0.06), (0.0, -0.15),
)  # fmt: skip
"""A short arrow's corners, in squares ahead and aside."""
_NEIGHBOURS = 1.5
"""Squares between the centres of two figures that touch, even at a corner."""


class Beam(NamedTuple):
    width: float
    unseen: bool
    start: theme.Point
    end: theme.Point
    target_size: int = 1

    @property
    def point_blank(self) -> bool:
        return math.dist(self.start, self.end) < _NEIGHBOURS + (self.target_size - 1) * 0.71


def draw_shaft(pen: Pen, beam: Beam) -> None:
    """Below the figures. It widens towards the target."""
    if beam.point_blank:
        return
    tail, neck, _, across = _ends(pen, beam)
    if pen.camera.viewport.clipline(tail, neck):
        pen.labels.keep_off(tail, neck)
        if beam.unseen:
            pen.stroke([tail, neck], theme.INK, beam.width / 4)
            pen.stroke([tail, neck], ATTACK, beam.width * 0.7, dashed=True)
        else:
            thin, thick = across * beam.width * 0.22, across * beam.width * 0.42
            _inked(pen, [tail + thin, neck + thick, neck - thick, tail - thin], ATTACK)


def draw_head(pen: Pen, beam: Beam) -> None:
    """Above the figures, with a dot on the attacker, so that nobody in between is taken for either."""
    if beam.point_blank:
        draw_jab(pen, beam.start, beam.end, ATTACK, theme.TEXT)
        return
    tail, neck, tip, across = _ends(pen, beam)
    barb, back = across * (4.5 + 0.5 * beam.width), across.rotate(90) * 3
    pen.paint(pygame.draw.aacircle, theme.INK, tail, (3.5 + 0.3 * beam.width) * pen.scale)
    pen.paint(pygame.draw.aacircle, ATTACK, tail, (2.3 + 0.3 * beam.width) * pen.scale)
    _inked(pen, [neck + barb + back, tip, neck - barb + back, neck], ATTACK)
    pen.labels.keep_clear(Rect(0, 0, 10 * pen.scale, 10 * pen.scale).move_to(center=neck))


def draw_jab(pen: Pen, start: theme.Point, end: theme.Point, fill: theme.Colour, rim: theme.Colour) -> None:
    """A short arrow that hides neither figure. It keeps to the right, so that a blow and its answer both show."""
    if start == end:
        return
    way = (Vector2(end) - start).normalize() * pen.size
    across = way.rotate(90)
    centre = pen.pixel(start) + way * min(0.56, math.dist(start, end) / 2) + across * 0.15
    corners = [centre + way * ahead + across * aside for ahead, aside in _JAB]
    pen.paint(pygame.draw.lines, theme.INK, True, corners, round(5 * pen.scale))
    pen.paint(pygame.draw.lines, rim, True, corners, round(3 * pen.scale))
    pen.polygon(corners, fill)
    pen.labels.keep_clear(Rect(0, 0, pen.size // 3, pen.size // 3).move_to(center=centre))


def _ends(pen: Pen, beam: Beam) -> tuple[Vector2, Vector2, Vector2, Vector2]:
    """Its tail, the neck and tip of its head, and one logical pixel across it. The tip stops at the target's rim."""
    start, end = pen.pixel(beam.start), pen.pixel(beam.end)
    way = (end - start).normalize()
    tip = end - way * pen.size * (0.55 * beam.target_size - 0.07)
    head = min((7 + 0.8 * beam.width) * pen.scale, pen.size * 0.5)
    return start + way * pen.size * 0.4, tip - way * head, tip, way.rotate(90) * pen.scale


def _inked(pen: Pen, pixels: Sequence[Vector2], colour: theme.Colour) -> None:
    pen.paint(pygame.draw.lines, theme.INK, True, pixels, max(2, round(3 * pen.scale)))
    pen.polygon(pixels, colour)
