"""Library: the stock catalogue merged with a player's mods and squads, and the folders that hold maps."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.paths import ASSETS, MAPS, data_folder
from game.content.mods.archive import placed_in_zip
from game.content.mods.data_files import DataFile
from game.content.mods.folders import (
    Mod,
    active_mods,
    is_bundle,
    list_mods,
    mods_folder,
    mods_off,
    read_mod,
    require_mod,
)
from game.content.mods.merge import merge_files
from game.content.schema.catalogue import Catalogue
from game.content.squads import squad_folder


@dataclass(frozen=True)
class Library:
    catalogue: Catalogue
    map_folders: tuple[Path, ...] = (MAPS,)
    """The shipped maps come first. A later folder's map replaces an earlier one of the same name."""
    warnings: tuple[Fault, ...] = ()
    """Why some mods or squads were left out."""
    data_files: frozenset[Path] = frozenset()
    """The mods' files that are not maps, though they may lie in those folders."""
    campaign_files: tuple[DataFile, ...] = ()
    """The mods' changes to the campaign, in order."""
    translations: tuple[Path, ...] = ()
    """The mods' gettext catalogues, in order."""
    loaded_from: tuple[tuple[Path, ...], object] | None = field(default=None, compare=False)
    """The mods that `load_library` was given, and the state of the files then."""


@cache
def stock_catalogue() -> Catalogue:
    """The shipped catalogue, without mods."""
    return merge_files(None, read_mod(ASSETS / "rules", ASSETS / "gear", ASSETS / "squads").sheets)


def load_library(mods: Sequence[Path] = (), *, forgiving: bool = False) -> Library:
    """The stock game, then the data folder's mods and maps, then `mods`, then the player's squads.

    What is broken in the data folder is left out with a warning. So is a broken one of `mods` if `forgiving`;
    otherwise that raises ContentError.
    """
    stamp = _file_stamps(mods)
    library = library_with(active_mods())
    if os.path.isdir(own_maps := data_folder() / "maps"):
        library = replace(library, map_folders=(*library.map_folders, own_maps))
    for path in map(Path, mods):
        library = (_with_mod_or_warning if forgiving else with_mod)(library, require_mod(path))
    return replace(_with_loose_files(library, list(list_mods(squad_folder()))), loaded_from=(tuple(mods), stamp))


def library_with(installed: Sequence[Path]) -> Library:
    """The stock game and these of the installed mods. Each broken one gives a warning."""
    library = _with_loose_files(Library(stock_catalogue()), [path for path in installed if not is_bundle(path)])
    for bundle in filter(is_bundle, installed):
        library = _with_mod_or_warning(library, read_mod(bundle))
    return library


def reload_library(library: Library) -> Library:
    """The library as its files now are: the same one if none has changed. A mod that is broken gives a warning."""
    if library.loaded_from is None or library.loaded_from[1] == _file_stamps(mods := library.loaded_from[0]):
        return library
    return load_library([mod for mod in mods if os.path.exists(mod)], forgiving=True)


def _file_stamps(mods: Sequence[Path]) -> object:
    stamps = []
    for root in (mods_folder(), data_folder() / "maps", squad_folder(), *map(Path, mods)):
        for path in (root, *root.glob("*"), *root.glob("*/*"), *root.glob("*/*/*")):
            with suppress(OSError):
                status = path.stat()
                stamps.append((path, status.st_mtime_ns, status.st_size))
    return stamps, mods_off()


def with_mod(library: Library, mod: Mod) -> Library:
    """Raises ContentError with all of the mod's faults."""
    try:
        return _merged(library, mod)
    except ContentError as error:
        raise ContentError(*placed_in_zip(error.faults)) from None


def _merged(library: Library, mod: Mod) -> Library:
    with_demos = (folder for folder in mod.folders if os.path.isdir(folder / "demos"))
    folders = dict.fromkeys([*library.map_folders, *with_demos, *(path.parent for path in mod.maps)])
    catalogue = merge_files(library.catalogue, mod.sheets) if mod.sheets else library.catalogue
    data_files = {Path(sheet.file) for sheet in mod.sheets if not sheet.is_map}
    campaign_files = (*library.campaign_files, *(sheet for sheet in mod.sheets if sheet.campaign))
    if campaign_files != library.campaign_files:
        from game.content.campaign.reading import read_tables  # Few mods need it, and the menu should open soon.

        read_tables(campaign_files, catalogue)
    data_files |= library.data_files
    translations = (*library.translations, *mod.translations)
    return Library(catalogue, tuple(folders), library.warnings, frozenset(data_files), campaign_files, translations)


def check_file(path: Path | str, library: Library) -> list[Fault]:
    """The faults that the file or folder would have as a mod of this library. Maps and scripts are not looked into."""
    try:
        with_mod(library, require_mod(Path(path)))
    except ContentError as error:
        return list(error.faults)
    return []


def _with_mod_or_warning(library: Library, mod: Mod) -> Library:
    try:
        return with_mod(library, mod)
    except ContentError as error:
        return replace(library, warnings=(*library.warnings, *error.faults))


def _with_loose_files(library: Library, paths: list[Path]) -> Library:
    """Loads the files as one mod, so that they may refer to each other; if that fails, one by one."""
    try:
        return with_mod(library, read_mod(*paths))
    except ContentError:
        for path in paths:
            library = _with_mod_or_warning(library, read_mod(path))
        return library
