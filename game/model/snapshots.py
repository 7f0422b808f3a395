"""An entity's components gathered into one value, as far as they are known."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from game.content.vocabulary import Condition
from game.grid.geometry import Square, footprint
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

EMPTY_TURN_LOG = TurnLog()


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
    def on_foot(self) -> bool:
        """Takes up a square. The fallen do not."""
        return self.health.fate == "up" and self.aboard is None

    @property
    def at_wheel(self) -> bool:
        """Has the driver's seat."""
        return self.aboard is not None and self.aboard.seat == 0

    @property
    def awake(self) -> bool:
        """Keeps watch for its side."""
        return self.health.fate == "up" and not (self.states.lasting and self.has("asleep"))

    @property
    def able(self) -> bool:
        """Can be given an order."""
        if self.health.fate != "up":
            return False
        return not self.states.lasting or not (self.has("stunned") or self.has("asleep") or self.has("entangled"))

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
