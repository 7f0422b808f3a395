"""Finds and reads the data files of one mod."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.mods.data_files import Sheet, read_toml_sheet
from game.content.mods.spreadsheets import read_csv_sheet

_SPREADSHEETS = (".csv", ".tsv")
_TILED_MAPS = (".tmx", ".tmj")
_MOST_FILES = 5000
# Hidden files, editors' locks and what an archiver leaves behind.
_LITTER = (".", "~$", "__MACOSX")


@dataclass(frozen=True)
class Mod:
    sheets: tuple[Sheet, ...]
    maps: tuple[Path, ...] = ()


def read_mod(*paths: Path) -> Mod:
    """The files, and all that lies under the folders. A file that cannot be read gives a sheet with its faults."""
    sheets: dict[Path, Sheet] = {}
    for path in paths:
        try:
            files = _files_under(path) if os.path.isdir(path) else [path]
            sheets |= {file: _sheet(file) for file in files}
        except ContentError as error:
            sheets[path] = Sheet(str(path), faults=error.faults)
    return Mod(tuple(sheets.values()), tuple(file for file, sheet in sheets.items() if sheet.is_map))


def named_mod(path: Path) -> Mod:
    """A mod that the player has asked for, so that finding nothing in it is a fault."""
    mod = read_mod(path)
    empty = Fault(str(path), "", "there are no TOML, CSV or Tiled files here")
    return mod if mod.sheets else Mod((Sheet(str(path), faults=(empty,)),))


def mods_in(folder: Path) -> Iterator[Path]:
    """The folders and data files directly inside a folder, in order of name. Nothing if it cannot be listed."""
    try:
        names = _tidy(os.listdir(folder))
    except OSError:
        return
    yield from (folder / name for name in names if _is_data(name) or os.path.isdir(folder / name))


def _files_under(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise ContentError(Fault(str(error.filename), "", f"cannot be read: {error.strerror}"))

    files: list[Path] = []
    seen = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = _tidy(folders)
        seen += len(names) + len(folders)
        if seen > _MOST_FILES:
            raise ContentError(Fault(str(folder), "", f"there are over {_MOST_FILES} files here; is this a mod?"))
        files += [Path(parent, name) for name in _tidy(names) if _is_data(name)]
    return files


def _tidy(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith(_LITTER))


def _suffix(name: str) -> str:
    """Notepad adds `.txt` to a name without showing it."""
    return Path(name.lower().removesuffix(".txt")).suffix


def _is_data(name: str) -> bool:
    return _suffix(name) in (".toml", *_SPREADSHEETS, *_TILED_MAPS)


def _sheet(path: Path) -> Sheet:
    if _suffix(path.name) in _TILED_MAPS:
        return Sheet(str(path), is_map=True)
    try:
        return read_csv_sheet(path) if _suffix(path.name) in _SPREADSHEETS else read_toml_sheet(path)
    except ContentError as error:
        return Sheet(str(path), faults=error.faults)
