"""Finds and reads the data files of one mod."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.paths import CSV_SUFFIXES, TILED_SUFFIXES
from game.content.mods.data_files import DataFile, read_toml_file
from game.content.mods.spreadsheets import read_csv_file

_MAX_FILES = 5000
# Hidden files, editors' locks and what an archiver leaves behind.
_IGNORED_PREFIXES = (".", "~$", "__MACOSX")


@dataclass(frozen=True)
class Mod:
    sheets: tuple[DataFile, ...]
    maps: tuple[Path, ...] = ()


def read_mod(*paths: Path) -> Mod:
    """Reads these files and folders as one mod. A file that cannot be read gives a DataFile with its faults."""
    sheets: dict[Path, DataFile] = {}
    for path in paths:
        try:
            files = _files_under(path) if os.path.isdir(path) else [path]
            sheets |= {file: _read_file(file) for file in files}
        except ContentError as error:
            sheets[path] = DataFile(str(path), faults=error.faults)
    return Mod(tuple(sheets.values()), tuple(file for file, sheet in sheets.items() if sheet.is_map))


def require_mod(path: Path) -> Mod:
    """Reads a mod that the player has asked for, so that finding nothing in it is a fault."""
    mod = read_mod(path)
    empty = Fault(str(path), "", "there are no TOML, CSV or Tiled files here")
    return mod if mod.sheets else Mod((DataFile(str(path), faults=(empty,)),))


def list_mods(folder: Path) -> Iterator[Path]:
    """The folders and data files directly inside a folder, in order of name. Nothing if it cannot be listed."""
    try:
        names = _visible_sorted(os.listdir(folder))
    except OSError:
        return
    yield from (folder / name for name in names if _is_data(name) or os.path.isdir(folder / name))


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
    return sorted(name for name in names if not name.startswith(_IGNORED_PREFIXES))


def _suffix(name: str) -> str:
    """Notepad adds `.txt` to a name without showing it."""
    return Path(name.lower().removesuffix(".txt")).suffix


def _is_data(name: str) -> bool:
    return _suffix(name) in (".toml", *CSV_SUFFIXES, *TILED_SUFFIXES)


def _read_file(path: Path) -> DataFile:
    if _suffix(path.name) in TILED_SUFFIXES:
        return DataFile(str(path), is_map=True)
    try:
        return read_csv_file(path) if _suffix(path.name) in CSV_SUFFIXES else read_toml_file(path)
    except ContentError as error:
        return DataFile(str(path), faults=error.faults)
