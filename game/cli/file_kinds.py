"""File type detection, which works on broken files too, so that the right reader reports their faults."""

import json
import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from game.cli.terminal import fail
from game.content.errors import did_you_mean
from game.content.io.names import canonical
from game.content.io.paths import CSV_SUFFIXES, TILED_SUFFIXES

if TYPE_CHECKING:
    from game.content.library import Library

FileKind = Literal["mod", "map", "script", "record", "campaign"]
"""A `mod` is a folder, or a file of gear, tables or a squad."""

_USES = {
    "map": ("a map", "`enfilade play` and `enfilade edit` open it"),
    "script": ("a script", "`enfilade demo` shows it"),
    "record": ("a record", "`enfilade replay` shows it"),
    "campaign": ("a campaign", "`enfilade campaign play` opens it"),
    "mod": ("a squad or a mod", "`--mod` loads its folder"),
    "bot": ("a bot", "`--bot` or `--bots` gives it a side"),
    "picture": ("a picture", "no command reads one"),
}
_OTHER_SUFFIXES = {".py": "bot", ".png": "picture", ".gif": "picture"}
_MOD_KINDS = ("gear", "rules", "squad", "campaign")
_PEEK_BYTES = 1024 * 1024
_KIND = re.compile(r"""^[ \t]*"?kind"?[ \t]*=[ \t]*["']([^"'\n]*)""", re.IGNORECASE | re.MULTILINE)
_CAMPAIGN = re.compile(r'\A\{\s*"campaign"\s*:|"kind"\s*:\s*"campaign"')
_GRID = re.compile(r"""^[ \t]*"?grid"?[ \t]*=""", re.IGNORECASE | re.MULTILINE)
_FIRST_TABLE = re.compile(r"^[ \t]*\[\[?[^\W\d]", re.MULTILINE)


def file_kind(path: Path | str) -> FileKind:
    """What it is, or else the reader that can best say what is wrong with it."""
    if kind := _plain_kind(path):
        return kind
    return "record" if _is_json(path, _peek(path)) else "mod"


def _plain_kind(path: Path | str) -> FileKind | None:
    """None unless the file shows it."""
    suffix = Path(path).suffix.lower()
    if os.path.isdir(path) or suffix in CSV_SUFFIXES:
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


def require_kind(path: Path | str, *wanted: FileKind) -> None:
    """Refuses a file that is plainly something else, and names the command for it. Other faults are its reader's."""
    if not os.path.isfile(path):
        return
    kind = _plain_kind(path) or _OTHER_SUFFIXES.get(Path(path).suffix.lower())
    if kind and kind not in wanted:
        what, use = _USES[kind]
        *others, last = (_USES[each][0] for each in wanted)
        needed = f"{', '.join(others)} or {last}" if others else last
        fail(f"this is {what}, not {needed}; {use}", file=path)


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
    """Its beginning, even in an encoding that its reader will refuse."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as stream:
            data = stream.read(_PEEK_BYTES)
            return data.decode(json.detect_encoding(data), "replace").replace("\r", "\n").lstrip("\ufeff").lstrip()
    return ""
