"""Visual effects: shots, throws, particles and text. Each function returns the `draw` of a `VisualEffect`."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

import pygame

from game.content.vocabulary import ShotLook
from game.ui.board.art import WHITE
from game.ui.board.pen import Pen, arc_point
from game.ui.board.sprites.markers import SMOKE
from game.ui.board.terrain.lighting import flare
from game.ui.theme import INK, Colour, Point, mix

DrawEffect = Callable[[Pen, float], None]
ARRIVAL = 0.45
"""How far through its effect a shot arrives. The rest is its afterglow."""
_STREAKS = {
    "tracer": (2.2, 0.05),
    "dart": (0.6, 0.035),
    "arrow": (0.8, 0.04),
    "pulse": (1.0, 0.11),
    "rocket": (0.9, 0.1),
}
"""Length and width, in squares."""


def lerp(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def towards(start: Point, degrees: float, squares: float) -> Point:
    return start[0] + math.cos(math.radians(degrees)) * squares, start[1] + math.sin(math.radians(degrees)) * squares


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 3


def _ray(pen: Pen, points: Sequence[Point], colour: Colour, width: float) -> None:
    """A line with a white-hot core, `width` squares wide."""
    logical = width * pen.size / pen.scale
    pen.line(points, colour, logical + 1.5)
    pen.line(points, mix(colour, WHITE, 0.8), logical / 2)


def shot(look: ShotLook, start: Point, end: Point, colour: Colour, power: int, random: Random) -> DrawEffect:
    length, degrees = max(0.1, math.dist(start, end)), heading(start, end)
    kinks = [[random.uniform(-0.3, 0.3) for _ in range(int(length * 2) + 1)] for _ in range(3)] if look == "arc" else []

    def draw(pen: Pen, progress: float) -> None:
        flown = min(1, progress / ARRIVAL)
        head = lerp(start, end, flown)
        if look == "beam":
            _ray(pen, [start, end], colour, (0.07 + 0.015 * power) * (1 - progress**2))
            pen.sprite("glow", end, 1.5, colour, 1 - progress)
        elif look == "arc":
            sways = kinks[int(progress * 8) % len(kinks)]
            bends = (lerp(start, end, (step + 0.5) / len(sways)) for step in range(len(sways)))
            points = [towards(bend, degrees + 90, sway) for bend, sway in zip(bends, sways, strict=True)]
            _ray(pen, [start, *points, end], colour, 0.06 * (1 - progress))
        elif look == "wave":
            for ring in range(4):
                if 0 < (share := progress / ARRIVAL - ring * 0.25) < 1:
                    pen.sprite("slash", lerp(start, end, share), 0.6 + share * 0.7, colour, 0.85, degrees)
        else:
            streak, width = _STREAKS[look]
            if look in ("tracer", "rocket") and progress < 0.8:
                pen.line([lerp(start, head, progress / 0.8), head], mix(colour, INK, 0.25), 1)
            if flown < 1:
                pen.sprite("glow", head, width * 11, colour)
                _ray(pen, [towards(head, degrees, -min(streak, length * flown)), head], colour, width)

    return draw


def flash(name: str, at: Point, span: float, colour: Colour, degrees: float = 0, drift: float = 0) -> DrawEffect:
    """A drawing that swells and fades, moving `drift` squares the way that it faces."""

    def draw(pen: Pen, progress: float) -> None:
        place = towards(at, degrees, drift * _eased(progress))
        pen.sprite(name, place, span * (0.55 + 0.45 * _eased(progress)), colour, 1 - progress**2, degrees)

    return draw


def light(kind: str, at: Point) -> DrawEffect:
    """A flash that lights up the dark round it."""

    def draw(pen: Pen, progress: float) -> None:
        x, y = pen.pixel(at)
        flare(pen.surface, kind, (x, y), pen.size, 1 - progress**2)

    return draw


def shockwave(at: Point, radius: float, colour: Colour) -> DrawEffect:
    return lambda pen, progress: pen.ring(at, radius * _eased(progress), colour, 5 * (1 - progress))


def area_flash(squares: Sequence[tuple[int, int]], colour: Colour, opacity: float) -> DrawEffect:
    """Lights exactly the squares that a blast reached."""
    return lambda pen, progress: pen.fill(squares, colour, round(opacity * (1 - progress) * 16) / 16, 0.04)


def debris(at: Point, reach: float, colour: Colour, count: int, random: Random) -> DrawEffect:
    uniform = random.uniform
    pieces = [(uniform(0, 360), uniform(0.3, 1) * reach, uniform(0.06, 0.15)) for _ in range(count)]

    def draw(pen: Pen, progress: float) -> None:
        for degrees, distance, span in pieces:
            x, y = pen.pixel(towards(at, degrees, distance * _eased(progress)))
            side = max(1, span * pen.size * (1 - progress**2))
            hop = math.sin(progress * math.pi) * distance * pen.size * 0.25
            pygame.draw.rect(pen.surface, colour, (x - side / 2, y - side / 2 - hop, side, side))

    return draw


def strands(at: Point, reach: float, colour: Colour, random: Random) -> DrawEffect:
    """A web, or forks of lightning, thrown out from a point."""
    steps = [reach * step / 3 for step in (1, 2, 3)]
    spokes = [[towards(at, 40 * spoke + random.uniform(-16, 16), step) for step in steps] for spoke in range(9)]

    def draw(pen: Pen, progress: float) -> None:
        for spoke in spokes:
            points = [lerp(at, point, _eased(min(1, progress * 2.5))) for point in (at, *spoke)]
            pen.line(points, colour, 3 * (1 - progress))

    return draw


def lob(name: str, start: Point, end: Point) -> DrawEffect:
    def draw(pen: Pen, progress: float) -> None:
        trail = [arc_point(start, end, max(0, progress - step * 0.04)) for step in range(8)]
        pen.sprite("puff", lerp(start, end, progress), 0.4, INK, 0.5)
        pen.line(trail, mix(WHITE, INK, 0.2), 1.5)
        pen.sprite(name, trail[0], 1.1 + 0.5 * math.sin(progress * math.pi), degrees=progress * 540 // 30 * 30)

    return draw


def missile(start: Point, end: Point, flame: Colour) -> DrawEffect:
    degrees = heading(start, end)

    def draw(pen: Pen, progress: float) -> None:
        head = lerp(start, end, progress**1.5)
        for puff in range(1, min(12, int(math.dist(start, head) / 0.4))):
            pen.sprite("puff", towards(head, degrees, -0.4 * puff), 0.45 + puff * 0.06, SMOKE, 0.7 - puff * 0.055)
        pen.sprite("fireball", towards(head, degrees, -0.4), 0.8, flame)
        pen.sprite("missile", head, 1.1, degrees=degrees)

    return draw


def bounce(name: str, path: Sequence[Point], hops: bool) -> DrawEffect:
    legs = list(pairwise(path))

    def draw(pen: Pen, progress: float) -> None:
        leg, share = divmod(progress * len(legs), 1)
        start, end = legs[min(int(leg), len(legs) - 1)]
        pen.line([*path[: int(leg) + 1], lerp(start, end, share)], WHITE, 1, dashed=True)
        at = arc_point(start, end, share, 0.45 * (1 - progress) if hops else 0)
        pen.sprite(name, at, 1.1, degrees=progress * 360 // 30 * 30 if hops else heading(start, end))

    return draw


def floating_text(text: str, at: Point, colour: Colour, size: int, rows_up: int, rise: float) -> DrawEffect:
    def draw(pen: Pen, progress: float) -> None:
        lines = (rows_up + 0.5 + rise * _eased(progress)) * 23 * pen.scale / pen.size
        pen.outlined_text(text, (at[0], at[1] - 0.4 - lines), colour, size, min(1, 4 * (1 - progress)))

    return draw
