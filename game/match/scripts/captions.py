"""Triggers that fire a script's captions and camera cues."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from game.match.battle_result import kinds_of
from game.match.cues import Cue
from game.model.events import REFEREE, Declared, Entry, Event, Fell, Notice, PhaseBegan

TURN_BEGINS = "phase"
"""The first event of each turn is of this kind."""


@dataclass(frozen=True, slots=True)
class CueTrigger:
    """A cue, and the event that fires it. A field that is None matches anything."""

    cue: Cue
    shows: str = TURN_BEGINS
    turn: int | None = None
    unit: int | None = None
    target: int | None = None
    hit: bool | None = None

    def matches(self, event: Event, turn: int) -> bool:
        kinds = (event.kind, event.name) if isinstance(event, Notice) else kinds_of(event)
        if self.shows not in kinds or self.turn not in (None, turn):
            return False
        doers = [getattr(event, key, None) for key in ("attacker", "subject", "vehicle")]
        doers += [event.order.unit] if isinstance(event, Declared) else []
        victim = event.unit if isinstance(event, Fell) else getattr(event, "target", None)
        hit = getattr(event, "hit", None)
        return self.unit in (None, *doers) and self.target in (None, victim) and self.hit in (None, hit)


class ScriptDirector:
    def __init__(self, claims: Iterable[CueTrigger]) -> None:
        self.waiting = list(claims)
        """Those whose event has not happened."""
        self.cues: list[Cue] = []
        self._read = 0
        self._turn = 0

    def follow(self, journal: Sequence[Entry]) -> None:
        for position in range(self._read, len(journal) if self.waiting else 0):
            audience, event = journal[position]
            if not audience & REFEREE:
                continue
            if isinstance(event, PhaseBegan):
                self._turn = event.turn
            if met := [claim for claim in self.waiting if claim.matches(event, self._turn)]:
                self.waiting = [claim for claim in self.waiting if claim not in met]
                self.cues += [replace(claim.cue, position=position) for claim in met]
        self._read = len(journal)
