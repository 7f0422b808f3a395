"""File type detection, which works on broken files too, so that the right reader reports their faults."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from game.content.errors import did_you_mean
from game.content.io.names import canonical
from game.content.io.paths import CSV_SUFFIXES, TILED_SUFFIXES

FileKind = Literal["mod", "map", "script", "record", "campaign"]
"""A `mod` is a folder, a zip, or a file of gear, tables, translations or a squad."""

_MOD_KINDS = ("gear", "rules", "squad", "campaign")
_PEEK_BYTES = 1024 * 1024
_KIND = re.compile(r"""^[ \t]*"?kind"?[ \t]*=[ \t]*["']([^"'\n]*)""", re.IGNORECASE | re.MULTILINE)
_CAMPAIGN = re.compile(r'\A\{\s*"campaign"\s*:|"kind"\s*:\s*"campaign"')
_GRID = re.compile(r"""^[ \t]*"?grid"?[ \t]*=""", re.IGNORECASE | re.MULTILINE)
_FIRST_TABLE = re.compile(r"^[ \t]*\[\[?[^\W\d]", re.MULTILINE)


def file_kind(path: Path | str) -> FileKind:
    """What it is, or else the reader that can best say what is wrong with it."""
    if kind := plain_kind(path):
        return kind
    return "record" if _is_json(path, _peek(path)) else "mod"


def plain_kind(path: Path | str) -> FileKind | None:
    """None unless the file shows it."""
    suffix = Path(path).suffix.lower()
    if os.path.isdir(path) or suffix in (*CSV_SUFFIXES, ".zip", ".po"):
        return "mod"
    if suffix in TILED_SUFFIXES:
        return "map"
    text = _peek(path)
    if text.startswith("<"):
        return "map"
    if _is_json(path, text):
        if _CAMPAIGN.search(text):
            return "campaign"
        # Tiled can save its maps as .json too.
        return "record" if '"format_version"' in text else "map" if '"layers"' in text else None
    stated = _KIND.search(_FIRST_TABLE.split(text, maxsplit=1)[0])
    kind = canonical(stated[1]) if stated else ""
    if did_you_mean(kind, ("demo", "script")):
        return "script"
    return "map" if kind == "map" or _GRID.search(text) else "mod" if kind in _MOD_KINDS else None


def _is_json(path: Path | str, text: str) -> bool:
    return text.startswith("{") or Path(path).suffix.lower() == ".json"


def _peek(path: Path | str) -> str:
    """Its beginning, even in an encoding that its reader will refuse."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as stream:
            data = stream.read(_PEEK_BYTES)
            return data.decode(json.detect_encoding(data), "replace").replace("\r", "\n").lstrip("\ufeff").lstrip()
    return ""
