"""What a player can ask for. `kind` is each shape's name on disk and in scripts.

A weapon, item or piece is named as in the catalogue; an empty name means the weapon in hand.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator, Field

from game.grid.geometry import Direction, Square
from game.model.refusals import Refusal
from game.model.stunts import Stunt

Gait = Literal["walk", "run", "dodge", "sprint"]
HOLD = 100
"""As a `least` chance: never fire on movers."""


@dataclass(frozen=True, slots=True)
class Move:
    """Go on foot. With no path, this only drops prone or stands up. A prone unit that stays prone crawls."""

    path: tuple[Square, ...] = ()
    """The squares after the start."""
    gait: Gait = "walk"
    prone: bool = False
    """End the move lying down."""
    halt: bool = False
    """Stop when a new enemy comes into sight."""
    kind: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Spring:
    """Leap to a square in sight. Landing next to an enemy gives a free blow."""

    square: Square
    kind: Literal["spring"] = "spring"


@dataclass(frozen=True, slots=True)
class Drive:
    """The driver's move: the path of the vehicle's top left square, whose length is its speed.

    It rams enemies on the way and may run into obstacles. With no path the vehicle stops, and one that already
    stood turns on the spot to the order's facing.
    """

    path: tuple[Square, ...] = ()
    kind: Literal["drive"] = "drive"


@dataclass(frozen=True, slots=True)
class Fire:
    """Shoot at units or vehicles: one entry in `targets` for each shot, or for each target of a burst."""

    targets: tuple[int, ...]
    weapon: str = ""
    power: int = 0
    """0 leaves the setting as it is."""
    burst: bool = False
    aimed: bool = False
    second: str = ""
    """Another one-handed weapon, which fires as many shots as it can at `second_target` or the first target."""
    second_target: int | None = None
    least: int = 0
    """The least chance, in percent, at which to fire on a target while it moves."""
    kind: Literal["fire"] = "fire"


@dataclass(frozen=True, slots=True)
class Watch:
    """Hold shots for movers in the field of fire. Where sides declare, what is left goes to the best target."""

    weapon: str = ""
    power: int = 0
    least: int = 0
    kind: Literal["watch"] = "watch"


@dataclass(frozen=True, slots=True)
class Cover:
    """Cover the 3 × 3 squares round `centre` with opportunity shots."""

    centre: Square
    weapon: str = ""
    power: int = 0
    least: int = 0
    kind: Literal["cover"] = "cover"


@dataclass(frozen=True, slots=True)
class Demolish:
    """Shoot or strike a wall, door, window or piece of cover."""

    square: Square
    weapon: str = ""
    power: int = 0
    kind: Literal["demolish"] = "demolish"


@dataclass(frozen=True, slots=True)
class Throw:
    item: str
    square: Square
    fuse: int | None = None
    """None for contact; else it goes off at the end of the turn this many after the present one."""
    count: int = 1
    """Marbles thrown, or blocks in one charge."""
    launcher: str = ""
    kind: Literal["throw"] = "throw"


@dataclass(frozen=True, slots=True)
class Launch:
    """Fire missiles at a square, or at `target` while it is in sight. A heavy one needs this order each turn."""

    item: str
    square: Square
    target: int | None = None
    count: int = 1
    kind: Literal["launch"] = "launch"


@dataclass(frozen=True, slots=True)
class Plant:
    """Lay a mine, or place a grenade or charge, on a square in reach or against a structure there."""

    item: str
    square: Square
    fuse: int = 1
    count: int = 1
    kind: Literal["plant"] = "plant"


@dataclass(frozen=True, slots=True)
class Strike:
    target: int
    weapon: str = ""
    """Here an empty name means bare hands."""
    style: Literal["blow", "wrestle", "disarm"] = "blow"
    kind: Literal["strike"] = "strike"


@dataclass(frozen=True, slots=True)
class Reload:
    weapon: str = ""
    kind: Literal["reload"] = "reload"


@dataclass(frozen=True, slots=True)
class Aid:
    target: int
    kind: Literal["aid"] = "aid"


@dataclass(frozen=True, slots=True)
class PickUp:
    marker: int
    kind: Literal["pick-up"] = "pick-up"


@dataclass(frozen=True, slots=True)
class Work:
    """Spend the turn on the task with this marker."""

    marker: int
    kind: Literal["work"] = "work"


@dataclass(frozen=True, slots=True)
class Perform:
    """Play a turn of a piece. It takes effect when this order has filled all its turns in a row."""

    piece: str
    target: int
    kind: Literal["perform"] = "perform"


@dataclass(frozen=True, slots=True)
class Board:
    """Take the first free seat of a vehicle in reach; from another seat of it, take the empty driver's seat."""

    vehicle: int
    kind: Literal["board"] = "board"


