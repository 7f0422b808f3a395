"""Record: a stored battle, with its scenario, players, orders and events."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.model.events import Checkpoint, Ended, Entry, Outcome, PhaseBegan, Prompted
from game.model.orders import Order
from game.model.view import View
from game.records.session import Session

Submission = tuple[Order, ...]
CUSTOM_BOT = "custom"
"""What a record calls a player's own bot. It never holds the file's name, so that it can never run one."""


@dataclass(frozen=True, slots=True)
class Seat:
    """Who plays a side: a person, or the bot of that name."""

    name: str
    bot: str | None = None


def owners_of(seats: Sequence[Seat], session: Session) -> list[int]:
    """The sides that belong to people, whether or not a bot is standing in."""
    return [side for side, seat in enumerate(seats) if not seat.bot or side in session.lent]


def own_seats(seats: Sequence[Seat], session: Session) -> list[Seat]:
    """The seats with their people back in those that were lent to bots."""
    return [Seat(seat.name) if side in session.lent else seat for side, seat in enumerate(seats)]


class Segment(NamedTuple):
    """A part of the journal that was played under one rules version. It runs to the start of the next."""

    rules_version: int
    start: int


@dataclass(frozen=True, slots=True)
class Record:
    scenario: Scenario
    rules: RulebookName
    seed: int
    seats: tuple[Seat, ...]
    journal: tuple[Entry, ...]
    """It opens with the starting state, and ends at a prompt or with the battle."""
    answers: tuple[Submission, ...]
    """The n-th answers the n-th `Checkpoint`."""
    segments: tuple[Segment, ...]
    watched: tuple[int, ...]
    """For each side, how many entries its player has been shown."""
    rules_version: int
    """That of the game which last wrote it."""
    session: Session = field(default_factory=Session)

    @property
    def owners(self) -> list[int]:
        return owners_of(self.seats, self.session)

    @property
    def secret(self) -> bool:
        """Whether a person may yet play on, so that nothing may show it without fog unasked."""
        return self.outcome is None and not set(self.owners) <= set(self.session.conceding)

    @property
    def outcome(self) -> Outcome | None:
        last = self.journal[-1].event
        return last.outcome if isinstance(last, Ended) else None

    @property
    def turn(self) -> int:
        return next((event.turn for _, event in reversed(self.journal) if isinstance(event, PhaseBegan)), 0)

    @property
    def deployed(self) -> bool:
        """Whether the battle began by asking for deployment."""
        return next((event.prompt.deploying for _, event in self.journal if isinstance(event, Prompted)), False)

    @property
    def segment_ranges(self) -> list[tuple[int, range]]:
        """Each segment's rules version, and its places in the journal."""
        ends = [segment.start for segment in self.segments[1:]] + [len(self.journal)]
        return [(version, range(start, end)) for (version, start), end in zip(self.segments, ends, strict=True)]

    def blank_view(self, side: int | None) -> View:
        """A side's view before the first event."""
        return View(self.scenario.field, self.scenario.catalogue, self.rules, side)

    def until(self, position: int) -> "Record":
        """The battle at the last prompt in its first `position` entries, or at its first prompt if there is none."""
        end = last_pause(self.journal, position)
        return replace(
            self,
            journal=self.journal[:end],
            answers=self.answers[: answers_within(self.journal, end)],
            segments=tuple(segment for segment in self.segments if segment.start < end),
            watched=tuple(min(seen, end) for seen in self.watched),
            session=self.session.changed(watched_together=min(self.session.watched_together, end)),
        )


def is_pause(entry: Entry) -> bool:
    """Whether a journal can stop just after this entry."""
    return isinstance(entry.event, Prompted | Ended)


def last_pause(journal: Sequence[Entry], position: int) -> int:
    """The longest length, up to `position`, at which a journal can stop; failing that, the shortest."""
    for end in range(min(position, len(journal)), 0, -1):
        if is_pause(journal[end - 1]):
            return end
    return next(end for end, entry in enumerate(journal, 1) if is_pause(entry))


def answers_within(journal: Sequence[Entry], end: int) -> int:
    """How many answers it took to play the first `end` entries, which stop at a pause."""
    asked = sum(type(event) is Checkpoint for _, event in journal[:end])
    return asked - 1 if end and isinstance(journal[end - 1].event, Prompted) else asked
