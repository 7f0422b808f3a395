"""Finds all the faults of a squad, gear, rules or CSV file, or of a mod's folder."""

from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.library import Library, with_mod
from game.content.mods.folders import named_mod


def check_file(path: Path | str, library: Library) -> list[Fault]:
    """The faults that the file or folder would have as a mod of this library. Maps and scripts are not looked into."""
    try:
        with_mod(library, named_mod(Path(path)))
    except ContentError as error:
        return list(error.faults)
    return []
