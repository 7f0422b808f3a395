"""The pen: draws shapes and text on the board. Points are in squares; widths and text sizes are logical pixels."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar, TypeVarTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.grid.bit_grid import BitGrid
from game.grid.geometry import Region, Square
from game.ui import theme
from game.ui.board.art import blit_centred, hex_colour, render, tinted
from game.ui.board.autotile import ALL_NEIGHBOURS, layer, neighbour_mask
from game.ui.board.camera import Camera
from game.ui.board.display_list import DisplayList, DisplayLists
from game.ui.board.label_layer import Label, LabelLayer, LabelStyle, Rank
from game.ui.theme import Colour, Point

_Given = TypeVarTuple("_Given")
_Result = TypeVar("_Result")
_ARC_STEPS = 24
_QUIET_WIDTH = 0.75
_LONGEST_RUN = 8
_RUN = re.compile(f"1{{1,{_LONGEST_RUN}}}")


def arc_point(start: Point, end: Point, share: float, height: float | None = None) -> Point:
    """A point on a throw's curve, which rises up the screen."""
    rise = min(3.0, math.dist(start, end) * 0.22) if height is None else height
    x, y = Vector2(start).lerp(end, max(0.0, min(share, 1)))
    return x, y - rise * 4 * share * (1 - share)


@lru_cache(maxsize=64)
def _tint(colour: Colour, alpha: int, size: int, squares: int = 1) -> Surface:
    picture = Surface((size * squares, size), pygame.SRCALPHA)
    picture.fill((*colour, alpha))
    return picture


