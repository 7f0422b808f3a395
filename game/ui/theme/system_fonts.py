"""Finds an installed font for characters that the shipped fonts lack."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import pygame
from pygame import freetype

_BLOCK = 128
"""Characters that are looked up together, so that a script comes from one font and costs one search."""


def _characters(path: Path, wanted: Iterable[str]) -> frozenset[str]:
    """Those of the characters that a font has. A font that cannot be read, or scaled, has none."""
    freetype.init()
    with suppress(OSError, RuntimeError):
        face = freetype.Font(path, 8)
        if face.scalable:
            return frozenset(letter for letter in wanted if face.get_metrics(letter)[0])
    return frozenset()


def has_character(path: Path, letter: str) -> bool:
    return bool(_characters(path, letter))


@cache
def installed_fonts() -> tuple[Path, ...]:
    """Plain sans-serif faces first. The Last Resort font of macOS draws a placeholder for everything."""
    names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, "mono" in name, len(name), name))
    paths = (pygame.font.match_font(name) for name in names if "lastresort" not in name)
    return tuple(dict.fromkeys(Path(path) for path in paths if path))


@cache
def _fonts_of_block(block: int) -> dict[str, Path]:
    """Each character gets the font that has the most of its block."""
    wanted = [letter for letter in map(chr, range(block * _BLOCK, (block + 1) * _BLOCK)) if letter.isprintable()]
    covered = {path: _characters(path, wanted) for path in installed_fonts()}
    ranked = sorted(covered, key=lambda path: -len(covered[path]))
    return {letter: path for path in reversed(ranked) for letter in covered[path]}


def system_font(letter: str) -> Path | None:
    return _fonts_of_block(ord(letter) // _BLOCK).get(letter)
