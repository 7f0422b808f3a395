"""Saved games in the player's data folder: an autosave for each battle, and named saves."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from game.content.errors import ContentError
from game.content.io.files import retry_while_held
from game.content.io.locks import taking_turns
from game.content.io.names import quoted
from game.content.io.paths import data_folder
from game.model.events import Prompted
from game.records.reading import load_record, peek_label, read_answers, read_label
from game.records.record import Record
from game.records.schema import MAX_LABEL_LENGTH, SaveLabel
from game.records.writing import RecordWriter, SaveError, save_encoded, save_record

AUTOSAVES_KEPT = 5
"""The latest so many are kept even if nobody gave an order in them."""
BOT_FAILURE = "bot failure"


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
            for file in (self.path, self.picture):
                retry_while_held(partial(file.unlink, missing_ok=True))
        except OSError as error:
            raise SaveError(f"Could not delete {self.path}: {error.strerror}.") from None


def saves_folder() -> Path:
    return data_folder() / "saves"


def list_saves() -> tuple[list[Save], list[str]]:
    """The saves, newest first, and a notice for each file that is broken."""
    saves, notices = [], []
    for path in _newest_first("*.json"):
        try:
            saves.append(Save(path, peek_label(path), datetime.fromtimestamp(path.stat().st_mtime)))
        except (ContentError, OSError) as error:
            notices.append(f"Skipped a broken save: {str(error).splitlines()[0]}")
    return saves, notices


def latest_save() -> Save | None:
    """What Continue opens: the newest save whose battle is not over. A failed bot's record is nobody's game."""
    for path in _newest_first("*.json"):
        with suppress(ContentError, OSError):
            if not path.name.startswith(f"kept-{file_stem(BOT_FAILURE)}-") and not peek_label(path).over:
                return Save(path, read_label(path), datetime.fromtimestamp(path.stat().st_mtime))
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


def autosave(record: Record, writer: RecordWriter | None = None, path: Path | None = None) -> Path:
    """Replace this battle's autosave, at `path` if it is known. Raises SaveError.

    A file that holds orders which this record lacks is left alone, and the record gets another.
    Old autosaves are dropped only if nobody gave an order in them.
    """
    slots = (_path("auto", record.scenario.field.name, f"{_identity(record)}{slot}") for slot in count())
    try:
        lock = taking_turns(saves_folder())
    except OSError:
        raise SaveError("Could not save: another window is saving. Any earlier save is unchanged.") from None
    with lock:
        path = next(slot for slot in chain([path] if path else [], slots) if _can_replace(slot, record, writer))
        save_encoded((writer or RecordWriter()).encode(record), path)
        if writer:
            writer.last_autosave = _stamp(path)
        others = [other for other in _newest_first("auto-*.json") if other != path]
        for old in others[AUTOSAVES_KEPT - 1 :]:
            if _is_unplayed(old, _stamp(old)):
                with suppress(OSError):
                    old.unlink()
                    old.with_suffix(".png").unlink(missing_ok=True)
    return path


@cache
def _is_unplayed(path: Path, stamp: object) -> bool:
    """Whether no person gave an order in it. One that cannot be read may be a newer game's, and counts as played."""
    try:
        if peek_label(path).turn > 1:
            return False
        record = load_record(path)
    except ContentError:
        return False
    asked = [event.prompt.side for _, event in record.journal if isinstance(event, Prompted)]
    return not record.session.drafted and not set(asked[: len(record.answers)]) & set(record.owners)


def _can_replace(path: Path, record: Record, writer: RecordWriter | None) -> bool:
    """Whether nothing would be lost. Another copy of the game, or an earlier try, may have played on differently."""
    if (stamp := _stamp(path)) is None or (writer and writer.last_autosave == stamp):
        return True
    try:
        saved = read_answers(path)
    except ContentError:
        return False
    return saved == record.answers[: len(saved)]


def _stamp(path: Path) -> tuple[object, ...] | None:
    """Changes whenever the file is replaced; None if there is no such file."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return path, facts.st_ino, facts.st_mtime_ns, facts.st_size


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
