"""The check command."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.file_kinds import file_kind, require_kind
from game.cli.options import Mods, library_of
from game.cli.terminal import BAD_INPUT, print_error, print_lines, warn
from game.content.errors import ContentError, Fault
from game.content.io.names import canonical

if TYPE_CHECKING:
    from game.content.library import Library


def check(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files, or the folders of mods.")],
    mod: Mods = None,
) -> None:
    """List every fault of maps, squads, mods, scripts, records or campaigns."""
    library = _with_valid_mods(library_of(context, mod), files)
    sound = True
    for path in files:
        if faults := list(dict.fromkeys(_faults(_resolve_path(path, library), library))):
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


def _resolve_path(path: Path, library: "Library") -> Path:
    """A map or demo can be checked by its name too."""
    from game.content.maps import map_paths
    from game.match.scripts.reader import script_paths

    if os.path.lexists(path):
        return path
    return (script_paths(library) | map_paths(library)).get(canonical(str(path)), path)


def _faults(path: Path, library: "Library") -> Iterator[Fault]:
    from game.content.maps import check_map
    from game.match import load_script
    from game.records import load_record

    try:
        require_kind(path, "map", "mod", "script", "record", "campaign")
        match file_kind(path):
            case "map":
                yield from check_map(path, library, warn)
            case "record":
                load_record(path)
            case "campaign":
                from game.campaign.storage import CampaignFile

                CampaignFile.open(path).check_records()
            case "script":
                for remark in load_script(path, library).dry_run():
                    warn(f"{path}: {remark}")
            case "mod":
                yield from _mod_faults(path, library)
    except ContentError as error:
        yield from error.faults


def _mod_faults(path: Path, library: "Library") -> Iterator[Fault]:
    from game.content.library import check_file, with_mod
    from game.content.maps import check_map
    from game.content.mods.folders import read_mod

    faults = check_file(path, library)
    yield from faults
    mod = read_mod(path)
    for warning in (warning for sheet in mod.sheets for warning in sheet.warnings):
        warn(warning)
    library = library if faults else with_mod(library, mod)
    if not faults and any(sheet.campaign for sheet in mod.sheets):
        from game.campaign.trial import trial_faults

        yield from trial_faults(library)
    for file in mod.maps:
        yield from check_map(file, library, warn)
    for file in (Path(sheet.file) for sheet in mod.sheets):
        if file_kind(file) == "script":
            yield from _faults(file, library)
