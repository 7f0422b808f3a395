"""Label placement. Labels are gathered while the board is drawn, and then placed, merged or dropped by rank.

No label lies over another, or over anything given to `keep_clear`. All places and sizes are real pixels.
"""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.language import tr
from game.ui import theme
from game.ui.board.art import side_paints, sprite
from game.ui.theme import Colour

LabelStyle = Literal["pill", "solid", "hollow", "plate", "plain"]
"""Words in a dark pill; a figure on a filled or an outlined tag; a name on a dark plate; or bare words."""
_Box = tuple[int, int, int, int]
_Line = tuple[int, int, int, int]
_GAPS = (0, 0.2, 0.7, 1.3)
"""Squares between a label and what it is about, in the order tried."""
_MERGE_SQUARES = 8


class Rank(IntEnum):
    """Where room is short, the first is placed first."""

    THREAT = 0
    """What is about to happen to a unit."""
    ODDS = 1
    WARNING = 2
    INTENT = 3
    """What a unit is doing."""
    NAME = 4
    SCENERY = 5


class Label(NamedTuple):
    words: str
    at: tuple[int, int]
    """What it is about. It goes there if that is free, and else beside it."""
    colour: Colour
    size: int
    rank: Rank = Rank.WARNING
    style: LabelStyle = "pill"
    icon: str = ""
    """A drawing, such as `icons/stunned`, before the words."""
    merges: bool = False
    """Near labels with the same words become one, with their count."""
    notes: tuple[str, ...] = ()
    """Smaller lines below. They are left out if there is no room for them."""


class Placed(NamedTuple):
    label: Label
    box: Rect
    pointer: tuple[int, int] | None
    """Where its leader line ends."""


