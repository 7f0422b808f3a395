"""Finds maps by name or path, and reads them."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.files import normalise_newlines, parse_toml, read_text
from game.content.io.line_numbers import LineIndex
from game.content.io.names import canonical, printable
from game.content.io.paths import ASSETS, MAPS, TILED_SUFFIXES, data_folder
from game.content.io.validation import limit_faults
from game.content.library import Library, stock_catalogue
from game.content.maps.block_checks import block_faults
from game.content.maps.checks import require_playable
from game.content.maps.reader import MapReadResult, read_map
from game.content.maps.substitution import replace_squad
from game.content.mods.archive import as_in_zip
from game.content.schema.catalogue import Catalogue, Squad
from game.content.schema.scenario import Scenario
from game.content.vocabulary import MAX_MAP_SIZE, MAX_UNITS

Warn = Callable[[str], object]

SUFFIXES = (*TILED_SUFFIXES, ".toml")
BLOCKS = "blocks"


def is_block(path: Path) -> bool:
    """Whether it lies in `maps/blocks`, or in a setting's folder there."""
    return ("maps", BLOCKS) in ((canonical(at.parent.name), canonical(at.name)) for at in path.absolute().parents[:2])


def setting_of(block: Path) -> str:
    """Empty for a block that suits every setting out of doors."""
    folder = canonical(block.absolute().parent.name)
    return "" if folder == BLOCKS else folder


def shipped_map_names() -> set[str]:
    """Those of the campaign included."""
    return {path.stem for folder in (MAPS, ASSETS / "campaign" / "maps") for path in folder.glob("*.toml")}


def map_name(path: Path) -> str:
    """Its file's name. Only a mod replaces a map of the game's, so a player's own `saddle` is `saddle-mine`."""
    name = canonical(path.stem)
    if path.parent.resolve() == (data_folder() / "maps").resolve() and name in shipped_map_names():
        taken = {canonical(other.stem) for other in path.parent.glob("*")}
        while name in taken:
            name += "-mine"
    return name


def map_paths(library: Library | None = None) -> dict[str, Path]:
    """The file of each map that has a name. A mod's map replaces a shipped one of the same name."""
    paths = {}
    for folder in library.map_folders if library else (MAPS,):
        for path in sorted(Path(folder).glob("[!.]*")):
            if path.suffix.lower() in SUFFIXES and not is_block(path) and not (library and path in library.data_files):
                paths[map_name(path)] = path
    return dict(sorted(paths.items()))


def map_names(library: Library | None = None) -> list[str]:
    return list(map_paths(library))


def find_map(name_or_path: str | Path, library: Library | None = None) -> Path:
    """A map's file. Raises ContentError if it is neither a file nor a known name."""
    given, named = str(name_or_path), map_paths(library)
    if os.path.isfile(given):
        return Path(given)
    if path := named.get(canonical(given)):
        return path
    if os.path.exists(given):
        return Path(given)
    hint = did_you_mean(Path(given).stem, named) or "; `enfilade list maps` names them all"
    raise ContentError(Fault(printable(given), "", f"there is no such map or file{hint}"))


def load_map(name_or_path: str | Path, library: Library | None = None, warn: Warn | None = None) -> Scenario:
    """A shipped or modded map by name, or any map file. Raises ContentError with all its faults."""
    return _scenario_or_raise(_read_file(find_map(name_or_path, library), _catalogue(library)), warn)


def parse_map(text: str, file: str = "<text>", library: Library | None = None, warn: Warn | None = None) -> Scenario:
    """The scenario in a map file's text. Raises ContentError with all its faults."""
    text = normalise_newlines(text.encode(errors="replace").decode())
    return _scenario_or_raise(_read_text(text, file, "", _catalogue(library)), warn)


def check_map(path: str | Path, library: Library | None = None, warn: Warn | None = None) -> list[Fault]:
    """All of a map's faults, those that show only when a battle starts included."""
    try:
        reading = _read_file(file := find_map(path, library), _catalogue(library))
    except ContentError as error:
        return list(error.faults)
    if is_block(file):
        # No battle is fought on a block alone, so it needs neither starts nor room for squads.
        own = block_faults(printable(str(file)), setting_of(file), reading.scenario.field) if reading.scenario else ()
        return limit_faults([*reading.faults, *own])
    _emit_warnings(reading.warnings, warn)
    return limit_faults(reading.faults + reading.crowding)


def with_squads(scenario: Scenario, squads: Sequence[Squad | None]) -> Scenario:
    """The same battle with other squads; None keeps a side's own. Raises ContentError if they do not fit.

    The units that the mission depends on stay, whichever squads are chosen.
    """
    if len(squads) != len(scenario.squads):
        cause = f"the map has {len(scenario.squads)} sides, but {len(squads)} squads were given"
        raise ContentError(Fault(scenario.field.name, "", cause))
    chosen = tuple(replace_squad(scenario, side, new or scenario.squads[side]) for side, new in enumerate(squads))
    changed = scenario.model_copy(update={"squads": chosen})
    require_playable(changed)
    return changed


def _catalogue(library: Library | None) -> Catalogue:
    return library.catalogue if library else stock_catalogue()


def _read_file(path: Path, catalogue: Catalogue) -> MapReadResult:
    file, name, text = as_in_zip(printable(str(path))), printable(map_name(path)), read_text(path)
    # TOML never begins so, and Tiled also saves its maps as .xml and .json.
    if path.suffix.lower() not in TILED_SUFFIXES and not text.lstrip().startswith(("<", "{")):
        return _read_text(text, file, name, catalogue)
    # Imported late: most runs never meet a Tiled map, and need not wait for its parser to load.
    from game.content.maps.tiled import read_tiled

    tables = read_tiled(path)
    scenario, faults, crowding, warnings = read_map(tables.data, file, name, catalogue)
    faults, crowding = ([*map(tables.locate, found)] for found in (faults, crowding))
    return MapReadResult(scenario, tables.faults + faults, crowding, tables.warnings + warnings)


def _read_text(text: str, file: str, name: str, catalogue: Catalogue) -> MapReadResult:
    limits = f"{MAX_MAP_SIZE} × {MAX_MAP_SIZE} squares and {MAX_UNITS} units"
    reading = read_map(parse_toml(text, file, limits), file, name, catalogue)
    if not reading.faults and not reading.crowding:
        return reading
    lines = LineIndex(text)
    faults = sorted(limit_faults(reading.faults), key=lambda fault: lines.line(fault.place) or len(text))
    return reading._replace(faults=[*map(lines.locate, faults)], crowding=[*map(lines.locate, reading.crowding)])


def _scenario_or_raise(reading: MapReadResult, warn: Warn | None) -> Scenario:
    if reading.faults or reading.scenario is None:
        raise ContentError(*limit_faults(reading.faults))
    _emit_warnings(reading.warnings, warn)
    return reading.scenario


def _emit_warnings(warnings: list[Fault], warn: Warn | None) -> None:
    if warn:
        for warning in warnings:
            warn(str(warning))
