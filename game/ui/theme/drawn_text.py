"""Draws lines and paragraphs, and can list what was drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from pygame import Rect, Surface

from game.ui.theme.fonts import fit, line_height, render_text, wrap
from game.ui.theme.palette import (
    TEXT,
    Colour,
)

Point = tuple[float, float]
Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]


@dataclass(frozen=True)
class DrawnText:
    words: str
    rect: Rect
    clip: Rect
    """The part of the surface that could be drawn on."""
    shortened: bool


_collections: list[list[DrawnText]] = []


@contextmanager
def collect_text() -> Iterator[list[DrawnText]]:
    """Lists all that `text` draws meanwhile, so that clipping and overlap can be found."""
    _collections.append([])
    try:
        yield _collections[-1]
    finally:
        _collections.pop()


def collecting_text() -> bool:
    return bool(_collections)


def text(
    surface: Surface,
    words: str,
    at: Point,
    size: int,
    colour: Colour = TEXT,
    *,
    bold: bool = False,
    anchor: Anchor = "topleft",
    width: int | None = None,
) -> Rect:
    """Draws one line of plain text, no wider than `width`, with its `anchor` at `at`."""
    shown = words if width is None else fit(words, size, width, bold)
    picture = render_text(shown, size, colour, bold)
    rect = picture.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(picture, rect)
    if _collections and words.strip():
        _collections[-1].append(DrawnText(shown, rect.copy(), surface.get_clip(), shown != words))
    return rect


def paragraph(
    surface: Surface,
    words: str,
    box: Rect,
    size: int,
    colour: Colour = TEXT,
    *,
    bold: bool = False,
    centred: bool = False,
) -> Rect:
    """Draws wrapped text from the top of `box`, ending in an ellipsis if it runs out. Returns the part used."""
    step = line_height(size)
    lines = list(wrap(words, size, box.width, bold))
    room = max(0, box.height // step)
    if len(lines) > room > 0:
        lines[room - 1] += " " + lines[room] + "…"
    anchor: Anchor = "midtop" if centred else "topleft"
    for row, line in enumerate(lines[:room]):
        at = box.centerx if centred else box.left, box.top + row * step
        text(surface, line, at, size, colour, bold=bold, anchor=anchor, width=box.width)
    return Rect(box.left, box.top, box.width, step * min(room, len(lines)))