@lru_cache(maxsize=32)
def _runs(region: Region, width: int, shown: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """The region's rows of squares within a rectangle, as x, y and length."""
    left, top, across, down = shown
    rows = ((y, region >> y * width + left & (1 << across) - 1) for y in range(top, top + down))
    return [(left + run.start(), y, len(run[0])) for y, row in rows if row for run in _RUN.finditer(f"{row:b}"[::-1])]


@lru_cache(maxsize=1024)
def _edge(joined: int, colour: Colour, width: int) -> str:
    return layer(joined, width / 2, 14, "none", extra=f'stroke="{hex_colour(colour)}" stroke-width="{width}"')


@lru_cache(maxsize=32)
def _borders(area: frozenset[Square]) -> list[tuple[Square, int]]:
    found = ((square, neighbour_mask(lambda x, y: (x, y) in area, *square)) for square in area)
    return [(square, joined) for square, joined in found if joined != ALL_NEIGHBOURS]


@lru_cache(maxsize=32)
def _squares_in(region: Region, width: int, height: int) -> frozenset[Square]:
    return frozenset(BitGrid(width, height).squares(region))


@lru_cache(maxsize=128)
def _outlined_text(words: str, size: int, colour: Colour) -> Surface:
    ink, shade = theme.render_text(words, size, colour, True), theme.render_text(words, size, theme.INK, True)
    edge = max(1, size // 10)
    picture = Surface((ink.width + 2 * edge, ink.height + 2 * edge), pygame.SRCALPHA)
    picture.fblits((shade, (x * edge, y * edge)) for x in range(3) for y in range(3))
    picture.blit(ink, (edge, edge))
    return picture


@lru_cache(maxsize=64)
def _dull(colour: Colour) -> Colour:
    return colour if colour == theme.INK else theme.mix(colour, theme.MUTED, 0.25)


def _dashes(points: Sequence[Vector2], dash: float) -> Iterator[tuple[Vector2, Vector2]]:
    travelled, period = 0.0, dash * 1.7
    for start, end in pairwise(points):
        length = start.distance_to(end)
        for count in range(int(travelled // period), int((travelled + length) // period) + 1):
            first, last = max(count * period - travelled, 0), min(count * period + dash - travelled, length)
            if last > first:
                yield start.move_towards(end, first), start.move_towards(end, last)
        travelled += length


class Pen:
    def __init__(self, surface: Surface, camera: Camera, scale: float = 1, kept: DisplayLists | None = None) -> None:
        """`kept` is where `repeat` keeps its work. Its owner empties it when the camera or the battle changes."""
        self._surface, self.camera, self.scale = surface, camera, scale
        self._kept = kept
        self._recording: DisplayList | None = None
        self.size = camera.size
        self._left, self._top = camera.origin
        self._near = camera.squares_shown().inflate(6, 6)
        self._quiet = False
        self.labels = LabelLayer(camera.viewport, camera.size)

    @property
    def surface(self) -> Surface:
        """What is drawn straight on it cannot be repeated; `paint` can."""
        if self._recording:
            self._recording.whole = False
        return self._surface

    def paint(self, draw: Callable[[Surface, *_Given], _Result], *given: *_Given) -> _Result:
        """Calls a function that draws on a surface. Its arguments must not be changed afterwards."""
        if self._recording:
            self._recording.calls.append((draw, given))
        return draw(self._surface, *given)

    def repeat(self, key: Hashable, draw: Callable[["Pen"], object]) -> None:
        """Calls `draw`, or plays back what it drew for this key before."""
        if self._kept is None or self._recording:
            draw(self)
            return
        if (kept := self._kept.get(key)) and kept.whole:
            kept.play(self._surface)
        else:
            kept = self._recording = self._kept[key] = DisplayList(LabelLayer(self.camera.viewport, self.size))
            labels, self.labels = self.labels, kept.labels
            draw(self)
            self._recording, self.labels = None, labels
        self.labels.extend(kept.labels)

    def pixel(self, point: Point) -> Vector2:
        return Vector2(self._left + point[0] * self.size, self._top + point[1] * self.size)

    def shows(self, point: Point) -> bool:
        """Whether something small at this point could be on screen."""
        return self._near.collidepoint(point)

    @contextmanager
    def quiet(self, quiet: bool = True) -> Iterator[None]:
        """Meanwhile lines and arrows are thin and dull."""
        before, self._quiet = self._quiet, quiet
        try:
            yield
        finally:
            self._quiet = before

    def stamp(self, picture: Surface, at: Point, opacity: float = 1) -> Rect:
        x, y = self.pixel(at)
        return self.paint(blit_centred, picture, (x, y), opacity)

    def stamp_all(self, picture: Surface, points: Iterable[Point], opacity: float = 1) -> None:
        left, top, size = self._left - picture.width / 2, self._top - picture.height / 2, self.size
        faded = picture.copy()
        faded.set_alpha(round(opacity * 255))
        self.paint(Surface.fblits, [(faded, (round(left + x * size), round(top + y * size))) for x, y in points])

    def sprite(
        self, name: str, at: Point, span: float, tint: Colour = theme.GOLD, opacity: float = 1, degrees: float = 0
    ) -> None:
        """Draws a sprite from things.svg, `span` squares wide."""
        if self.shows(at):
            self.stamp(tinted(f"things/{name}", span * self.size, tint, degrees), at, opacity)

    def fill(self, area: Region | Iterable[Square], colour: Colour, opacity: float = 0.25, inset: float = 0) -> None:
        """Tints squares. With an `inset`, in squares, each stands apart as a tile."""
        gap, size, alpha = round(inset * self.size), self.size, round(255 * min(opacity, 1))
        left, top, camera = self._left + gap, self._top + gap, self.camera
        if isinstance(area, int) and not gap:
            wash = _tint(colour, alpha, size, _LONGEST_RUN)
            runs = _runs(area, camera.width, tuple(self._near.clip(0, 0, camera.width, camera.height)))
            self.paint(
                Surface.blits, [(wash, (left + x * size, top + y * size), (0, 0, n * size, size)) for x, y, n in runs]
            )
        else:
            wash = _tint(colour, alpha, max(1, size - 2 * gap))
            squares = filter(self._near.collidepoint, self._area(area))
            self.paint(Surface.fblits, [(wash, (left + x * size, top + y * size)) for x, y in squares])

    def mark(self, area: Region | Iterable[Square], picture: Surface) -> None:
        """Puts a small picture in the middle of each square."""
        left, top = self._left + (self.size - picture.width) // 2, self._top + (self.size - picture.height) // 2
        squares = filter(self._near.collidepoint, self._area(area))
        self.paint(Surface.fblits, [(picture, (left + x * self.size, top + y * self.size)) for x, y in squares])

    def outline(self, area: Region | Iterable[Square], colour: Colour, width: float = 2) -> None:
        """Draws round the edge of some squares."""
        units = min(25, round(100 * width * self.scale / self.size))
        (left, top), size, near = self.camera.origin, self.size, self.camera.squares_shown()
        shown = [(square, joined) for square, joined in _borders(self._area(area)) if near.collidepoint(square)]
        edges = {joined: render(_edge(joined, colour, units), size) for joined in {joined for _, joined in shown}}
        self.paint(Surface.fblits, [(edges[joined], (left + x * size, top + y * size)) for (x, y), joined in shown])

    def line(self, points: Iterable[Point], colour: Colour, width: float = 2, dashed: bool = False) -> None:
        self.stroke([self.pixel(point) for point in points], colour, width, dashed)

    def arrow(
        self, points: Iterable[Point], colour: Colour, width: float = 2, dashed: bool = False, short: float = 0
    ) -> None:
        """A line with a head, which stops `short` squares before its last point."""
        pixels = [self.pixel(point) for point in points]
        head = (5 + 2.5 * width * (_QUIET_WIDTH if self._quiet else 1)) * self.scale
        while len(pixels) > 2 and pixels[-2].distance_to(pixels[-1]) < short * self.size + head:
            del pixels[-2]
        if len(pixels) < 2 or pixels[-1] == pixels[-2]:
            return
        way = (pixels[-1] - pixels[-2]).normalize()
        tip = pixels[-1] - way * short * self.size
        base, barb = tip - way * head, way.rotate(90) * head * 0.48
        self.stroke([*pixels[:-1], base], colour, width, dashed)
        self.polygon([tip, base + barb, base - barb], _dull(colour) if self._quiet else colour)

    def arc(self, start: Point, end: Point, colour: Colour, width: float = 2, dashed: bool = True) -> None:
        """The curve of a throw."""
        self.line((arc_point(start, end, step / _ARC_STEPS) for step in range(_ARC_STEPS + 1)), colour, width, dashed)

    def ring(self, at: Point, radius: float, colour: Colour, width: float = 2) -> None:
        """A circle of `radius` squares."""
        if radius * self.size >= 1:
            thickness = max(1, round(width * self.scale))
            self.paint(pygame.draw.aacircle, colour, self.pixel(at), radius * self.size, thickness)

    def dot(self, at: Point, radius: float, colour: Colour) -> None:
        self.paint(pygame.draw.aacircle, colour, self.pixel(at), max(1, radius * self.size))

    def label(
        self,
        words: str,
        at: Point,
        colour: Colour = theme.TEXT,
        size: int = 12,
        *,
        rank: Rank = Rank.WARNING,
        style: LabelStyle = "pill",
        icon: str = "",
        merges: bool = False,
        notes: tuple[str, ...] = (),
    ) -> None:
        """Asks for a label about a point; for a figure, give its centre. It is drawn last, if there is room for it."""
        x, y = self.pixel(at)
        pixels = int(size * self.scale)
        self.labels.add(Label(words, (round(x), round(y)), colour, pixels, rank, style, icon, merges, notes))

    def keep_clear(self, at: Point, span: float = 1) -> None:
        """No label covers the figure that is drawn here, `span` squares wide."""
        self.labels.keep_clear(Rect(0, 0, span * self.size, span * self.size).move_to(center=self.pixel(at)))

    def outlined_text(self, words: str, at: Point, colour: Colour, size: int = 14, opacity: float = 1) -> None:
        """Draws passing or fixed text over whatever is there. The board's edge pushes it in, and never cuts it."""
        picture = _outlined_text(words, int(size * self.scale), colour)
        place = picture.get_rect(center=self.pixel(at))
        if place.colliderect(self.camera.viewport):
            self.paint(blit_centred, picture, place.clamp(self.camera.viewport).center, opacity)

    def polygon(self, pixels: Sequence[Vector2], colour: Colour) -> None:
        self.paint(pygame.draw.polygon, colour, pixels)
        self.paint(pygame.draw.aalines, colour, True, pixels)

    def _area(self, area: Region | Iterable[Square]) -> frozenset[Square]:
        return _squares_in(area, self.camera.width, self.camera.height) if isinstance(area, int) else frozenset(area)

    def stroke(self, pixels: Sequence[Vector2], colour: Colour, width: float, dashed: bool = False) -> None:
        """A `line` through real pixels."""
        if self._quiet:
            colour, width = _dull(colour), width * _QUIET_WIDTH
        thickness = max(1, round(width * self.scale))
        room = self.camera.viewport.inflate(2 * thickness, 2 * thickness)
        for start, end in _dashes(pixels, (5 + 2 * width) * self.scale) if dashed else pairwise(pixels):
            if room.clipline(start, end):
                self.paint(pygame.draw.aaline, colour, start, end, thickness)
