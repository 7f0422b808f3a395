"""Statistics of one finished battle."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from operator import ne
from typing import NamedTuple

from game.grid.geometry import Square
from game.match.event_kinds import kinds_of
from game.model import events
from game.model.components import Chassis
from game.model.events import REFEREE, Entry, Outcome
from game.model.snapshots import Unit, Vehicle
from game.records import Record, battle_report
from game.records.writing import entry_adapter


class Luck(NamedTuple):
    """How far a side's dice beat their means."""

    damage: float
    """Points dealt, less points suffered."""
    initiative: float
    """Turns in which it went first."""


def luck_of(record: Record) -> tuple[Luck, ...]:
    return tuple(
        Luck(side.luck - side.suffered + side.expected_suffered, side.initiatives - side.expected_initiatives)
        for side in battle_report(record).sides
    )


@dataclass(frozen=True, slots=True)
class BattleResult:
    index: int
    seed: int
    entrants: tuple[int, ...]
    """For each side, the place of its bot in the list of bots."""
    outcome: Outcome
    turns: int
    events: Counter[str]
    damage_by_weapon: Counter[str]
    damage: tuple[int, ...]
    """Dealt by each side, after armour."""
    friendly_fire: tuple[int, ...]
    """The part of `damage` that fell on the side itself."""
    falls: tuple[Square, ...]
    digest: str
    luck: tuple[Luck, ...] = ()
    """By side."""

    @property
    def winner(self) -> int | None:
        """The place of the winning bot in the list of bots."""
        return None if self.outcome.winner is None else self.entrants[self.outcome.winner]


def digest_of(journal: Sequence[Entry]) -> str:
    """A hash of the events as a record stores them, and so the same in any process."""
    return sha256(b"[%b]" % b",".join(map(entry_adapter().serializer.to_json, journal))).hexdigest()


def summarise_battle(
    journal: Sequence[Entry],
    index: int,
    seed: int,
    entrants: tuple[int, ...],
    hostile: Callable[[int, int | None], bool] = ne,
) -> BattleResult:
    """`hostile` is the battle's test of two sides. Raises ValueError unless the journal is of a finished battle."""
    if not isinstance(ended := journal[-1].event, events.Ended):
        raise ValueError("the battle is not over")
    told = [event for audience, event in journal if audience & REFEREE]
    turns = 0
    sides: dict[int | None, int | None] = {}
    falls: dict[int, Square] = {}
    by_weapon: Counter[str] = Counter()
    damage, friendly = [0] * len(entrants), [0] * len(entrants)
    for event in told:
        match event:
            case events.Changed(id, part):
                if isinstance(part, Chassis):
                    sides[id] = part.side
            case events.Sighted(Unit() | Vehicle() as figure):
                sides[figure.id] = figure.side
            case events.PhaseBegan():
                turns = event.turn
            case events.Fell() if event.fate != "escaped":
                falls.setdefault(event.unit, event.square)
            case events.Harmed(target, attacker, source, cause, taken=taken) if taken:
                by_weapon[source or cause] += taken
                if (side := sides.get(attacker)) is not None:
                    damage[side] += taken
                    friendly[side] += 0 if hostile(side, sides.get(target)) else taken
    return BattleResult(
        index=index,
        seed=seed,
        entrants=entrants,
        outcome=ended.outcome,
        turns=turns,
        events=Counter(kind for event in told for kind in kinds_of(event)),
        damage_by_weapon=by_weapon,
        damage=tuple(damage),
        friendly_fire=tuple(friendly),
        falls=tuple(falls.values()),
        digest=digest_of(journal),
    )
