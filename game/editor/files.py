"""The editor's files: what a map is opened from, where it is saved, and the draft that guards unsaved work."""

import os
import shutil
import stat
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from uuid import uuid4

import tomlrt

from game.content.errors import ContentError, Fault
from game.content.io.files import keep_backup, parse_toml, read_bytes, read_text, unused_path, write_atomically
from game.content.io.locks import InUse, Lock
from game.content.io.names import file_stem
from game.content.io.paths import ASSETS, MAPS, TILED_SUFFIXES, data_folder
from game.content.io.validation import validate_json
from game.content.library import Library, reload_library
from game.content.maps.loading import map_name, map_paths, shipped_map_names
from game.content.mods.archive import is_unpacked
from game.content.vocabulary import Definition
from game.editor.document import MapDocument
from game.editor.toml_edit import edited, look_up
from game.language import tr
from game.language.names import title_of


class Draft(Definition):
    name: str
    path: str
    """Empty until the map has a file of its own."""
    text: str
    saved: str

    @property
    def changed(self) -> bool:
        """Raises ContentError. Some stored drafts differ from their file only in the order of its tables."""
        return parse_toml(self.text, self.name) != parse_toml(self.saved, self.name)

    @property
    def title(self) -> str:
        """Raises ContentError."""
        name = look_up(parse_toml(self.text, self.name), ("name",))[1]
        return (name.strip() if isinstance(name, str) else "") or title_of(self.name)


class MapFile:
    """A document and its file. A shipped, zipped or Tiled map has none until it is saved, as a copy."""

    def __init__(self, text: str, name: str, path: Path | None = None, saved: str | None = None) -> None:
        self.document = MapDocument(text, str(path or name))
        self.name, self.path = name, path
        self.notice = ""
        """What the player must be told about how it was opened."""
        self._saved = self.document.text if saved is None else saved
        self._draft: Path | None = None
        self._lock: Lock | None = None
        """On the file or, while there is none, on the draft."""

    @classmethod
    def open(cls, path: Path) -> "MapFile":
        """Raises ContentError. Unsaved work on that file is taken up again, unless the file has changed since."""
        real, name = path.resolve(), map_name(path)
        if not real.exists() and _draft_of(real).is_file():
            return cls.recover(_draft_of(real))
        text = read_text(path)
        if _is_tiled(path, text):
            return cls(_tiled_as_toml(path), name)
        if real.is_relative_to(MAPS.resolve()) or is_unpacked(real):
            return cls(text, name)
        try:
            lock = Lock(real)
        except InUse:
            return cls._second_copy(text, name)
        file = cls(text, name, real)
        if (draft := _draft_of(real)).is_file():
            try:
                file = file._with_draft(draft)
            except OSError as error:
                raise ContentError(Fault(str(draft), "", f"cannot be set aside: {error.strerror}")) from None
        file._lock = lock
        return file

    def _with_draft(self, draft: Path) -> "MapFile":
        try:
            kept = read_draft(draft)
            work = MapFile(kept.text, self.name, self.path, self._saved)
            changed = kept.changed
        except ContentError:
            self.notice = tr("Unsaved work on this map cannot be read. It is kept as {file}.", file=keep_backup(draft))
        else:
            if kept.saved == self._saved and changed:
                work._draft = draft
                return work
            if changed and kept.text != self._saved:
                MapFile(kept.text, kept.name, None, kept.saved).keep_draft()
                self.notice = tr("This file is newer than your unsaved work on it, which is kept in the editor's list.")
        draft.unlink()
        return self

    @classmethod
    def recover(cls, draft: Path) -> "MapFile":
        """Raises ContentError. Work on a file that has changed since goes on as a copy."""
        kept = read_draft(draft)
        path = Path(kept.path) if kept.path else None
        file = cls(kept.text, kept.name, path, kept.saved)
        try:
            file._lock = Lock(path or draft)
        except InUse:
            return cls._second_copy(kept.text, kept.name)
        file._draft = draft
        if file._changed_on_disk():
            file.notice = tr("{file} is newer than this work, so Save will write a new map.", file=path)
            file.path = None
            # Under the file's draft name, this work would be taken for the file's own.
            with suppress(OSError):
                file._draft = None
                file.keep_draft()
                draft.unlink()
        return file

    @classmethod
    def _second_copy(cls, text: str, name: str) -> "MapFile":
        file = cls(text, name)
        file.notice = tr("This map is open in another Enfilade window. This is a copy: Save will write a new map.")
        return file

    def close(self) -> None:
        """Lets another window have the map."""
        self._hold(None)

    def _hold(self, lock: Lock | None) -> None:
        if self._lock:
            self._lock.release()
        self._lock = lock

    @property
    def unsaved(self) -> bool:
        return self.document.text != self._saved

    def save(self, library: Library) -> Path | None:
        """Raises OSError or InUse. If another program had changed the file, gives the backup that was made of that.

        A read-only file is left alone, and the map is saved as a copy.
        """
        path = self.path if self.path and not _read_only(self.path) else self._new_path(library)
        text, lock = self.document.text, Lock(path)
        backup = keep_backup(path) if path == self.path and self._changed_on_disk() else None
        write_atomically(path, text.encode())
        self._hold(lock)
        self.path, self._saved, self.name = path, text, map_name(path)
        self.keep_draft()
        return backup

    def keep_draft(self) -> None:
        """Writes the unsaved work aside, or removes the draft if there is none. Raises OSError."""
        if self.unsaved:
            self._draft = self._draft or (_draft_of(self.path) if self.path else self._new_draft())
            draft = Draft(name=self.name, path=str(self.path or ""), text=self.document.text, saved=self._saved)
            write_atomically(self._draft, draft.model_dump_json().encode())
        elif self._draft:
            self._draft.unlink(missing_ok=True)
            self._draft = None

    def _new_draft(self) -> Path:
        draft = _drafts() / f"{uuid4().hex}.json"
        self._hold(Lock(draft))
        return draft

    def follow_disk(self) -> bool:
        """Takes up what another program has saved, unless there is unsaved work here. True if it did."""
        if self.unsaved or (text := self._on_disk()) in (None, self._saved) or text is None:
            return False
        self.document.reload(text)
        self._saved = text
        return True

    def _changed_on_disk(self) -> bool:
        """True also of a file that can no longer be read."""
        there = self.path is not None and os.path.exists(self.path)
        return there and self._on_disk() not in (self._saved, self.document.text)

    def _on_disk(self) -> str | None:
        with suppress(ContentError):
            return read_text(self.path) if self.path else None
        return None

    def _new_path(self, library: Library) -> Path:
        title = self.document.get(("name",))
        stem = file_stem(title if isinstance(title, str) and title.strip() else self.name, "map")
        taken = {*map_paths(reload_library(library)), *shipped_map_names()}
        copies = (f"{stem}-copy-{number}" if number > 1 else f"{stem}-copy" for number in count(1))
        name = next(name for name in chain([stem], copies) if name not in taken)
        return unused_path(data_folder() / "maps", name, ".toml")


