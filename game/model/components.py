"""The components of entities. The battle keeps them in its ECS, and events carry them to each view."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Discriminator, Field

from game.content.vocabulary import CloudKind, Condition, Skill
from game.grid.geometry import Direction, Square
from game.model.extras import REGISTERED, Extras, component
from game.model.orders import Action, Order
from game.model.talents import Mark

Pace = Literal["still", "slow", "quick"]
Fate = Literal["up", "unconscious", "out", "dead", "escaped"]
"""An unconscious unit can be brought round by first aid; one that is out cannot."""
INDEFINITE = 100_000
"""As a number of turns: until something ends it."""
VehiclePart = Literal["engine", "steering", "gun", "screen", "viewport"]


@component("sheet", private=False)
@dataclass(frozen=True, slots=True)
class Attributes:
    side: int
    name: str
    species: str
    strength: int
    stamina: int
    dexterity: int
    reaction: int
    intuition: int
    willpower: int
    luck: int
    skills: tuple[tuple[Skill, int], ...]
    limbs: int
    rage: int
    points: int
    vip: bool = False
    kind: Literal["sheet"] = "sheet"
    renamed_from: Annotated[str, Field(exclude_if=lambda name: not name)] = ""
    portrait: Annotated[str, Field(exclude_if=lambda name: not name)] = ""

    @property
    def listed_name(self) -> str:
        """What its squad or map calls it, which goals and triggers go by. `name` is numbered if another had it."""
        return self.renamed_from or self.name

    def level(self, skill: Skill) -> int:
        for name, level in self.skills:
            if name == skill:
                return level
        return 0


@component("position", private=False)
@dataclass(frozen=True, slots=True)
class Position:
    """For a vehicle: its top left square and its heading."""

    square: Square
    facing: Direction = Direction.EAST
    prone: bool = False
    moving: bool = False
    """In the middle of a move, when a unit does not lean."""
    kind: Literal["position"] = "position"


@component("health", private=False)
@dataclass(frozen=True, slots=True)
class Health:
    points: int
    full: int
    body: int = 0
    full_body: int = 0
    """0 under a rulebook with one pool of health."""
    fate: Fate = "up"
    aided: bool = False
    bleeding: int = 0
    """Turns until the next point is lost; 0 if it is not bleeding."""
    doses: int = 0
    kind: Literal["health"] = "health"


@dataclass(frozen=True, slots=True)
class CarriedWeapon:
    """A weapon as someone carries it."""

    name: str
    loaded: int = 0
    clips: int = 0
    power: int = 1


@component("kit", private=False)
@dataclass(frozen=True, slots=True)
class Inventory:
    arms: tuple[CarriedWeapon, ...] = ()
    """The first is in hand."""
    holstered: bool = False
    items: tuple[tuple[str, int], ...] = ()
    """Explosives, tools and pieces, with how many of each."""
    suit: str = ""
    worn: int = 0
    """Points that the suit has absorbed in all, and `soaked`, in this turn."""
    soaked: int = 0
    screen: str = ""
    power: int = 0
    """SEU left in the packs."""
    kind: Literal["kit"] = "kit"
    spare_packs: tuple[int, ...] = ()
    """The SEU in each pack that its weapons are not plugged into, the fullest first. They count in `power`."""

    @property
    def plugged_in(self) -> int:
        """SEU left in the pack that feeds its weapons."""
        return self.power - sum(self.spare_packs)

    def count(self, item: str) -> int:
        for name, count in self.items:
            if name == item:
                return count
        return 0


@component("states", private=False)
@dataclass(frozen=True, slots=True)
class Conditions:
    lasting: tuple[tuple[Condition, int], ...] = ()
    """Each condition with the turn at whose end it passes."""
    tried_rage: bool = False
    kind: Literal["states"] = "states"


@component("tempo", private=False)
@dataclass(frozen=True, slots=True)
class TurnState:
    """What onlookers can tell of a unit's turn."""

    initiative: int = 0
    gone: bool = False
    pace: Pace = "still"
    """As a target."""
    effort: Pace = "still"
    """As an attacker."""
    foe: int | None = None
    """Whom it is in melee with, while they stay in reach."""
    kind: Literal["tempo"] = "tempo"


@component("conduct")
@dataclass(frozen=True, slots=True)
class TurnLog:
    """What a unit has done in this turn, which only its side knows."""

    origin: Square | None = None
    """Where it began to move."""
    hurt: bool = False
    fired: bool = False
    spent: bool = False
    """It has fired the turn's only shot."""
    jammed: bool = False
    reloaded: bool = False
    threw: bool = False
    struck: int | None = None
    kind: Literal["conduct"] = "conduct"
    attacked: tuple[int, ...] = ()
    """All whom it has struck at or kept in a hold."""


@dataclass(frozen=True, slots=True)
class HeldShot:
    weapon: str
    targets: tuple[int, ...] = ()
    """None named, one, or those of a burst."""
    off_hand: bool = False


