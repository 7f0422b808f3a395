"""Moving weather: banks of fog, blowing dust and falling snow. It depends only on the map and a clock."""

import math
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from pygame import Surface

from game.content.io.paths import asset_tables
from game.content.schema.scenario import Battlefield
from game.ui.board.art import drawing, render
from game.ui.board.pen import Pen
from game.ui.board.terrain.painter import MIN_DETAIL
from game.ui.theme import colour_of

_PERIOD = 24
"""Squares after which the pattern repeats."""
_RESTS_AFTER = 6.0
_SLOWS_FOR = 2.0
_STEPS_A_SECOND = 30
_LARGEST_SQUARE = 72
"""Pixels. Particles stop growing here, or one bank of fog would fill the sprite cache."""


class Particles(NamedTuple):
    drawing: str
    colour: str
    opacity: float
    span: float
    number: int
    wind: list[float]
    sway: float = 0


@cache
def particles_of(theme: str, weather: str) -> tuple[Particles, ...]:
    tables = asset_tables("art/scenery.toml")["particles"]
    return tuple(Particles(**table) for name in (weather, theme) for table in tables.get(name, ()))


@cache
def _scatter(count: int, salt: int) -> list[tuple[float, float, float]]:
    """Where each particle starts, and its share of the wind."""
    random = Random(salt)
    return [(random.uniform(0, _PERIOD), random.uniform(0, _PERIOD), random.uniform(0.7, 1.3)) for _ in range(count)]


@lru_cache(maxsize=8)
def _picture(name: str, colour: str, opacity: float, pixels: int) -> Surface:
    svg = f'<g opacity="{opacity}">{drawing(f"things/{name}")}</g>'
    whole = render(svg, pixels, 1, (("tint", colour_of(colour)),))
    return whole.subsurface(whole.get_bounding_rect()).copy()


class Weather:
    def __init__(self, field: Battlefield) -> None:
        self.particles = particles_of(field.theme, field.weather)
        self._drifted = 0.0

    @property
    def clock(self) -> float:
        """Seconds that it has drifted while nothing else moved. It goes in steps, so that half the frames can rest."""
        return round(self._drifted * _STEPS_A_SECOND) / _STEPS_A_SECOND

    def drift(self, seconds: float, since_input: float) -> None:
        """Keeps it moving while the player gives orders. It slows to a stop when they rest, so the window can too."""
        if self.particles:
            self._drifted += seconds * max(0, min(1, (_RESTS_AFTER - since_input) / _SLOWS_FOR))

    def draw(self, pen: Pen, clock: float) -> None:
        if not self.particles or pen.size < MIN_DETAIL:
            return
        clock, size, area = clock + self.clock, pen.size, pen.camera.squares_shown()
        (left, top), clip = pen.camera.origin, pen.surface.get_clip()
        pen.surface.set_clip(clip.clip(left, top, pen.camera.width * size, pen.camera.height * size))
        for salt, kind in enumerate(self.particles):
            picture = _picture(kind.drawing, kind.colour, kind.opacity, round(kind.span * min(size, _LARGEST_SQUARE)))
            first_x, first_y, places = area.left - kind.span, area.top - kind.span, []
            for x, y, share in _scatter(kind.number, salt):
                across = x + kind.wind[0] * share * clock + kind.sway * math.sin(clock * share * 1.5 + y)
                across = first_x + (across - first_x) % _PERIOD
                down = first_y + (y + kind.wind[1] * share * clock - first_y) % _PERIOD
                columns = range(round(left + across * size), clip.right, _PERIOD * size)
                rows = range(round(top + down * size), clip.bottom, _PERIOD * size)
                places += [(picture, (column, row)) for column in columns for row in rows]
            pen.surface.fblits(places)
        pen.surface.set_clip(clip)
