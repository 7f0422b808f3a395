"""A report on an installed mod: its parts, its faults and what it replaces."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.content.errors import ContentError, Fault
from game.content.library import Library, check_file, library_with
from game.content.mods.folders import active_mods, is_bundle, load_order, read_mod
from game.sharing.checking import file_faults
from game.sharing.contents import Part, parts_of, replaced_by


class ModReport(NamedTuple):
    parts: list[Part]
    replaces: list[Part]
    faults: list[Fault]


def report_on(path: Path, library: Library) -> ModReport:
    """As it is or would be when turned on. Its maps may use all of `library`."""
    others = [other for other in active_mods() if other != path]
    # Loose files are read together, so each may use any other.
    earlier = library_with([other for other in others if load_order(other) < load_order(path) or not is_bundle(other)])
    mod, replaces = read_mod(path), []
    with suppress(ContentError):
        replaces = replaced_by(mod, earlier)
    return ModReport(parts_of(mod), replaces, check_file(path, earlier) or file_faults(path, library))
