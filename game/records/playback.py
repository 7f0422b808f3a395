"""Replay playback: seeks through a record by applying its events to views. No rule is run."""

from bisect import bisect_left
from dataclasses import replace

from game.model.events import Event, PhaseBegan, audience_of
from game.model.view import View
from game.records.record import Record, is_pause, own_seats

_STRIDE = 256
"""Entries between the views that are kept, which bounds the work of any jump."""


class Playback:
    """A position counts the entries played so far, from `start` (all forces placed) to `end`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.end = len(record.journal)
        self.turns: dict[int, int] = {}
        """The position just before each turn's first event."""
        for position, (_, event) in enumerate(record.journal):
            if isinstance(event, PhaseBegan):
                self.turns.setdefault(event.turn, position)
        self.start = min(self.turns.values(), default=self.end)
        self._kept: dict[int | None, list[View]] = {}

    def view(self, position: int, side: int | None = None) -> View:
        """What a side knew at a position, as a copy that the caller may fold further. None has no fog."""
        position = max(0, min(position, self.end))
        journal = self.record.journal
        kept = self._kept.get(side) or self._kept.setdefault(side, [self.record.blank_view(side)])
        index = position // _STRIDE
        while len(kept) <= index:
            kept.append(kept[-1].copy().fold(journal[(len(kept) - 1) * _STRIDE : len(kept) * _STRIDE]))
        return kept[index].copy().fold(journal[index * _STRIDE : position])

    def events(self, start: int, end: int, side: int | None = None) -> list[Event]:
        """What a side learnt between two positions."""
        bit = audience_of(side)
        return [event for audience, event in self.record.journal[max(start, 0) : max(end, 0)] if audience & bit]

    def next_turn(self, position: int) -> int:
        """Where the following turn begins, or the end."""
        return next((start for start in self.turns.values() if start > position), self.end)

    def previous_turn(self, position: int) -> int:
        """The nearest start of a turn before this position, or the start."""
        starts = list(self.turns.values())
        index = bisect_left(starts, position)
        return starts[index - 1] if index else self.start

    def from_here(self, position: int) -> Record:
        """A record to play on from with `Match.resume`: the battle at its last prompt up to this position."""
        # Whoever has watched a replay knows where the enemy stands, so there is no going back to deployment.
        opening = next((at + 1 for at in range(self.start, self.end) if is_pause(self.record.journal[at])), self.end)
        past = self.record.until(max(opening, min(position, self.end - 1)))
        together = len(past.journal) if past.session.watch_together else 0
        session = past.session.for_new_battle().changed(watched_together=together, assisted=past.session.assisted)
        return replace(past, seats=tuple(own_seats(past.seats, past.session)), session=session)
