"""The palette, and the text, panels and bars that every screen is drawn with. All sizes are real pixels."""

import math
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal

import pygame
from pygame import Rect, Surface

from game.content.io.paths import ASSETS, asset_tables
from game.ui.system_fonts import has_character, system_font

Colour = tuple[int, int, int]
Point = tuple[float, float]
Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]


def colour_of(code: str) -> Colour:
    red, green, blue, _ = pygame.Color(code)
    return red, green, blue


_THEME = asset_tables("ui/theme.toml")
PALETTE = {name: colour_of(code) for name, code in _THEME["palette"].items()}
GRADES = {name: colour_of(code) for name, code in _THEME["grades"].items()}
BACKDROP, PANEL, RAISED, HOVER, LINE = (PALETTE[name] for name in ("backdrop", "panel", "raised", "hover", "line"))
TEXT, MUTED, FAINT, INK = (PALETTE[name] for name in ("text", "muted", "faint", "ink"))
ACCENT, GOLD, GOOD, BAD = (PALETTE[name] for name in ("accent", "gold", "good", "bad"))
SIDE_COLOURS = tuple(colour_of(side["colour"]) for side in _THEME["sides"])
SIDE_SHAPES: tuple[str, ...] = tuple(side["shape"] for side in _THEME["sides"])

# Found without importing pygame_gui, which pictures made with no window do not need.
_GUI = find_spec("pygame_gui")
assert _GUI and _GUI.origin
FONTS = Path(_GUI.origin).parent / "data"
_SCRIPT_FONTS = (
    (0x0590, 0x05FF, "NotoSansHebrew-{}.ttf"),
    (0x0600, 0x077F, "NotoSansArabic-{}.ttf"),
    (0x10A0, 0x10FF, "NotoSansGeorgian-{}.ttf"),
    (0x2190, 0x2211, "NotoSansJP-{}.otf"),
    (0x2213, 0x30FF, "NotoSansJP-{}.otf"),
    (0x3130, 0x318F, "NotoSansKR-{}.ttf"),
    (0x3400, 0x9FFF, "NotoSansSC-{}.otf"),
    (0xAC00, 0xD7AF, "NotoSansKR-{}.ttf"),
    (0xFF00, 0xFFEF, "NotoSansJP-{}.otf"),
)
_RIGHT_TO_LEFT = {"NotoSansHebrew-{}.ttf": "Hebr", "NotoSansArabic-{}.ttf": "Arab"}
_LATIN = "NotoSans-{}.ttf"
_MAX_LINE_LENGTH = 400
_SMALL_PANEL = 24_000
"""Pixels up to which one blit of a kept picture is quicker than drawing."""
_SHAPES = {"circle": (32, 0.0, 1.0), "diamond": (4, 0.0, 1.24), "square": (4, 0.5, 1.26), "hexagon": (6, 0.5, 1.12)}
"""Corners, the first one's turn, and a reach that makes the shapes look equally large."""


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Blends two colours: `first`, moved `share` of the way to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def side_colour(side: int | None) -> Colour:
    return MUTED if side is None else SIDE_COLOURS[side % len(SIDE_COLOURS)]


def health_colour(share: float) -> Colour:
    return GOOD if share > 0.5 else GOLD if share > 0.25 else BAD


@lru_cache(maxsize=96)
def font(size: int, bold: bool = False, family: str | Path = _LATIN) -> pygame.font.Font:
    """`family` is a shipped font's file name, with a gap for the weight, or a system font's path."""
    pygame.font.init()
    pygame.register_quit(font.cache_clear)  # A font does not outlive pygame.quit().
    if isinstance(family, Path):
        return pygame.font.Font(family, max(1, size))  # Never bold: SDL's imitation misplaces Thai vowel marks.
    face = pygame.font.Font(FONTS / family.format("Bold" if bold else "Regular"), max(1, size))
    if family in _RIGHT_TO_LEFT:
        face.set_script(_RIGHT_TO_LEFT[family])
        face.set_direction(pygame.DIRECTION_RTL)
    return face


@lru_cache(maxsize=2)
def logo(pixels: int) -> Surface:
    return pygame.image.load_sized_svg(ASSETS / "ui" / "icon.svg", (pixels, pixels))


