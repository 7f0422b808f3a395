"""Snapshots: an entity's components gathered into one read-only value, as far as they are known."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Discriminator, Field

from game.content.vocabulary import Condition
from game.grid.geometry import Square, footprint
from game.model.awareness import Awareness
from game.model.components import (
    Aboard,
    Attributes,
    Charge,
    Chassis,
    Conditions,
    DeclaredOrder,
    Fuse,
    Health,
    Held,
    HeldShots,
    Hull,
    Inventory,
    LongAction,
    MarkerData,
    Mine,
    Motion,
    Position,
    Thrower,
    TurnLog,
    TurnState,
)
from game.model.copying import setter
from game.model.extras import REGISTERED, Extras
from game.model.mission import Departed

C = TypeVar("C")

_DISABLING = ("stunned", "asleep", "entangled", "captive")
EMPTY_TURN_LOG = TurnLog()
_NO_EXTRAS, _NO_SECRETS = Extras(), Extras(kind="secrets")
StoredExtras = Annotated[Extras, Field(exclude_if=lambda extras: not extras.parts)]


@dataclass(frozen=True, slots=True)
class Unit:
    id: int
    sheet: Attributes
    position: Position
    health: Health
    kit: Inventory
    states: Conditions
    tempo: TurnState
    conduct: TurnLog = EMPTY_TURN_LOG
    readiness: HeldShots | None = None
    plan: DeclaredOrder | None = None
    aboard: Aboard | None = None
    held: Held | None = None
    labour: LongAction | None = None
    kind: Literal["unit"] = "unit"
    extras: StoredExtras = _NO_EXTRAS
    secrets: StoredExtras = _NO_SECRETS

    def get(self, shape: type[C]) -> C | None:
        """An added component, if the unit has it."""
        for part in self.extras.parts + self.secrets.parts:
            if type(part) is shape:
                return part
        return None

    @property
    def side(self) -> int:
        return self.sheet.side

    @property
    def square(self) -> Square:
        return self.position.square

    @property
    def up(self) -> bool:
        """Still in the battle, though perhaps stunned or asleep."""
        return self.health.fate == "up"

    @property
    def unconscious(self) -> bool:
        """Down, but it can still be killed or brought round."""
        return self.health.fate == "unconscious"

    @property
    def departed(self) -> bool:
        """Has left the field, or been carried off it."""
        return self.health.fate == "escaped" or self.get(Departed) is not None

    @property
    def on_foot(self) -> bool:
        """Takes up a square. The fallen do not."""
        return self.health.fate == "up" and self.aboard is None

    @property
    def at_wheel(self) -> bool:
        """Has the driver's seat."""
        return self.aboard is not None and self.aboard.seat == 0

    @property
    def awake(self) -> bool:
        return self.health.fate == "up" and not (self.states.lasting and (self.has("asleep") or self.has("captive")))

    @property
    def off_guard(self) -> bool:
        """An unaware or suspicious guard. It takes no orders, and sees nothing for its side."""
        awareness = self.get(Awareness) if self.extras.parts else None
        return awareness is not None and awareness.state != "alert"

    @property
    def keeps_watch(self) -> bool:
        """What it sees, its side knows."""
        if self.states.lasting or self.extras.parts:
            return self.awake and not self.off_guard
        return self.health.fate == "up"

    @property
    def able(self) -> bool:
        """Can be given an order."""
        if self.health.fate != "up":
            return False
        return not self.states.lasting or not any(name in _DISABLING for name, _ in self.states.lasting)

    def has(self, condition: Condition) -> bool:
        return bool(self.states.lasting) and any(name == condition for name, _ in self.states.lasting)


@dataclass(frozen=True, slots=True)
class Vehicle:
    id: int
    chassis: Chassis
    position: Position
    motion: Motion
    hull: Hull
    kind: Literal["vehicle"] = "vehicle"

    @property
    def side(self) -> int | None:
        return self.chassis.side

    @property
    def square(self) -> Square:
        return self.position.square

    @property
    def squares(self) -> tuple[Square, ...]:
        return footprint(self.position.square, self.chassis.size)

    @property
    def wrecked(self) -> bool:
        return self.hull.points <= 0


@dataclass(frozen=True, slots=True)
class Marker:
    """Anything else on the board: a live charge, a mine, a cloud, dropped gear or a task."""

    id: int
    position: Position
    thing: MarkerData
    fuse: Fuse | None = None
    source: Thrower | None = None
    kind: Literal["marker"] = "marker"

    @property
    def side(self) -> int | None:
        return self.thing.side if isinstance(self.thing, Charge | Mine) else None

    @property
    def square(self) -> Square:
        return self.position.square


Figure = Unit | Vehicle
"""What can be shot at."""
Snapshot = Annotated[Unit | Vehicle | Marker, Discriminator("kind")]


def components_of(piece: Snapshot) -> list[Any]:
    parts = [getattr(piece, name) for name in piece.__match_args__ if name not in ("id", "kind")]
    return [each for part in parts if part for each in (part.parts if isinstance(part, Extras) else (part,))]


def with_component(figure: Figure, shape: type, part: object) -> Figure:
    """With a component put in or, if `part` is None, taken out."""
    field: Any = REGISTERED[shape].field
    if field in ("extras", "secrets"):
        parts = [each for each in getattr(figure, field).parts if type(each) is not shape] + ([part] if part else [])
        part = Extras(tuple(sorted(parts, key=lambda each: REGISTERED[type(each)])), field)
    return setter(type(figure), field)(figure, part)
