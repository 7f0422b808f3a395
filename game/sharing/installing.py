"""Adds a pack, a map or a squad to the data folder. Nothing that is there is ever deleted."""

import os
import shutil
from contextlib import suppress
from itertools import chain, count, filterfalse
from pathlib import Path
from typing import NamedTuple

from game.content.errors import ContentError, Fault
from game.content.io.files import keep_backup, retry_while_held, unused_path, write_atomically
from game.content.io.names import file_stem, printable
from game.content.io.paths import data_folder
from game.content.library import Library, check_file, library_with, load_library, stock_catalogue
from game.content.maps.loading import is_block, map_name, map_paths, shipped_map_names
from game.content.mods.archive import Pack, unpacked, write_files
from game.content.mods.folders import active_mods, load_order, mods_folder, read_mod, turn_mod
from game.content.schema.catalogue import Squad
from game.content.squads import save_squad, saved_squad
from game.editor.files import map_text
from game.sharing.checking import file_faults, scripts_in
from game.sharing.contents import Part, parts_of, replaced_by, value_of
from game.sharing.packing import read_pack


class Installation(NamedTuple):
    """A pack that has been checked, and what installing it would do."""

    pack: Pack
    folder: Path
    parts: list[Part]
    replaces: list[Part]
    """Of the stock game and the other mods."""
    clashes: list[Part]
    """Those of `replaces` that another mod has made or changed."""
    hidden: list[Part]
    """What the player's own maps and squads take the place of."""
    present: bool
    """Exactly this is installed already."""

    @property
    def overwrites(self) -> bool:
        return not self.present and os.path.lexists(self.folder)

    @property
    def needs_consent(self) -> bool:
        return not self.present and (self.overwrites or bool(self.clashes))


def plan_install(path: Path) -> Installation:
    """For a zip, a folder or one file. Raises ContentError with all of its faults."""
    pack, folder = read_pack(path), mods_folder() / file_stem(path.resolve().stem, "mod")
    others = [other for other in active_mods() if other != folder]
    library, whole = library_with(others), load_library()
    pack = pack._replace(files=_with_free_map_names(pack.files, path, folder, whole))
    staged = unpacked(pack.files, path)
    earlier = library_with([other for other in others if load_order(other) < (True, True, folder.name)])
    if faults := file_faults(staged, library) or check_file(staged, earlier):
        raise ContentError(*faults)
    mod, stock = read_mod(staged), Library(stock_catalogue())
    replaces = replaced_by(mod, library)
    clashes = [part for part in replaces if value_of(part, library) != value_of(part, stock)]
    installed = library_with(active_mods())
    own = (part for part in replaced_by(mod, whole) if value_of(part, whole) != value_of(part, installed))
    return Installation(pack, folder, parts_of(mod), replaces, clashes, list(own), _holds(folder, pack))


def _holds(folder: Path, pack: Pack) -> bool:
    with suppress(ContentError):
        return os.path.isdir(folder) and read_pack(folder).files == pack.files
    return False


def _with_free_map_names(files: dict[str, bytes], source: Path, folder: Path, library: Library) -> dict[str, bytes]:
    """Two people's `untitled` must both be playable. A script names its map, so a pack with one is left as it is."""
    mod, shipped = read_mod(root := unpacked(files, source)), shipped_map_names()
    theirs = {name: path for name, path in map_paths(library).items() if folder not in path.parents}
    files, taken = dict(files), {*theirs, *map(map_name, mod.maps)}
    for path in () if scripts_in(mod) else filterfalse(is_block, mod.maps):
        if (name := map_name(path)) in theirs and name not in shipped and not _same_map(theirs[name], path):
            taken.add(free := _free_name(name, taken))
            inner = path.relative_to(root)
            files[inner.with_stem(free).as_posix()] = files.pop(inner.as_posix())
    return files


def _same_map(one: Path, other: Path) -> bool:
    with suppress(ContentError):
        return map_text(one) == map_text(other)
    return False


def _free_name(name: str, taken: set[str]) -> str:
    return next(each for each in chain([name], (f"{name}-{number}" for number in count(2))) if each not in taken)


def install(plan: Installation) -> Path | None:
    """All of it or nothing, turned on. Gives the place where a mod of its name is now kept. Raises ContentError."""
    draft, kept = plan.folder.with_name(f".enfilade-draft-{os.urandom(8).hex()}"), None
    try:
        if not plan.present:
            write_files(plan.pack.files, draft)
            kept = _set_aside(plan.folder) if plan.overwrites else None
            retry_while_held(lambda: os.rename(draft, plan.folder))
        turn_mod(plan.folder.name, on=True)
    except OSError as error:
        if kept and not os.path.lexists(plan.folder):
            with suppress(OSError):
                shutil.move(kept, plan.folder)
        raise _write_error(plan.folder, error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return kept


def remove_mod(path: Path) -> Path:
    """It may hold the player's own changes, so it is only moved. Gives its new place. Raises ContentError."""
    try:
        kept = _set_aside(path)
        turn_mod(path.name, on=True)
    except OSError as error:
        raise _write_error(path, error) from None
    return kept


def _set_aside(path: Path) -> Path:
    kept = unused_path(data_folder() / "removed-mods", path.stem, path.suffix)
    kept.parent.mkdir(parents=True, exist_ok=True)
    retry_while_held(lambda: shutil.move(path, kept))
    return kept


def install_map(path: Path, library: Library) -> str:
    """Copies it to the player's maps under a free name, unless it is known. Gives its name. Raises ContentError."""
    if faults := file_faults(path, library):
        raise ContentError(*faults)
    known = map_paths(library)
    if same := next((name for name, other in known.items() if _same_map(other, path)), None):
        return same
    name = _free_name(file_stem(path.stem, "map"), {*known, *shipped_map_names()})
    target = unused_path(data_folder() / "maps", name, ".toml")
    try:
        write_atomically(target, map_text(path).encode())
    except OSError as error:
        raise _write_error(target, error) from None
    return map_name(target)


def install_squad(squad: Squad) -> Path | None:
    """Gives the copy that was kept of the player's own squad of that name. Raises ContentError."""
    old = saved_squad(squad.name)
    try:
        kept = keep_backup(old) if old else None
    except OSError as error:
        raise _write_error(old or Path(), error) from None
    save_squad(squad)
    return kept


def _write_error(path: Path, error: OSError) -> ContentError:
    return ContentError(Fault(printable(str(path)), "", f"cannot be written: {(error.strerror or str(error)).lower()}"))
