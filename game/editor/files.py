"""The editor's files: what a map is opened from, where it is saved, and the draft that guards unsaved work."""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import tomlkit

from game.content.errors import ContentError
from game.content.io.files import keep_backup, read_bytes, read_text, unused_path, write_atomically
from game.content.io.names import canonical
from game.content.io.paths import ASSETS, MAPS, TILED_SUFFIXES, data_folder
from game.content.io.validation import validate_json
from game.content.library import Library
from game.content.maps.loading import map_paths
from game.content.vocabulary import Definition
from game.editor.document import MapDocument, inline


class Draft(Definition):
    name: str
    path: str
    """Empty until the map has a file of its own."""
    text: str
    saved: str


class MapFile:
    """A document and its file. A shipped or Tiled map has none until it is saved, as a copy."""

    def __init__(self, text: str, name: str, path: Path | None = None, saved: str | None = None) -> None:
        self.document = MapDocument(text, str(path or name))
        self.name, self.path = name, path
        self._saved = text if saved is None else saved
        self._draft: Path | None = None

    @classmethod
    def open(cls, path: Path) -> "MapFile":
        """Raises ContentError. Unsaved work on that file is taken up again."""
        if (draft := _draft_of(path.resolve())).is_file():
            with suppress(ContentError):
                return cls.recover(draft)
        text, name = read_text(path), canonical(path.stem)
        if path.suffix.lower() in TILED_SUFFIXES or text.lstrip().startswith(("<", "{")):
            return cls(_tiled_as_toml(path), name)
        return cls(text, name, None if path.resolve().is_relative_to(MAPS.resolve()) else path.resolve())

    @classmethod
    def recover(cls, draft: Path) -> "MapFile":
        kept = read_draft(draft)
        file = cls(kept.text, kept.name, Path(kept.path) if kept.path else None, kept.saved)
        file._draft = draft
        return file

    @property
    def unsaved(self) -> bool:
        return self.document.text != self._saved

    def save(self, library: Library) -> Path | None:
        """Raises OSError. If another program had changed the file, gives the backup that was made of that."""
        path, text = self.path or self._new_path(library), self.document.text
        backup = keep_backup(path) if self.path and self._on_disk() not in (None, self._saved, text) else None
        write_atomically(path, text.encode())
        self.path, self._saved, self.name = path, text, canonical(path.stem)
        self.keep_draft()
        return backup

    def keep_draft(self) -> None:
        """Writes the unsaved work aside, or removes the draft if there is none. Raises OSError."""
        if self.unsaved:
            self._draft = self._draft or (
                _draft_of(self.path) if self.path else unused_path(_drafts(), self.name, ".json")
            )
            draft = Draft(name=self.name, path=str(self.path or ""), text=self.document.text, saved=self._saved)
            write_atomically(self._draft, draft.model_dump_json().encode())
        elif self._draft:
            self._draft.unlink(missing_ok=True)
            self._draft = None

    def follow_disk(self) -> bool:
        """Takes up what another program has saved, unless there is unsaved work here. True if it did."""
        if self.unsaved or (text := self._on_disk()) in (None, self._saved) or text is None:
            return False
        self.document.reload(text)
        self._saved = text
        return True

    def _on_disk(self) -> str | None:
        with suppress(ContentError):
            return read_text(self.path) if self.path else None
        return None

    def _new_path(self, library: Library) -> Path:
        title = self.document.get(("name",))
        name = (canonical(title)[:60] if isinstance(title, str) else "") or self.name
        name = "".join(letter for letter in name if letter.isalnum() or letter == "-").strip("-") or "map"
        return unused_path(data_folder() / "maps", f"{name}-copy" if name in map_paths(library) else name, ".toml")


def _drafts() -> Path:
    return data_folder() / "editor-drafts"


def _draft_of(path: Path) -> Path:
    return _drafts() / f"{sha256(bytes(path)).hexdigest()[:16]}.json"


def list_drafts() -> list[Path]:
    return sorted(_drafts().glob("*.json"))


def read_draft(path: Path) -> Draft:
    return validate_json(Draft, read_bytes(path), str(path))


def _tiled_as_toml(path: Path) -> str:
    from game.content.maps.tiled import read_tiled

    tiled, tables = read_tiled(path), tomlkit.document()
    if tiled.faults:
        raise ContentError(*tiled.faults)
    for key, value in tiled.data.items():
        if isinstance(value, list):
            tables[key] = inline(value).multiline(True)
        else:
            tables[key] = (
                tomlkit.string(f"\n{value}\n", literal=True, multiline=True) if key == "grid" else inline(value)
            )
    return tables.as_string()


def export_tiled() -> Path:
    """Copies the Tiled template and tileset into a new folder of the data folder. Raises OSError."""
    return Path(
        shutil.copytree(ASSETS / "tiled", unused_path(data_folder(), "tiled", ""), copy_function=shutil.copyfile)
    )