def line_height(size: int) -> int:
    return font(size).get_height()


def printable(words: str) -> str:
    """One line that a font can draw: breaks become spaces, and other control characters a visible mark."""
    words = words[:_MAX_LINE_LENGTH]
    if words.isprintable():
        return words
    return "".join(" " if c.isspace() else "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in words)


@lru_cache(maxsize=4096)
def _family(letter: str) -> str | Path:
    shipped = next((family for first, last, family in _SCRIPT_FONTS if first <= ord(letter) <= last), _LATIN)
    if not letter.isprintable() or has_character(FONTS / shipped.format("Regular"), letter):
        return shipped
    return system_font(letter) or shipped


def _runs(words: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    if words.isascii():
        return [(font(size, bold), words)]
    families = [_family(letter) for letter in words]
    # A space stays in the run round it, so that words written from the right keep their order.
    for place in range(1, len(words) - 1):
        if words[place] == " " and families[place - 1] == families[place + 1]:
            families[place] = families[place - 1]
    runs = groupby(zip(families, words, strict=True), key=lambda pair: pair[0])
    return [(font(size, bold, family), "".join(letter for _, letter in run)) for family, run in runs]


@lru_cache(maxsize=4096)
def text_width(words: str, size: int, bold: bool = False) -> int:
    return sum(face.size(run)[0] for face, run in _runs(printable(words), size, bold))


@lru_cache(maxsize=768)
def render_text(words: str, size: int, colour: Colour = TEXT, bold: bool = False) -> Surface:
    """One line of text as a surface. It is cached: copy it before changing it."""
    picture = Surface((text_width(words, size, bold), line_height(size)), pygame.SRCALPHA)
    left = 0
    for face, run in _runs(printable(words), size, bold):
        if width := face.size(run)[0]:
            picture.blit(face.render(run, True, colour), (left, font(size).get_ascent() - face.get_ascent()))
            left += width
    return picture


def _letters_within(words: str, size: int, width: int, bold: bool, ending: str = "") -> int:
    counts = range(1, min(len(words), _MAX_LINE_LENGTH) + 1)
    return bisect_right(counts, width, key=lambda count: text_width(words[:count] + ending, size, bold))


@lru_cache(maxsize=2048)
def fit(words: str, size: int, width: int, bold: bool = False) -> str:
    """The words, cut with an ellipsis if they are wider than `width`."""
    if text_width(words, size, bold) <= width:
        return words
    if text_width("…", size, bold) > width:
        return ""
    return words[: _letters_within(words, size, width, bold, "…")].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrap(words: str, size: int, width: int, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `width`. Line breaks are kept, and a word too long for a line is split."""
    lines = []
    for rest in words.split("\n"):
        while len(rest) > 1 and (len(rest) > _MAX_LINE_LENGTH or text_width(rest, size, bold) > width):
            most = max(1, _letters_within(rest, size, width, bold))
            space = rest.rfind(" ", 1, most + 1)
            cut = space if space > 0 else most
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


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


def pill(
    surface: Surface,
    words: str,
    at: Point,
    size: int,
    colour: Colour = INK,
    fill: Colour | None = ACCENT,
    border: Colour | None = None,
    *,
    anchor: Anchor = "center",
    width: int | None = None,
) -> Rect:
    """Bold words in a round-ended box, which is no wider than `width`."""
    padding = round(size * 1.4)
    room = None if width is None else width - padding
    shown = words if room is None else fit(words, size, room, True)
    rect = Rect(0, 0, text_width(shown, size, True) + padding, line_height(size) + size // 3)
    setattr(rect, anchor, (round(at[0]), round(at[1])))
    panel(surface, rect, fill, border, rect.height // 2)
    text(surface, words, rect.center, size, colour, bold=True, anchor="center", width=room)
    return rect


def bar(surface: Surface, rect: Rect, share: float, colour: Colour | None = None, track: Colour = INK) -> None:
    """A progress bar, filled from the left. With no colour given it is green, gold or red, as for health."""
    panel(surface, rect, track, radius=rect.height // 2)
    if share > 0:
        filled = Rect(rect.topleft, (max(1, round(rect.width * min(share, 1))), rect.height))
        panel(surface, filled, colour or health_colour(share), radius=rect.height // 2)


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
