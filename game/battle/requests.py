"""The components that only the battle keeps: work in progress, and the signals that last one tick. None is saved."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from game.content.schema.triggers import TriggerAction
from game.grid.geometry import Direction, Region, Square
from game.model.components import HeldShot
from game.model.events import Changed, Cleared, HarmCause, NoticeDetail
from game.model.orders import Action, Drive, Launch, Move, Spring, Strike, Throw
from game.model.rolls import Roll
from game.model.snapshots import Unit, Vehicle
from game.rules.damage import DamageSpec
from game.rules.rolls import Impact
from game.tactics.combat.attacks import Attack
from game.tactics.movement.patrol import PatrolPlan
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect

ShotCause = Literal["attack", "reaction", "opportunity"]


class TurnStart: ...


class HoldsDue: ...


class FusesDue: ...


class ShipDue: ...


class PatrolsDue: ...


class HazardsDue: ...


class TurnEnd: ...


class Listen:
    """Guards react to what has happened since they last did."""


@dataclass(slots=True)
class Stepped:
    came_from: Square
    draws_fire: bool = True


class AimDirty:
    """Its field of fire is out of date."""


SIGNALS = frozenset({TurnStart, HoldsDue, FusesDue, ShipDue, PatrolsDue, HazardsDue, TurnEnd, Listen, Stepped})
"""Each is gone at the end of its tick. All but `Stepped` go on the battle's own entity."""


@dataclass(slots=True)
class Acting:
    action: Action


@dataclass(slots=True)
class Patrolling:
    plan: PatrolPlan | None = None
    guard: Unit | None = None
    """As it was when it set out."""


@dataclass(slots=True)
class Moving:
    """A move on foot that has yet to begin."""

    move: Move | Spring
    facing: Direction | None
    favourite: int = 0
    """Whom a spring's free blow goes to, if it is in reach."""


@dataclass(slots=True)
class Route:
    """A walk under way."""

    move: Move
    facing: Direction | None
    walker: Unit
    """As it was when it set out."""
    metres: int
    last_free: Square
    """The last square on which it could stop."""
    known: set[int] | None
    """If it halts on contact: the units that its side saw as it set out."""
    taken: int = 0
    came_from: Square | None = None
    """Set from a step until the walker has looked about it."""
    halting: NoticeDetail | None = None
    blocked: Region = 0
    occupied: Region = 0
    surveyed: int = -1
    """What `World.moves` was when those two were worked out."""


@dataclass(slots=True)
class Landing:
    """The end of a jump, dive, spring or stroke, once the step has drawn its fire."""

    facing: Direction | None = None
    prone: bool = False
    free_blow: int | None = None


@dataclass(slots=True)
class Driving:
    """A drive that has yet to begin."""

    drive: Drive
    facing: Direction | None = None


@dataclass(slots=True)
class VehicleRoute:
    """A drive under way."""

    path: list[Square]
    metres: int
    swept: Region
    steered: bool
    stage: Literal["clear", "crashed", "rammed"] = "clear"
    """What it has done about the next square."""
    met: set[int] = field(default_factory=set)
    """Those that it has already struck at, who now only step aside."""


@dataclass(slots=True)
class Colliding:
    heading: Direction
    walls: list[Square]
    other: Vehicle | None


@dataclass(slots=True)
class Contact:
    """On a unit in a vehicle's way."""

    vehicle: int
    ahead: tuple[Square, ...]
    swept: Region
    struck: bool | None
    """None until the ram is rolled."""


@dataclass(slots=True)
class MissionCheck:
    """Settle goals and fire triggers, after whatever has just happened."""

    turn_over: bool = False
    matched: deque[int] = field(default_factory=deque)
    """The triggers that wait for the event just read."""
    actions: deque[TriggerAction] = field(default_factory=deque)
    firings: list[int] = field(default_factory=list)
    turn_began: bool = False


class FreeCaptives: ...


@dataclass(slots=True)
class Passing:
    """On a unit with a readied blow: this vehicle has just moved."""

    vehicle: int


@dataclass(slots=True)
class Provoked:
    """On a watcher: this figure has just stepped in its field of fire."""

    mover: int


@dataclass(slots=True)
class Volley:
    """The unit is firing all the shots that it still holds."""

    fallen: frozenset[int]
    """An order may name one who lies unconscious, but whoever falls to this volley is left alone."""
    chosen: tuple[int, ...] = ()


@dataclass(slots=True)
class Striking:
    action: Strike
    count: int
    uses_turn: bool = False
    """False for a spring's free blow, or a timed one."""
    done: int = 0


@dataclass(slots=True)
class Throwing:
    action: Throw | Launch
    thrower: Unit
    """As it was before the first throw."""
    left: int


@dataclass(slots=True)
class Casting:
    """A talent that is taking effect."""

    cast: Cast
    steps: list[tuple[type[Effect], int]]
    """The effects still to come, each with the unit that it is tried on."""


@dataclass(slots=True)
class Firing:
    """One shot. A burst has an attack for each target, and one roll for all."""

    held: HeldShot
    attacks: list[Attack]
    cause: ShotCause
    paid: bool = False
    """Its rounds have been spent already."""


class Mishap:
    """A fumble aboard ship has damaged this spot."""


@dataclass(slots=True)
class Detonating:
    spared: Square | None = None
    """Whoever is here is unharmed: the target of a missile that went wide."""
    forecast: bool = False
    """Its mean damage has been noted already, with its scatter."""


@dataclass(slots=True)
class InFlight:
    origin: Square
    release: Square
    """The square that it was thrown from: the thrower's own, or one that it leans to."""
    towards: Square
    """Where the target showed, which may be a square that it leans to."""
    grade: int
    fuse: int | None
    fumbled: bool


@dataclass(slots=True)
class Hit:
    blow: DamageSpec
    attacker: int | None
    cause: HarmCause
    impact: Impact = field(default_factory=Impact)
    rolls: tuple[Roll, ...] = ()
    points: int = 0
    """Fixed damage that no armour stops, from a crash or to a hull."""
    deadly: bool = False
    with_effect: bool = True
    leaves: str | None = None
    """The state in which it leaves one who is still up: `asleep`, `stunned` or `prone`."""


@dataclass(slots=True)
class Hits:
    pending: list[Hit]


@dataclass(slots=True)
class SightDirty:
    """It may now see, or be seen, otherwise."""

    changes: list[tuple[int, Changed | Cleared]] = field(default_factory=list)
    """Those whose audience waits on that, each with its place in the journal."""


WORK = (
    Acting, Patrolling, Moving, Route, Landing, Driving, VehicleRoute, Colliding, Contact, MissionCheck, FreeCaptives,
    Passing, Provoked, Volley, Striking, Throwing, Casting, Firing, Mishap, Detonating, InFlight, Hits, SightDirty,
)  # fmt: skip
"""From cause to consequence. No work goes on while any later in this list is left in the world."""


@dataclass(slots=True)
class FieldOfFire:
    """The squares on which a unit that holds shots fires at a mover that it sees."""

    squares: Region


@dataclass(slots=True)
class Noise:
    """One that no event tells of in full. It waits for the guards to listen."""

    square: Square
    metres: int
