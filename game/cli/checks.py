"""The check command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.file_kinds import require_kind
from game.cli.options import LanguageName, Mods, library_of
from game.cli.terminal import BAD_INPUT, print_error, print_lines, warn
from game.content.errors import ContentError, Fault
from game.content.io.file_kinds import file_kind

if TYPE_CHECKING:
    from game.content.library import Library


def check(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files, packs, or the folders of mods.")],
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """List every fault of maps, squads, mods, scripts, records or campaigns."""
    from game.sharing.checking import find_file

    library = _with_valid_mods(library_of(context, mod), files)
    sound = True
    for path in files:
        if faults := _faults(find_file(path, library), library):
            print_error(*faults)
            sound = False
        else:
            print_lines(f"{path}: ok")
    if not sound:
        raise typer.Exit(BAD_INPUT)


def _with_valid_mods(library: "Library", files: list[Path]) -> "Library":
    """Adds the valid mods among the files, so that files checked together may use each other's gear and squads."""
    from game.content.library import with_mod
    from game.content.mods.folders import read_mod

    waiting = [read_mod(path) for path in files if file_kind(path) == "mod"] if len(files) > 1 else []
    # Twice, since a squad may be named before its gear.
    for _ in range(2):
        tried, waiting = waiting, []
        for mod in tried:
            try:
                library = with_mod(library, mod)
            except ContentError:
                waiting.append(mod)
    return library


def _faults(path: Path, library: "Library") -> list[Fault]:
    from game.sharing.checking import file_faults

    try:
        require_kind(path, "map", "mod", "script", "record", "campaign")
    except ContentError as error:
        return list(error.faults)
    return file_faults(path, library, warn)