def _read_only(path: Path) -> bool:
    """Replacing a file asks only its folder's leave, and `access` lets an administrator through."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR)


def _drafts() -> Path:
    return data_folder() / "editor-drafts"


def _draft_of(path: Path) -> Path:
    return _drafts() / f"{sha256(bytes(path)).hexdigest()[:16]}.json"


def list_drafts() -> list[Path]:
    return sorted(_drafts().glob("*.json"))


def read_draft(path: Path) -> Draft:
    return validate_json(Draft, read_bytes(path), str(path))


def discard_draft(path: Path) -> None:
    """Raises OSError, or ContentError if another window is working on it."""
    with Lock(Path(read_draft(path).path or path)):
        path.unlink(missing_ok=True)


def _is_tiled(path: Path, text: str) -> bool:
    return path.suffix.lower() in TILED_SUFFIXES or text.lstrip().startswith(("<", "{"))


def map_text(path: Path) -> str:
    """Any map as one TOML file, which needs no tileset. Raises ContentError."""
    text = read_text(path)
    return _tiled_as_toml(path) if _is_tiled(path, text) else text


def _tiled_as_toml(path: Path) -> str:
    from game.content.maps.tiled import read_tiled

    tiled = read_tiled(path)
    if tiled.faults:
        raise ContentError(*tiled.faults)
    grid = f"grid = '''\n{tiled.data['grid']}\n'''\n"
    tables = tomlrt.loads(edited(grid, {(key,): value for key, value in tiled.data.items() if key != "grid"}))
    for value in tables.values():
        if isinstance(value, tomlrt.Array):
            value.multiline = True
    return tomlrt.dumps(tables)


def export_tiled() -> Path:
    """Copies the Tiled template and tileset into a new folder of the data folder. Raises OSError."""
    return Path(
        shutil.copytree(ASSETS / "tiled", unused_path(data_folder(), "tiled", ""), copy_function=shutil.copyfile)
    )