@component("readiness")
@dataclass(frozen=True, slots=True)
class HeldShots:
    """Shots that a unit has declared or kept, and not yet fired."""

    shots: tuple[HeldShot, ...]
    least: int = 0
    area: Square | None = None
    burst: bool = False
    aimed: bool = False
    paired: bool = False
    alert: bool = True
    """It has not moved since, and so may fire on movers."""
    kind: Literal["readiness"] = "readiness"


@component("plan")
@dataclass(frozen=True, slots=True)
class DeclaredOrder:
    """A declared order that waits for its moment. `rank` is its place among the orders that were given with it."""

    order: Order
    rank: int
    kind: Literal["plan"] = "plan"


@component("aboard", private=False)
@dataclass(frozen=True, slots=True)
class Aboard:
    vehicle: int
    seat: int
    """0 drives."""
    kind: Literal["aboard"] = "aboard"


@component("held", private=False)
@dataclass(frozen=True, slots=True)
class Held:
    by: int
    kind: Literal["held"] = "held"


@component("labour")
@dataclass(frozen=True, slots=True)
class LongAction:
    """A long action in progress: a piece, a heavy missile or a task."""

    action: Action
    done: int
    needed: int
    turn: int
    """When it was last worked on."""
    kind: Literal["labour"] = "labour"


@component("chassis", private=False)
@dataclass(frozen=True, slots=True)
class Chassis:
    type: str
    size: int
    side: int | None = None
    """Whose crew was last aboard."""
    kind: Literal["chassis"] = "chassis"


@component("motion", private=False)
@dataclass(frozen=True, slots=True)
class Motion:
    speed: int = 0
    straight: int = 99
    """Squares since it last turned."""
    moved: bool = False
    swerved: bool = False
    """It turned or crossed rough ground this turn, so the driver cannot shoot."""
    jolted: bool = False
    """Its passengers lose their action."""
    kind: Literal["motion"] = "motion"


@component("hull", private=False)
@dataclass(frozen=True, slots=True)
class Hull:
    points: int
    broken: tuple[VehiclePart, ...] = ()
    guns: tuple[CarriedWeapon, ...] = ()
    kind: Literal["hull"] = "hull"


@component("charge", private=False)
@dataclass(frozen=True, slots=True)
class Charge:
    """A live grenade or charge on the ground."""

    item: str
    count: int
    side: int
    placed: bool = False
    cone: Direction | None = None
    against: Square | None = None
    kind: Literal["charge"] = "charge"
    launched: bool = False


@component("mine", private=False)
@dataclass(frozen=True, slots=True)
class Mine:
    item: str
    side: int
    kind: Literal["mine"] = "mine"


@component("cloud", private=False)
@dataclass(frozen=True, slots=True)
class Cloud:
    """Smoke, fire, or what damage has done to part of a ship."""

    nature: CloudKind
    squares: tuple[Square, ...]
    until: int
    kind: Literal["cloud"] = "cloud"


@component("dropped", private=False)
@dataclass(frozen=True, slots=True)
class Dropped:
    arm: CarriedWeapon
    kind: Literal["dropped"] = "dropped"


@component("job", private=False)
@dataclass(frozen=True, slots=True)
class TaskProgress:
    """The state of one of the map's tasks."""

    task: int
    progress: tuple[int, ...]
    """Successes, by side."""
    done_by: int | None = None
    failed: bool = False
    kind: Literal["job"] = "job"


@component("item", private=False)
@dataclass(frozen=True, slots=True)
class LooseItem:
    """On the ground: gear that is not a weapon, or else one of the mission's objects, known by its title."""

    gear: str = ""
    title: str = ""
    count: int = 1
    kind: Literal["item"] = "item"


@component("fuse")
@dataclass(frozen=True, slots=True)
class Fuse:
    turn: int
    kind: Literal["fuse"] = "fuse"


@component("source")
@dataclass(frozen=True, slots=True)
class Thrower:
    """Who threw or laid an explosive, and how well: those in its blast may have to roll on that."""

    unit: int | None
    level: int
    dexterity: int
    factors: tuple[tuple[str, int], ...] = ()
    kind: Literal["source"] = "source"


MarkerData = Annotated[Charge | Mine | Cloud | Dropped | TaskProgress | LooseItem | Mark, Discriminator("kind")]
Component = Annotated[
    Attributes | Position | Health | Inventory | Conditions | TurnState | TurnLog | HeldShots | DeclaredOrder
    | Aboard | Held | LongAction | Chassis | Motion | Hull | Extras,
    Discriminator("kind"),
]  # fmt: skip
"""A component of a unit or vehicle. Its `kind` is also the name of its field there."""
MARKER_KINDS: tuple[str, ...] = tuple(REGISTERED[shape].name for shape in get_args(get_args(MarkerData)[0]))
"""Markers' ids come from this order, so a new kind goes last, and raises `RULES_VERSION`."""
