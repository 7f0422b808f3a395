"""Makes a pack: some maps, scripts, squads or mods, with all that they need beyond the stock game."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from game.content.checks.consistency import SECTIONS
from game.content.errors import ContentError, Fault
from game.content.io.file_kinds import file_kind
from game.content.io.files import read_bytes, read_text, read_toml
from game.content.io.names import canonical, file_stem, printable
from game.content.io.paths import MAPS
from game.content.library import Library, stock_catalogue, with_mod
from game.content.maps.loading import BLOCKS, find_map, is_block, load_map, map_name
from game.content.mods.archive import (
    MAX_ZIP_ENTRIES,
    Pack,
    is_carried,
    is_clutter,
    is_zip,
    read_zip,
    require_portable,
    unpacked,
)
from game.content.mods.data_files import RULE_TABLES
from game.content.mods.folders import Mod, active_mods, is_bundle, read_mod
from game.content.squads import squad_text
from game.editor.files import map_text
from game.editor.toml_edit import edited, look_up
from game.sharing.checking import file_faults, find_file, scripts_in
from game.sharing.contents import Part, parts_of, value_of


def read_pack(path: Path) -> Pack:
    """The data files of a zip or a folder, or one file. Raises ContentError."""
    if is_zip(path):
        return read_zip(path)
    if not os.path.isdir(path):
        name = f"demos/{path.name}" if file_kind(path) == "script" else path.name
        paths = {name if is_carried(name) else f"{name}.toml": path}
    else:
        paths = {}
        for count, inner in enumerate(path.rglob("*")):
            if count > MAX_ZIP_ENTRIES:
                cause = f"it is over the limit of {MAX_ZIP_ENTRIES} files and folders"
                raise ContentError(Fault(printable(str(path)), "", cause))
            if os.path.isfile(inner) and not is_clutter(name := inner.relative_to(path).as_posix()):
                paths[name] = inner
    kept = {name: inner for name, inner in sorted(paths.items()) if is_carried(name)}
    sizes = [(name, os.path.getsize(inner) if os.path.isfile(inner) else 0) for name, inner in kept.items()]
    require_portable(sizes, printable(str(path)))
    left_out = tuple(printable(name) for name in sorted(paths.keys() - kept.keys()))
    return Pack({name: read_bytes(inner) for name, inner in kept.items()}, left_out)


def make_pack(given: Sequence[Path], library: Library, output: Path) -> Pack:
    """`given` are files, or names of maps, demos or squads. It is tried on the stock game. Raises ContentError."""
    paths = list(dict.fromkeys(find_file(path, library) for path in given))
    squads = [path for path in paths if not os.path.lexists(path) and canonical(str(path)) in library.catalogue.squads]
    paths = [path for path in paths if path not in squads]
    mods = [path for path in paths if file_kind(path) == "mod"]
    packer = _Packer(with_mod(library, mod := read_mod(*mods)), library)
    if faults := [fault for path in paths for fault in file_faults(path, packer.library)]:
        raise ContentError(*faults)
    packer.add_mods(mods, mod)
    for path in paths:
        if path not in mods:
            (packer.add_map if file_kind(path) == "map" else packer.add_script)(path)
    packer.named |= {canonical(str(path)) for path in squads}
    packer.add_needs([Part("squads", canonical(str(path))) for path in squads], parts_of(mod))
    require_portable([(name, len(content)) for name, content in packer.files.items()], printable(str(output)))
    if faults := file_faults(unpacked(packer.files, output), Library(stock_catalogue())):
        raise ContentError(Fault(printable(str(output)), "", "it would not work on another computer"), *faults)
    return Pack(packer.files, tuple(packer.left_out))


class _Packer:
    def __init__(self, library: Library, loaded: Library) -> None:
        self.library = library
        self._asked_for = loaded.loaded_from[0] if loaded.loaded_from else ()
        self.files: dict[str, bytes] = {}
        self.left_out: list[str] = []
        self.named: set[str] = set()
        """Every word in what is packed. Those that name entries of the catalogue are needed."""
        self._maps: set[Path] = set()
        self._parts: set[Part] = set()

    def _add(self, name: str, content: bytes, source: Path) -> None:
        if self.files.setdefault(name, content) != content:
            raise ContentError(Fault(printable(str(source)), "", f"the pack already has another {printable(name)}"))

    def _add_new(self, stem: str, text: str) -> None:
        while f"{stem}.toml" in map(str.casefold, self.files):
            stem += "-more"
        self.files[f"{stem}.toml"] = text.encode()

    def add_mods(self, paths: Sequence[Path], mod: Mod) -> None:
        for path in paths:
            files, left_out = read_pack(path)
            self.left_out += left_out
            for name, content in files.items():
                self._add(name, content, path)
        self.named.update(canonical(word) for sheet in mod.sheets for word in _words(sheet.tables))
        self.named.update(canonical(word) for sheet in mod.sheets for word in _words(sheet.campaign))
        self.named.update(part.name for part in parts_of(mod))
        for path in mod.maps:
            self._note_map(path)
        for path in scripts_in(mod):
            self._add_map_of(path)

    def _note_map(self, path: Path) -> None:
        self._maps.add(path.resolve())
        self._parts.add(Part("maps", map_name(path)))
        self.named.update(_words(load_map(path, self.library).model_dump(exclude={"catalogue"})))

    def add_map(self, path: Path) -> None:
        if path.resolve() not in self._maps:
            self._note_map(path)
            # A block is known by its folder.
            setting = "" if canonical(parent := path.absolute().parent.name) == BLOCKS else f"{parent}/"
            folder = f"maps/{BLOCKS}/{setting}" if is_block(path) else ""
            self._add(f"{folder}{map_name(path)}.toml", map_text(path).encode(), path)

    def _add_map_of(self, script: Path) -> str:
        """Gives the name by which the script finds its map in the pack."""
        written = look_up(read_toml(script), ("map",))[1]
        path = find_map(beside if os.path.isfile(beside := script.parent / written) else written, self.library)
        (self._note_map if path.resolve().parent == MAPS.resolve() else self.add_map)(path)
        return map_name(path)

    def add_script(self, path: Path) -> None:
        text = edited(read_text(path), {("map",): self._add_map_of(path)})
        self._add(f"demos/{canonical(path.stem)}.toml", text.encode(), path)

    def add_needs(self, wanted: Sequence[Part], supplied: Sequence[Part]) -> None:
        """Entries are written out in full, so that they need nothing that they were `like`."""
        stock, gear, rules = Library(stock_catalogue()), dict[str, Any](), dict[str, Any]()
        for part in sorted(self._needed()):
            entry, usual = value_of(part, self.library), value_of(part, stock)
            if part in supplied or (entry == usual and part not in wanted):
                continue
            self._parts.add(part)
            if part.kind == "squads":
                self._add_new(f"{file_stem(part.name, 'squad')}-squad", squad_text(entry))
            elif part.kind == "rules":
                rules[part.name] = _changes(*(each.model_dump(mode="json") for each in (usual, entry)))
            else:
                table = entry.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
                # An empty `like` keeps it from inheriting from the stock entry of its name.
                gear.setdefault(part.kind, {})[part.name] = ({"like": ""} if usual else {}) | table
        for kind, tables in (("gear", gear), ("rules", rules)):
            if tables:
                self._add_new(kind, tomlkit.dumps({"kind": kind} | tables))
        self._add_translations()

    def _needed(self) -> set[Part]:
        """Rule tables and hazards act in every battle, though nothing names them."""
        catalogue = self.library.catalogue
        needed = {Part("rules", key) for key in RULE_TABLES}
        waiting = {Part(kind, name) for kind in (*SECTIONS, "squads") for name in getattr(catalogue, kind)}
        while found := {part for part in waiting if part.kind == "hazards" or part.name in self.named}:
            needed, waiting = needed | found, waiting - found
            self.named.update(word for part in found for word in _words(value_of(part, self.library).model_dump()))
        return needed

    def _add_translations(self) -> None:
        """Those of each mod that was asked for, or that something in the pack comes from."""
        for path in filter(is_bundle, (*active_mods(), *self._asked_for)):
            mod = read_mod(path)
            if path in self._asked_for or self._parts.intersection(parts_of(mod)):
                for file in mod.translations:
                    name, content = file.relative_to(mod.folders[0]).as_posix(), read_bytes(file)
                    taken = self.files.get(name, content) != content
                    self._add(f"{file_stem(path.stem, 'mod')}/{name}" if taken else name, content, file)


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _words(item)


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    changed = {key: value for key, value in new.items() if value != old.get(key) and value is not None}
    nested = {key for key in changed if isinstance(changed[key], dict) and isinstance(old.get(key), dict)}
    return {key: _changes(old[key], value) if key in nested else value for key, value in changed.items()}
