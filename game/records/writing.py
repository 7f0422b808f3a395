"""Record writing: JSON, with a line for each submission of orders and each event."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from game.content.io.files import backed_up, write_atomically
from game.content.io.names import printable
from game.content.schema.scenario import Scenario
from game.model.events import Checkpoint, Entry
from game.records.checkpoints import to_deltas
from game.records.reading import size_factor
from game.records.record import Record, Submission, answers_within
from game.records.schema import FORMAT_VERSION, MAX_RECORD_BYTES, RecordHeader, SaveLabel, has_too_many_values

T = TypeVar("T")
_adapter = cache(TypeAdapter)
"""Adapters are slow to build, so each is made once, when first needed."""


class SaveError(OSError):
    """A record was not written, and any older file is as it was. The message is fit to show to a player."""


def entry_adapter() -> TypeAdapter[Entry]:
    return _adapter(Entry)


class _EncodedList(Generic[T]):
    """The JSON of a growing list, with each item encoded once."""

    def __init__(self, adapter: TypeAdapter[T]) -> None:
        self._encode = adapter.serializer.to_json
        self._items: Sequence[T] = ()
        self._lines: list[bytes] = []

    def of(self, items: Sequence[T]) -> list[bytes]:
        same = min(len(items), len(self._items))
        if items[:same] != self._items[:same]:  # Something was undone.
            same = next(index for index in range(same) if items[index] != self._items[index])
        self._lines[same:] = map(self._encode, self._stored(items, same))
        self._items = items
        return self._lines

    def _stored(self, items: Sequence[T], start: int) -> Iterable[T]:
        return items[start:]


class _EncodedJournal(_EncodedList[Entry]):
    def _stored(self, items: Sequence[Entry], start: int) -> Iterable[Entry]:
        earlier = (items[index].event for index in reversed(range(start)))
        return to_deltas(items[start:], next((event for event in earlier if isinstance(event, Checkpoint)), None))


class RecordWriter:
    """Encodes one battle's record incrementally: each save encodes only what is new."""

    def __init__(self) -> None:
        self._entries = _EncodedJournal(entry_adapter())
        self._answers: _EncodedList[Submission] = _EncodedList(_adapter(Submission))
        self._scenario: tuple[Scenario, bytes] | None = None
        self.last_autosave: object = None
        """Identifies the file that this writer last autosaved, as it was then."""

    def prepare(self, journal: Sequence[Entry]) -> None:
        """Encode new entries ahead of a save, so that the save itself is short."""
        self._entries.of(tuple(journal))

    def encode(self, record: Record, name: str = "") -> bytes:
        if self._scenario is None or self._scenario[0] is not record.scenario:
            self._scenario = record.scenario, record.scenario.model_dump_json().encode()
        entries, answers = self._entries.of(record.journal), self._answers.of(record.answers)
        segments = []
        answered = 0
        for version, places in record.segment_ranges:
            whole = places.stop == len(entries)
            first, answered = answered, len(answers) if whole else answers_within(record.journal, places.stop)
            orders, events = b",\n".join(answers[first:answered]), b",\n".join(entries[places.start : places.stop])
            segments.append(b'{"rules_version":%d,\n"orders":[\n%b\n],\n"events":[\n%b\n]}' % (version, orders, events))
        heading = _header(record, name).model_dump_json().encode().removesuffix(b"}")
        return b'%b,\n"scenario":%b,\n"segments":[\n%b\n]}\n' % (heading, self._scenario[1], b",\n".join(segments))


def _header(record: Record, name: str) -> RecordHeader:
    label = SaveLabel(
        name=name,
        map=record.scenario.field.title,
        rules=record.rules,
        players=tuple(seat.name for seat in record.seats),
        turn=record.turn,
        over=record.outcome is not None,
    )
    return RecordHeader(
        kind="record",
        format_version=FORMAT_VERSION,
        rules_version=record.rules_version,
        label=label,
        rules=record.rules,
        seed=record.seed,
        seats=record.seats,
        watched=record.watched,
        session=record.session,
    )


def save_record(record: Record, path: Path | str, name: str = "") -> None:
    """Write a record all at once. Raises SaveError."""
    save_encoded(RecordWriter().encode(record, name), path)


def save_encoded(data: bytes, path: Path | str, backup: bool = False) -> None:
    """With `backup`, it keeps a copy of another record that has the name. Raises SaveError."""
    # A file that could not be opened again must not replace one that can.
    cause = "the battle is too long for one record"
    factor = size_factor(data)
    if len(data) <= factor * MAX_RECORD_BYTES and not has_too_many_values(data, factor):
        try:
            with backed_up(Path(path)) if backup else nullcontext():
                return write_atomically(Path(path), data)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
    raise SaveError(f"Could not save {printable(str(path))}: {cause}. Any earlier save is unchanged.")
