"""Finds and reads the data files of one mod."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.files import read_text, write_atomically
from game.content.io.paths import CSV_SUFFIXES, TILED_SUFFIXES, data_folder
from game.content.mods.archive import IGNORED_PREFIXES, is_zip, read_zip, unpacked
from game.content.mods.data_files import DataFile, read_toml_file
from game.content.mods.spreadsheets import read_csv_file

_MAX_FILES = 5000
_OFF_LIST = "mods-off.txt"


@dataclass(frozen=True)
class Mod:
    sheets: tuple[DataFile, ...]
    maps: tuple[Path, ...] = ()
    folders: tuple[Path, ...] = ()
    """Those that it was read from; for a zip, a temporary one."""

    @property
    def translations(self) -> list[Path]:
        """Its gettext catalogues. They are read only when their language is in use, and never stop the mod."""
        return [Path(sheet.file) for sheet in self.sheets if _suffix(sheet.file) == ".po"]


def read_mod(*paths: Path) -> Mod:
    """Reads these files, folders and zips as one mod. A file that cannot be read gives a DataFile with its faults."""
    sheets: dict[Path, DataFile] = {}
    folders: list[Path] = []
    for path in paths:
        try:
            root = unpacked(read_zip(path).files, path) if is_zip(path) else path
            folders += [root] if os.path.isdir(root) else []
            files = _files_under(root) if os.path.isdir(root) else [path]
            sheets |= {file: _read_file(file) for file in files}
        except ContentError as error:
            sheets[path] = DataFile(str(path), faults=error.faults)
    return Mod(tuple(sheets.values()), tuple(file for file, sheet in sheets.items() if sheet.is_map), tuple(folders))


def require_mod(path: Path) -> Mod:
    """Reads a mod that the player has asked for, so that finding nothing in it is a fault."""
    mod = read_mod(path)
    empty = Fault(str(path), "", "there are no TOML, CSV, Tiled or .po files here")
    return mod if mod.sheets else Mod((DataFile(str(path), faults=(empty,)),))


def list_mods(folder: Path) -> Iterator[Path]:
    """The folders, zips and data files directly inside a folder, in order of name. Nothing if it cannot be listed."""
    try:
        names = _visible_sorted(os.listdir(folder))
    except OSError:
        return
    yield from (folder / name for name in names if _is_data(name) or is_bundle(folder / name))


def is_bundle(path: Path) -> bool:
    """Whether it is a mod by itself, and not a loose file."""
    return os.path.isdir(path) or is_zip(path)


def mods_folder() -> Path:
    return data_folder() / "mods"


def load_order(path: Path) -> tuple[bool, bool, str]:
    """Loose files, zips, and then folders: so a zip that was unzipped where it lies gives way to its folder."""
    return is_bundle(path), os.path.isdir(path), path.name


def installed_mods() -> list[Path]:
    """In the order of loading, with those that are turned off."""
    return sorted(list_mods(mods_folder()), key=load_order)


def mods_off() -> set[str]:
    """The file names of the installed mods that the player has turned off."""
    with suppress(ContentError):
        return set(read_text(data_folder() / _OFF_LIST).split("\n")) - {""}
    return set()


def turn_mod(name: str, on: bool) -> None:
    """Raises OSError."""
    before = mods_off()
    if (off := before - {name} if on else before | {name}) != before:
        write_atomically(data_folder() / _OFF_LIST, "\n".join(sorted(off)).encode(errors="replace"))


def active_mods() -> list[Path]:
    off = mods_off()
    return [path for path in installed_mods() if path.name not in off]


def _files_under(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise ContentError(Fault(str(error.filename), "", f"cannot be read: {error.strerror}"))

    files: list[Path] = []
    seen = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = _visible_sorted(folders)
        seen += len(names) + len(folders)
        if seen > _MAX_FILES:
            raise ContentError(Fault(str(folder), "", f"there are over {_MAX_FILES} files here; is this a mod?"))
        files += [Path(parent, name) for name in _visible_sorted(names) if _is_data(name)]
    return files


def _visible_sorted(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith(IGNORED_PREFIXES))


def _suffix(name: str) -> str:
    """Notepad adds `.txt` to a name without showing it."""
    return Path(name.lower().removesuffix(".txt")).suffix


def _is_data(name: str) -> bool:
    return _suffix(name) in (".toml", ".po", *CSV_SUFFIXES, *TILED_SUFFIXES)


def _read_file(path: Path) -> DataFile:
    if _suffix(path.name) in TILED_SUFFIXES:
        return DataFile(str(path), is_map=True)
    if _suffix(path.name) == ".po":
        return DataFile(str(path))
    try:
        return read_csv_file(path) if _suffix(path.name) in CSV_SUFFIXES else read_toml_file(path)
    except ContentError as error:
        return DataFile(str(path), faults=error.faults)
