"""A match's autosave: when it is due, and where it goes."""

from collections.abc import Sequence
from pathlib import Path

from game.model.events import Entry
from game.records import Record, RecordWriter, autosave

_ENCODE_BATCH = 500


class Autosave:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.writer: RecordWriter | None = None
        """There is one only while the match saves itself."""
        self._encoded = 0
        self._saved_turn: int | None = None

    def prepare(self, journal: Sequence[Entry]) -> None:
        """Encodes a growing journal in batches, so that the save itself is quick."""
        if self.writer and len(journal) > self._encoded + _ENCODE_BATCH:
            self._encoded = len(journal)
            self.writer.prepare(journal)

    def due(self, turn: int) -> bool:
        """Whether to save, now that a person is asked in this turn."""
        return turn != self._saved_turn

    def save(self, record: Record, turn: int) -> Path:
        """Raises SaveError."""
        self._saved_turn = turn
        self.path = self._store(record)
        return self.path

    def _store(self, record: Record) -> Path:
        return autosave(record, self.writer, self.path)
