"""File type detection, which works on broken files too, so that the right reader reports their faults."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from game.content.errors import ContentError, did_you_mean
from game.content.io.names import canonical
from game.content.io.paths import CSV_SUFFIXES, TILED_SUFFIXES

if TYPE_CHECKING:
    from game.content.library import Library

FileKind = Literal["mod", "map", "script", "record", "campaign"]
"""A `mod` is a folder, or a file of gear, tables or a squad."""

_PEEK_BYTES = 1024 * 1024
_KIND = re.compile(r"""^[ \t]*"?kind"?[ \t]*=[ \t]*["']([^"'\n]*)""", re.IGNORECASE | re.MULTILINE)
_CAMPAIGN = re.compile(r'\{\s*"kind"\s*:\s*"campaign"')
_GRID = re.compile(r"""^[ \t]*"?grid"?[ \t]*=""", re.IGNORECASE | re.MULTILINE)
_FIRST_TABLE = re.compile(r"^[ \t]*\[\[?[^\W\d]", re.MULTILINE)


def file_kind(path: Path | str) -> FileKind:
    suffix = Path(path).suffix.lower()
    if os.path.isdir(path) or suffix in CSV_SUFFIXES:
        return "mod"
    if suffix in TILED_SUFFIXES:
        return "map"
    text = _peek(path).lstrip()
    if text.startswith("<"):
        return "map"
    if text.startswith("{") or suffix == ".json":
        if _CAMPAIGN.match(text):
            return "campaign"
        # Tiled can save its maps as .json too.
        return "map" if '"layers"' in text and '"format_version"' not in text else "record"
    stated = _KIND.search(_FIRST_TABLE.split(text, maxsplit=1)[0])
    kind = canonical(stated[1]) if stated else ""
    if did_you_mean(kind, ("demo", "script")):
        return "script"
    return "map" if kind == "map" or _GRID.search(text) else "mod"


def is_record(name: str) -> bool:
    return file_kind(name) == "record"


def is_script(name: str, library: "Library") -> bool:
    """A name that is neither a map's nor a script's counts as the kind that it is nearer to."""
    from game.content.maps import map_names
    from game.match import script_names

    if os.path.isfile(name):
        return file_kind(name) == "script"
    scripts = script_names(library)
    nearest = get_close_matches(canonical(name)[:80], scripts + map_names(library), n=1)
    return bool(nearest) and nearest[0] in scripts


def _peek(path: Path | str) -> str:
    from game.content.io.files import decode

    if os.path.isfile(path):
        with suppress(OSError, ContentError), open(path, "rb") as stream:
            return decode(stream.read(_PEEK_BYTES), "")
    return ""
