"""Triggers that fire a script's captions and camera cues."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from game.grid.geometry import Square
from game.grid.tiles import Tile
from game.match.cues import Cue
from game.match.event_kinds import kinds_of
from game.match.scripts.names import NameIndex
from game.model import events
from game.model.components import Position
from game.model.events import REFEREE, Entry, Event, audience_of
from game.model.mission import Handled
from game.model.snapshots import Unit
from game.model.talents import TalentUsed

TURN_BEGINS = "phase"
"""The first event of each turn is of this kind."""


@dataclass(frozen=True, slots=True)
class CueTrigger:
    """A cue, and the event that fires it. A field that is None matches anything, and so does a cue with no square."""

    cue: Cue
    shows: str = TURN_BEGINS
    turn: int | None = None
    unit: int | None = None
    target: int | None = None
    hit: bool | None = None
    optional: bool = False

    def matches(self, event: Event, turn: int, squares: Mapping[int, Square]) -> bool:
        """`squares` are where the figures stand."""
        if self.shows not in _names_of(event) or self.turn not in (None, turn):
            return False
        doers, victims = _parties(event)
        if self.cue.square and self.shows != TURN_BEGINS:
            places = [*_squares_of(event), *(squares.get(id or 0) for id in (*doers, *victims))]
            if self.cue.square not in places:
                return False
        hit = getattr(event, "hit", None)
        return self.unit in (None, *doers) and self.target in (None, *victims) and self.hit in (None, hit)


def _names_of(event: Event) -> tuple[str, ...]:
    match event:
        case events.Notice(name) | Handled(name) | events.Noticed(state=str(name)) | TalentUsed(stage=name):
            return event.kind, name
    return kinds_of(event)


def _squares_of(event: Event) -> list[Square | None]:
    return [getattr(event, "square", None), *getattr(event, "squares", ()), *getattr(event, "path", ())[-1:]]


def _parties(event: Event) -> tuple[list[int | None], list[int | None]]:
    """Who did it, and to whom."""
    match event:
        case events.Declared(order):
            return [order.unit], []
        case events.Fell(victim, attacker):
            return [attacker], [victim]
        case Handled(_, unit, other) | events.Noticed(guard=unit, subject=other):
            return [unit], [other]
    doers = [getattr(event, key, None) for key in ("attacker", "subject", "vehicle", "guard")]
    return [*doers, *getattr(event, "figures", ())], [getattr(event, "target", None)]


class ScriptDirector:
    def __init__(self, claims: Iterable[CueTrigger], cast: NameIndex | None = None, sides: Sequence[int] = ()) -> None:
        """Only an event that all of `sides` learn fires a cue. With none, any event does."""
        self.waiting = list(claims)
        """Those whose event has not happened."""
        self.cues: list[Cue] = []
        self._cast = cast
        self._audience = sum(map(audience_of, sides)) or REFEREE
        self._read = 0
        self._turn = 0
        self._squares: dict[int, Square] = {}
        self._opened: Square | None = None

    @property
    def owed(self) -> list[CueTrigger]:
        """The captions that the script counts on, and that have not been shown."""
        return [claim for claim in self.waiting if claim.cue.text and not claim.optional]

    def follow(self, journal: Sequence[Entry]) -> None:
        for position in range(self._read, len(journal) if self.waiting else 0):
            audience, event = journal[position]
            if audience & self._audience != self._audience:
                continue
            shown = [event, *self._note(event)]
            now = self._turn, self._squares
            if met := [claim for claim in self.waiting if any(claim.matches(each, *now) for each in shown)]:
                self.waiting = [claim for claim in self.waiting if claim not in met]
                self.cues += [replace(claim.cue, position=position) for claim in met]
        self._read = len(journal)

    def _note(self, event: Event) -> list[Event]:
        """Keeps track of an event, and gives the deeds that it implies: a walker opens a door with no notice."""
        match event:
            case events.PhaseBegan(turn):
                self._turn = turn
            case events.Sighted(Unit() as unit):
                self._squares[unit.id] = unit.square
                if self._cast and self._cast.expected:
                    self.waiting = [_recast(claim, self._cast, unit) for claim in self.waiting]
            case events.TileChanged(square, Tile.OPEN_DOOR):
                self._opened = square
            case events.Changed(id, Position(square=square)):
                self._squares[id] = square
                opened, self._opened = self._opened, None
                return [events.Notice("door", id, square=square)] if square == opened else []
        return []


def _recast(claim: CueTrigger, cast: NameIndex, arrived: Unit) -> CueTrigger:
    """The claim, with the real id of a unit that has just arrived in place of its stand-in's."""
    unit, target, seen = (id and cast.real_id(id, [arrived]) for id in (claim.unit, claim.target, claim.cue.unit))
    return replace(claim, unit=unit, target=target, cue=replace(claim.cue, unit=seen))
