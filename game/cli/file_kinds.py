"""What a command says when it is given the wrong kind of file."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.terminal import fail
from game.content.io.file_kinds import FileKind, file_kind, plain_kind
from game.content.io.names import canonical

if TYPE_CHECKING:
    from game.content.library import Library

_USES = {
    "map": ("a map", "`enfilade play` and `enfilade edit` open it"),
    "script": ("a script", "`enfilade demo` shows it"),
    "record": ("a record", "`enfilade replay` shows it"),
    "campaign": ("a campaign", "`enfilade campaign play` opens it"),
    "mod": ("a squad or a mod", "`--mod` loads its folder, and `enfilade install` adds it"),
    "bot": ("a bot", "`--bot` or `--bots` gives it a side"),
    "picture": ("a picture", "no command reads one"),
}
_OTHER_SUFFIXES = {".py": "bot", ".png": "picture", ".gif": "picture"}


def require_kind(path: Path | str, *wanted: FileKind) -> None:
    """Refuses a file that is plainly something else, and names the command for it. Other faults are its reader's."""
    if not os.path.isfile(path):
        return
    kind = plain_kind(path) or _OTHER_SUFFIXES.get(Path(path).suffix.lower())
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