@dataclass(frozen=True, slots=True)
class Leave:
    square: Square
    kind: Literal["leave"] = "leave"


@dataclass(frozen=True, slots=True)
class UseDoor:
    """Open a shut door in reach, or shut an open one."""

    square: Square
    kind: Literal["door"] = "door"


@dataclass(frozen=True, slots=True)
class Take:
    """Take gear other than a weapon, or one of the mission's objects, from the ground."""

    marker: int
    kind: Literal["take"] = "take"


@dataclass(frozen=True, slots=True)
class Carry:
    """Lift a fallen friend in reach."""

    target: int
    kind: Literal["carry"] = "carry"


@dataclass(frozen=True, slots=True)
class PutDown:
    kind: Literal["put-down"] = "put-down"


@dataclass(frozen=True, slots=True)
class Withdraw:
    """Leave the battle, from the side's own edge of the map."""

    kind: Literal["withdraw"] = "withdraw"


FeatName = Literal["brace", "rage", "shout", "draw", "break-free", "release"]


@dataclass(frozen=True, slots=True)
class Feat:
    """An action that needs no target or setting."""

    name: FeatName
    kind: Literal["feat"] = "feat"


Movement = Annotated[Move | Spring | Drive, Discriminator("kind")]
Action = Annotated[
    Fire | Watch | Cover | Demolish | Throw | Launch | Plant | Strike | Reload | Aid | PickUp | Work | Perform
    | Take | Carry | PutDown | Withdraw
    | Board | Leave | UseDoor | Feat | Stunt,
    Discriminator("kind"),
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Order:
    """Move, then face, then act. Where units take turns, an order with none of the three ends the unit's go."""

    unit: int
    move: Movement | None = None
    facing: Direction | None = None
    action: Action | None = None
    retreat: Annotated[Move | None, Field(exclude_if=lambda move: move is None)] = None
    """Where sides declare: the rest of its walk, taken straight after its action."""
    concede: Annotated[bool, Field(exclude_if=lambda concede: not concede)] = False
    """Its side gives the battle up. Such an order has no other part, and is the whole answer."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """What a unit may still do in its go."""

    actions: int = 1
    moves: int = 1
    micro: int = 0
    fresh: bool = True
    """No move or full action has been spent yet."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """A call for orders.

    By side: at most one order for each of `units`, in the order of movement; a unit without one keeps its
    standing order. By unit: one order, played at once; none ends the go.
    """

    side: int
    units: tuple[int, ...]
    allowance: Allowance
    by_unit: bool
    turn: int

    @property
    def deploying(self) -> bool:
        """Whether it asks for placements before turn 1. `units` then holds vehicles too."""
        return self.turn == 0


class IllegalOrder(ValueError):
    """An order that the rules refuse. The message is the reason, fit to show to a player."""

    def __init__(self, reason: Refusal | str, unit: int | None = None, name: str = "") -> None:
        """The rules give a value; the window and scripts may give a sentence. `name` is whose order it was."""
        super().__init__(reason)
        self.refusal = reason if isinstance(reason, Refusal) else Refusal.of("worded", text=reason)
        self.unit, self._name = unit, name

    def __str__(self) -> str:
        return f"{self._name}: {self.refusal}" if self._name else str(self.refusal)


def require(holds: object, kind: str, /, **values: int | str) -> None:
    if not holds:
        raise IllegalOrder(Refusal.of(kind, **values))
