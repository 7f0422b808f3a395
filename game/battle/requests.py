"""Components that only the battle keeps: the requests that processors pass on, and vision. None is saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from game.grid.geometry import Direction, Region, Square
from game.model.components import HeldShot
from game.model.events import HarmCause, Roll
from game.model.orders import Action, Drive, Move, Spring, Strike
from game.model.snapshots import Vehicle
from game.rules.damage import DamageSpec
from game.rules.rolls import Impact
from game.tactics.combat.attacks import Attack

ShotCause = Literal["attack", "reaction", "opportunity"]


class TurnStart: ...


class HoldsDue: ...


class TurnEnd: ...


class Listen:
    """Guards react to what has happened since they last did."""


class LookAround:
    """A guard looks for intruders and bodies."""


@dataclass(slots=True)
class MissionCheck:
    """Free captives, settle goals and fire triggers, after whatever has just happened."""

    turn_over: bool = False


class OpenFire:
    """Fire all the shots that the unit still holds."""


@dataclass(slots=True)
class Acting:
    action: Action
    done: bool = False


@dataclass(slots=True)
class Walking:
    move: Move | Spring
    facing: Direction | None
    favourite: int = 0
    """Whom a spring's free blow goes to, if it is in reach."""
    arrived: bool = False


@dataclass(slots=True)
class Driving:
    drive: Drive
    facing: Direction | None = None


@dataclass(slots=True)
class Colliding:
    heading: Direction
    walls: list[Square]
    other: Vehicle | None


@dataclass(slots=True)
class Ramming:
    ahead: tuple[Square, ...]
    route: Region
    met: set[int]
    """Those that this drive has already struck at, who now only step aside."""


@dataclass(slots=True)
class Stepped:
    came_from: Square
    draws_fire: bool = True


@dataclass(slots=True)
class Striking:
    action: Strike
    count: int


@dataclass(slots=True)
class Firing:
    """One held shot. A burst has an attack for each target, and one roll for all."""

    held: HeldShot
    attacks: list[Attack]
    cause: ShotCause


@dataclass(slots=True)
class InFlight:
    origin: Square
    release: Square
    """The square that it was thrown from: the thrower's own, or one that it leans to."""
    grade: int
    timed: bool
    landing: Square
    towards: Square | None = None
    """Where the target showed, which may be a square that it leans to."""


@dataclass(slots=True)
class Detonating:
    spared: Square | None = None
    """Whoever is here is unharmed: the target of a missile that went wide."""
    forecast: bool = False
    """Its mean damage has been noted already, with its scatter."""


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


@dataclass(slots=True)
class SightUpdate:
    moved: Sequence[int] | None
    """None for all figures."""
    square: Square | None = None
    """The one tile that changed, if that is all."""
    roster_changed: bool = False
    rechecked: list[int] = field(default_factory=list)
    """The answer: the figures whose lines were worked out afresh."""
    flipped: list[int] = field(default_factory=list)
    """And the others that gained or lost a watcher."""


@dataclass(slots=True, eq=False)
class Vision:
    body: tuple[Square, ...] = ()
    eyes: tuple[Square, ...] = ()
    """Its body, and then the squares that it leans to."""
    seen_by: set[int] = field(default_factory=set)
    """The units that see it: enemies only, but anyone for a vehicle."""
    linked: set[int] = field(default_factory=set)
    """The figures with a clear line to or from it, whatever the light."""
    touched: Region = -1
    """All that lines from its eyes reach. No change elsewhere can alter what it sees."""
