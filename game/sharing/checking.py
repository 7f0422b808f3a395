"""Finds every fault of a file or a mod, for `check`, for packs and for the Mods screen."""

import os
from collections.abc import Iterator
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.file_kinds import file_kind
from game.content.io.names import canonical
from game.content.library import Library, check_file, with_mod
from game.content.maps import check_map, map_paths
from game.content.maps.loading import Warn
from game.content.mods.archive import as_in_zip, placed_in_zip
from game.content.mods.folders import Mod, read_mod
from game.content.translations.catalogues import language_of, read_catalogue
from game.match.scripts.reader import load_script, script_paths
from game.records import load_record


def find_file(path: Path, library: Library) -> Path:
    """A map or demo may be given by its name too."""
    if os.path.lexists(path):
        return path
    return (script_paths(library) | map_paths(library)).get(canonical(str(path)), path)


def scripts_in(mod: Mod) -> list[Path]:
    return [Path(sheet.file) for sheet in mod.sheets if not sheet.tables and file_kind(sheet.file) == "script"]


def file_faults(path: Path, library: Library, warn: Warn = lambda warning: None) -> list[Fault]:
    faults = _faults(path, library, lambda warning: warn(as_in_zip(warning)))
    return list(dict.fromkeys(placed_in_zip(faults)))


def _faults(path: Path, library: Library, warn: Warn) -> Iterator[Fault]:
    try:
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
                yield from _mod_faults(path, library, warn)
    except ContentError as error:
        yield from error.faults


def _mod_faults(path: Path, library: Library, warn: Warn) -> Iterator[Fault]:
    faults = check_file(path, library)
    yield from faults
    mod = read_mod(path)
    for warning in (warning for sheet in mod.sheets for warning in sheet.warnings):
        warn(str(warning))
    library = library if faults else with_mod(library, mod)
    if not faults and any(sheet.campaign for sheet in mod.sheets):
        from game.campaign.trial import trial_faults

        yield from trial_faults(library)
    for file in mod.translations:
        language_of(file)
        yield from read_catalogue(file).faults
    for file in mod.maps:
        yield from check_map(file, library, warn)
    for file in scripts_in(mod):
        yield from _faults(file, library, warn)
