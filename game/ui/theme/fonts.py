"""Fonts: the one for each script, and a line of text measured, rendered, cut or wrapped."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import pygame
from pygame import Surface

from game.content.io.paths import ASSETS
from game.ui.theme.palette import (
    TEXT,
    Colour,
)
from game.ui.theme.system_fonts import has_character, system_font

FONTS = ASSETS / "fonts"
_HAN, _HANGUL = "NotoSansSC-Regular.otf", "NotoSansKR-Regular.ttf"
_SCRIPT_FONTS = (
    (0x0590, 0x05FF, "NotoSansHebrew-{}.ttf"),
    (0x0600, 0x077F, "NotoSansArabic-{}.ttf"),
    (0x10A0, 0x10FF, "NotoSansGeorgian-{}.ttf"),
    (0x2190, 0x2211, _HAN),
    (0x2213, 0x30FF, _HAN),
    (0x3130, 0x318F, _HANGUL),
    (0x3400, 0x9FFF, _HAN),
    (0xAC00, 0xD7AF, _HANGUL),
    (0xFF00, 0xFFEF, _HAN),
)
_RIGHT_TO_LEFT = {"NotoSansHebrew-{}.ttf": "Hebr", "NotoSansArabic-{}.ttf": "Arab"}
_LATIN = "NotoSans-{}.ttf"
_MAX_LINE_LENGTH = 400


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


@lru_cache(maxsize=96)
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
    if letter.isascii() or not letter.isprintable() or has_character(FONTS / shipped.format("Regular"), letter):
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
