"""What one side knows, built from that side's events and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue
from game.content.schema.scenario import Battlefield
from game.grid.geometry import Direction, Square
from game.grid.geometry import bearing as bearing_to
from game.model import events
from game.model.copying import setter
from game.model.events import Declared, Entry, Event, Group, Outcome, Phase, audience_of
from game.model.mission import GoalScored, MissionEvent
from game.model.orders import Prompt
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState


@dataclass(frozen=True, slots=True)
class Ghost:
    """A unit or vehicle as it was when last seen."""

    figure: Figure
    turn: int


@dataclass(frozen=True, slots=True)
class Gunfire:
    """A shot from an unseen enemy: where it arrived, and the way to the shooter."""

    square: Square
    towards: Direction
    turn: int


class View(BattleState):
    """`side` None is the referee's view, which has no fog."""

    def __init__(self, battlefield: Battlefield, catalogue: Catalogue, rules: RulebookName, side: int | None) -> None:
        super().__init__(battlefield, catalogue, rules)
        self.side = side
        self.phase: Phase = "initiative"
        self.initiative: tuple[Group, ...] = ()
        self.declared: dict[int, Declared] = {}
        """Known orders by unit: this turn's where sides declare, else the last one seen."""
        self.ghosts: dict[int, Ghost] = {}
        self.gunfire: tuple[Gunfire, ...] = ()
        """From this turn and the last."""
        self.alarms: frozenset[int] = frozenset()
        """The sides whose alarm has sounded."""
        self.misses = 0
        self.last_scored: dict[tuple[str, int], int] = {}
        """The turn of each side's latest point, by goal and side. The battle's own `scores` have an empty key."""
        self.prompt: Prompt | None = None
        """The last one that this side was given."""
        self.outcome: Outcome | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and vars(self) == vars(other)

    @property
    def friends(self) -> list[Unit]:
        """The side's own units that are still up."""
        return [unit for unit in self.units.values() if unit.sheet.side == self.side and unit.up]

    @property
    def allied_units(self) -> list[Unit]:
        """The units of its whole team that are still up, its own among them."""
        allies = () if self.side is None else self.allies_of(self.side)
        return [unit for unit in self.units.values() if unit.sheet.side in allies and unit.up]

    @property
    def enemies(self) -> list[Unit]:
        """Enemies in sight that are still up, captives apart."""
        allies = self.allies_of(self.side) if self.side is not None else ()
        hostile = [unit for unit in self.units.values() if unit.sheet.side not in allies]
        return [unit for unit in hostile if unit.up and not unit.has("captive")]

    def known(self, id: int | None) -> Figure | None:
        """A unit or vehicle in sight, or as last seen."""
        if id is None:
            return None
        return self.ghosts[id].figure if id in self.ghosts else self.figure(id)

    def name_of(self, id: int | None) -> str:
        match self.known(id):
            case Unit(sheet=sheet):
                return sheet.name
            case Vehicle(chassis=chassis):
                return self.catalogue.title(chassis.type)
        return "Someone unseen"

    def copy(self) -> "View":
        """A view that later events, and changes by its holder, leave apart from this one."""
        twin = object.__new__(type(self))
        twin.__dict__ = {name: value.copy() if type(value) is dict else value for name, value in vars(self).items()}
        return twin

    def fold(self, journal: Iterable[Entry]) -> "View":
        """Apply this side's share of some entries."""
        bit = audience_of(self.side)
        for audience, event in journal:
            if audience & bit:
                self.apply(event)
        return self

    def apply(self, event: Event) -> None:
        """Raises KeyError for an event about a piece that this view does not hold, or a part that it cannot have."""
        # Nine events in ten are of this kind, and `match` is slow to take them apart.
        if type(event) is events.Changed:
            self._set(event.id, event.part.kind, event.part)
            return
        match event:
            case events.Cleared(id, name):
                self._set(id, name, None)
            case events.Sighted(piece):
                self.ghosts.pop(piece.id, None)
                self.place(piece)
            case events.Lost(id):
                self.ghosts[id] = Ghost(self.units.pop(id) if id in self.units else self.vehicles.pop(id), self.turn)
                self.declared.pop(id, None)
            case events.Declared(order):
                self.declared[order.unit] = event
            case events.Prompted(prompt):
                self.prompt = prompt
            case events.PhaseBegan(turn, phase):
                self._begin(turn, phase)
            case events.Shot(attacker=None, square=square, bearing=bearing) if square is not None:
                self.gunfire += (Gunfire(square, bearing.turned(4), self.turn),)
            case events.Suppressed(attacker=None, square=square, bearing=bearing) if square is not None:
                self.gunfire += (Gunfire(square, bearing.turned(4), self.turn),)
            case events.Noticed(guard, "alert", "noise", square=square) if square and self.side is not None:
                here = self.units[guard].square
                self.gunfire += (Gunfire(here, bearing_to(here, square), self.turn),)
            case events.Alarm(side):
                self.alarms |= {side}
            case events.Removed(id):
                self.declared.pop(id, None)
                self.remove(id)
            case events.TileChanged(square, tile, damage):
                if tile != self.terrain[square]:
                    self.terrain = self.terrain.changed({square: tile})
                self.damage[square] = damage
            case events.Initiative(groups):
                self.initiative = groups
            case events.Scored(scores, misses):
                self._note_scorers("", self.scores, scores)
                self.scores, self.misses = scores, misses
            case GoalScored(key, scores):
                before = self.mission.scores.get(key)
                self._note_scorers(key, before.scores if before else (0,) * len(scores), scores)
                self.mission = self.mission.after(event)
            case events.Ended(outcome):
                self.outcome, self.prompt = outcome, None
            case _ if isinstance(event, MissionEvent):
                self.mission = self.mission.after(event)

    def _note_scorers(self, key: str, before: tuple[int, ...], after: tuple[int, ...]) -> None:
        gains = enumerate(zip(before, after, strict=False))
        self.last_scored |= {(key, side): self.turn for side, (old, new) in gains if new > old}

    def _begin(self, turn: int, phase: Phase) -> None:
        # Only sides that declare have an attack phase, and their orders last for one turn.
        if self.phase == "attacks":
            self.declared = {}
        self.gunfire = tuple(shot for shot in self.gunfire if shot.turn >= turn - 1)
        self.turn, self.phase = turn, phase

    def _set(self, id: int, name: str, part: Any) -> None:
        if id in self.units:
            self.units[id] = setter(Unit, name)(self.units[id], part)
        else:
            self.vehicles[id] = setter(Vehicle, name)(self.vehicles[id], part)