class LabelLayer:
    def __init__(self, room: Rect, square: int) -> None:
        self._room, self._square = room, square
        self._labels: list[Label] = []
        self._clear: list[_Box] = []
        self._lines: list[_Line] = []

    def add(self, label: Label) -> None:
        if self._room.collidepoint(label.at):
            self._labels.append(label)

    def keep_clear(self, box: Rect) -> None:
        """A label about a point in this box goes beside it, and every other stays off it."""
        self._clear.append((box.x, box.y, box.width, box.height))

    def keep_off(self, start: Vector2, end: Vector2) -> None:
        """Labels of the lower ranks stay off this line if they can, and scenery's always."""
        self._lines.append((round(start.x), round(start.y), round(end.x), round(end.y)))

    def extend(self, other: "LabelLayer") -> None:
        self._labels += other._labels
        self._clear += other._clear
        self._lines += other._lines

    def placed(self) -> Sequence[Placed]:
        room = self._room.x, self._room.y, self._room.width, self._room.height
        if not self._labels:
            return ()
        return _place_all(tuple(self._labels), tuple(self._clear), tuple(self._lines), room, self._square)

    def draw(self, surface: Surface) -> None:
        placed = self.placed()
        for label, box, pointer in placed:
            if pointer:
                pygame.draw.line(surface, theme.INK, box.center, pointer, max(4, label.size // 3))
                pygame.draw.aaline(surface, label.colour, box.center, pointer, max(2, label.size // 6))
        for label, box, _ in placed:
            _draw(surface, label, box)


@lru_cache(maxsize=4)
def _place_all(
    labels: tuple[Label, ...], clear: tuple[_Box, ...], lines: tuple[_Line, ...], area: _Box, square: int
) -> list[Placed]:
    hosts, room, placed = [Rect(box) for box in clear], Rect(area), []
    taken, figures = list(hosts), [host.scale_by(0.7) for host in hosts if host.height >= square - 1]
    for label in sorted(_merged(labels, square), key=lambda label: label.rank):
        under = (hosts[at] for at in Rect(label.at, (1, 1)).collidelistall(hosts))
        host = max(under, key=lambda box: box.width, default=None)
        about = host.copy() if host else Rect(label.at, (0, 0)).inflate(square // 3, square // 3)
        about.height += square // 12 + 1 if host else 0  # A figure's health bar hangs below its square.
        gaps = _GAPS if label.rank < Rank.INTENT else _GAPS[:2]
        for form in (label, label._replace(notes=())) if label.notes else (label,):
            box = Rect((0, 0), _size_of(form)).move_to(center=label.at)
            box.width = min(box.width, room.width)
            places = (place.clamp(room) for place in chain([box], _around(box, about, label.rank, gaps, square)))
            near = about.inflate(2 * (box.width + 2 * square), 2 * (box.height + 2 * square))
            others = [figures[at] for at in near.collidelistall(figures) if not figures[at].collidepoint(label.at)]
            if free := _best((place for place in places if place.collidelist(taken) < 0), label, others, lines):
                taken.append(free.inflate(2, 2))
                led = not free.collidepoint(label.at) and label.rank < Rank.NAME
                placed.append(Placed(form, free, _pointer(free, host, label.at) if led else None))
                break
    return placed


def _best(places: Iterator[Rect], label: Label, others: Sequence[Rect], lines: Sequence[_Line]) -> Rect | None:
    """The first that hides no line and leads across no other figure. Failing that, the rank says which is borne."""
    second = None
    for place in places:
        crosses = any(figure.clipline(place.center, label.at) for figure in others)
        hides = label.rank > Rank.ODDS and any(map(place.inflate(4, 4).clipline, lines))
        if not (crosses or hides):
            return place
        if label.rank <= Rank.ODDS or (not crosses and label.rank < Rank.SCENERY):
            second = second or place
    return second


def _merged(labels: Sequence[Label], square: int) -> Iterator[Label]:
    groups: list[list[Label]] = []
    for label in dict.fromkeys(labels):
        alike = (group for group in groups if group[0].merges and group[0].words == label.words)
        near = (group for group in alike if math.dist(group[0].at, label.at) <= _MERGE_SQUARES * square)
        if label.merges and (group := next(near, None)):
            group.append(label)
        else:
            groups.append([label])
    for first, *rest in groups:
        yield first._replace(words=tr("{words} ×{count}", words=first.words, count=len(rest) + 1)) if rest else first


def _around(box: Rect, about: Rect, rank: Rank, gaps: Sequence[float], square: int) -> Iterator[Rect]:
    """Figures go above what they are about by choice, and words below."""
    for gap in gaps:
        edge = about.inflate(2 * round(gap * square), 2 * round(gap * square))
        upright = box.move_to(midbottom=edge.midtop), box.move_to(midtop=edge.midbottom)
        yield from upright if rank <= Rank.ODDS else reversed(upright)
        yield from (box.move_to(midleft=edge.midright), box.move_to(midright=edge.midleft))
        if rank < Rank.NAME:
            yield from (box.move_to(bottomleft=edge.topright), box.move_to(bottomright=edge.topleft))
            yield from (box.move_to(topleft=edge.bottomright), box.move_to(topright=edge.bottomleft))


def _pointer(box: Rect, host: Rect | None, at: tuple[int, int]) -> tuple[int, int]:
    crossing = host.scale_by(0.7).clipline(box.center, host.center) if host else None
    return crossing[0] if crossing else at


def _size_of(label: Label) -> tuple[int, int]:
    size = label.size
    width = theme.text_width(label.words, size, True) + (size + size // 3 if label.icon else 0)
    width = max([width, *(theme.text_width(note, _note_size(label), True) for note in label.notes)])
    return width + (size if label.style == "pill" else size // 2), theme.line_height(size) + size * len(label.notes)


def _note_size(label: Label) -> int:
    return label.size * 6 // 7


def _draw(surface: Surface, label: Label, box: Rect) -> None:
    size, ink, inner = label.size, theme.INK if label.style == "solid" else label.colour, box.inflate(-2, 0)
    if label.style == "plate":
        theme.panel(surface, box, theme.INK, radius=size // 3)
    elif label.style == "plain":
        shade = theme.render_text(label.words, size, theme.INK, True)
        place = shade.get_rect(center=inner.center)
        surface.fblits((shade, place.move(x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1))
    elif label.style == "solid":
        theme.panel(surface, box, label.colour, theme.INK, size // 3)
    else:
        theme.panel(surface, box, theme.INK, label.colour, box.height // 2 if label.style == "pill" else size // 3)
    if label.notes:
        inner.height -= size * len(label.notes)
        for row, note in enumerate(label.notes, 1):
            at = box.centerx, inner.bottom + size * row - size * 2 // 3
            theme.text(surface, note, at, _note_size(label), ink, bold=True, anchor="center")
        words = theme.text_width(label.words, size, True) + (size + size // 3 if label.icon else 0) + size // 2
        inner = inner.inflate(min(0, words - inner.width), 0)
    if label.icon:
        picture = sprite(label.icon, size + size // 5, side_paints(None))
        surface.blit(picture, picture.get_rect(midleft=(inner.left + size // 4 - 1, inner.centery)))
        inner = Rect(inner.left + picture.width, inner.top, inner.width - picture.width, inner.height)
    theme.text(surface, label.words, inner.center, size, ink, bold=True, anchor="center", width=inner.width)
