"""Saved games in the player's data folder: an autosave for each recent battle, and named saves."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

from game.content.errors import ContentError
from game.content.io.names import quoted
from game.content.io.paths import data_folder
from game.records.reading import read_label
from game.records.record import Record
from game.records.schema import MAX_LABEL_LENGTH, SaveLabel
from game.records.writing import RecordWriter, SaveError, save_record

AUTOSAVES_KEPT = 5


class NameTaken(SaveError):
    """There is a save of this name. Ask, and then save again with `replace=True`."""


@dataclass(frozen=True, slots=True)
class Save:
    path: Path
    label: SaveLabel
    saved: datetime

    @property
    def automatic(self) -> bool:
        return self.path.name.startswith("auto-")

    @property
    def name(self) -> str:
        """As the player typed it; for an unnamed save, the map's title."""
        return self.label.name or self.label.map

    @property
    def picture(self) -> Path:
        """Where its picture belongs. The window draws it, so it may not exist."""
        return self.path.with_suffix(".png")

    def delete(self) -> None:
        """Raises SaveError."""
        try:
            self.path.unlink(missing_ok=True)
            self.picture.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"Could not delete {self.path}: {error.strerror}.") from None


def saves_folder() -> Path:
    return data_folder() / "saves"


def list_saves() -> tuple[list[Save], list[str]]:
    """The saves, newest first, and a notice for each file that is broken."""
    saves, notices = [], []
    for path in _newest_first("*.json"):
        try:
            saves.append(Save(path, read_label(path), datetime.fromtimestamp(path.stat().st_mtime)))
        except (ContentError, OSError) as error:
            notices.append(f"Skipped a broken save: {str(error).splitlines()[0]}")
    return saves, notices


def latest_save() -> Save | None:
    """What Continue opens: the newest save whose battle is not over."""
    for path in _newest_first("*.json"):
        with suppress(ContentError, OSError):
            if not (label := read_label(path)).over:
                return Save(path, label, datetime.fromtimestamp(path.stat().st_mtime))
    return None


def save_named(record: Record, name: str, replace: bool = False) -> Path:
    """Save under any text. Its picture belongs at `.with_suffix(".png")`. Raises NameTaken or SaveError."""
    # Half a surrogate pair, which a keyboard can send, cannot be written as UTF-8.
    name = name.strip().encode(errors="replace").decode()
    if not 0 < len(name) <= MAX_LABEL_LENGTH:
        raise SaveError(f"A save needs a name of 1 to {MAX_LABEL_LENGTH} characters.")
    path = _path("save", name, name)
    if not replace and _modified_time(path):
        raise NameTaken(f"There is already a save called {quoted(name)}.")
    save_record(record, path, name)
    return path


def autosave(record: Record, scribe: RecordWriter | None = None, path: Path | None = None) -> Path:
    """Replace this battle's autosave, at `path` if it is known, and drop the oldest others. Raises SaveError."""
    slots = (_path("auto", record.scenario.field.name, f"{_identity(record)}{slot}") for slot in count())
    path = path or next(slot for slot in slots if not _is_further_on(slot, record))
    save_record(record, path, scribe=scribe)
    others = [other for other in _newest_first("auto-*.json") if other != path]
    for old in others[AUTOSAVES_KEPT - 1 :]:
        with suppress(OSError):
            old.unlink()
            old.with_suffix(".png").unlink(missing_ok=True)
    return path


def _is_further_on(path: Path, record: Record) -> bool:
    """Whether the save is ahead of this record: playing again from an earlier turn must not overwrite it."""
    try:
        label = read_label(path)
    except ContentError:
        return False
    return label.turn > record.turn or (label.over and not record.outcome)


def keep_record(record: Record, reason: str) -> Path:
    """Saves a record after something went wrong, such as a `crash`. Raises SaveError."""
    path = _path("kept", reason, f"{_identity(record)}{len(record.journal)}")
    save_record(record, path, f"{record.scenario.field.title} ({reason})"[:MAX_LABEL_LENGTH])
    return path


def file_stem(words: str) -> str:
    """Any text as part of a file's name, on any disk."""
    return "-".join(re.findall("[a-z0-9]+", words.lower()))[:40] or "battle"


def _identity(record: Record) -> str:
    return repr((record.scenario.field.name, record.rules, record.seed, record.seats))


def _path(kind: str, words: str, identity: str) -> Path:
    """A save's path. The hash keeps apart similar names, even where the disk ignores case."""
    digest = sha256(identity.encode(errors="replace")).hexdigest()[:12]
    return saves_folder() / f"{kind}-{file_stem(words)}-{digest}.json"


def _newest_first(pattern: str) -> list[Path]:
    try:
        return sorted(saves_folder().glob(pattern), key=_modified_time, reverse=True)
    except OSError:
        return []


def _modified_time(path: Path) -> int:
    """In nanoseconds; 0 if there is no such file."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
