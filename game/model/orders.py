"""What a player can ask for. `kind` is each shape's name on disk and in scripts.

A weapon, item or piece is named as in the catalogue; an empty name means the weapon in hand.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator, Field

from game.grid.geometry import Direction, Square
from game.model.action import Action as Action
from game.model.action import Cost, Enemy, Friend, ItemName, Place, Plain, Role, WeaponName, action
from game.model.refusals import Refusal

Gait = Literal["walk", "run", "dodge", "sprint"]
HOLD = 100
"""As a `least` chance: never fire on movers."""
Chance = Annotated[int, Role("setting", options=lambda *_: range(HOLD + 1))]
MaybeEnemy = Annotated[int | None, Role("unit or vehicle")]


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


@action
class Fire(Action):
    """Shoot at units or vehicles: one entry in `targets` for each shot, or for each target of a burst."""

    targets: Annotated[tuple[int, ...], Role("unit or vehicle")]
    weapon: WeaponName = ""
    power: Plain[int] = 0
    """0 leaves the setting as it is."""
    burst: Plain[bool] = False
    aimed: Plain[bool] = False
    second: WeaponName = ""
    """Another one-handed weapon, which fires as many shots as it can at `second_target` or the first target."""
    second_target: MaybeEnemy = None
    least: Chance = 0
    """The least chance, in percent, at which to fire on a target while it moves."""
    kind: Literal["fire"] = "fire"
    aims_at = "targets"

    def cost(self) -> Cost:
        return "whole" if self.aimed else "standard"

    def disguise(self) -> Action:
        return Watch(self.weapon, self.power, self.least)


@action
class Watch(Action):
    """Hold shots for movers in the field of fire. Where sides declare, what is left goes to the best target."""

    weapon: WeaponName = ""
    power: Plain[int] = 0
    least: Chance = 0
    kind: Literal["watch"] = "watch"
    usual_cost = "last"


@action
class Cover(Action):
    """Cover the 3 × 3 squares round `centre` with opportunity shots."""

    centre: Place
    weapon: WeaponName = ""
    power: Plain[int] = 0
    least: Chance = 0
    kind: Literal["cover"] = "cover"
    aims_at = "centre"
    usual_cost = "last"

    def disguise(self) -> Action:
        return Watch(self.weapon, self.power, self.least)


@action
class Throw(Action):
    item: ItemName
    square: Place
    fuse: Plain[int | None] = None
    """None for contact; else it goes off at the end of the turn this many after the present one."""
    count: Plain[int] = 1
    """Marbles thrown, or blocks in one charge."""
    launcher: WeaponName = ""
    kind: Literal["throw"] = "throw"
    aims_at = "square"


@action
class Launch(Action):
    """Fire missiles at a square, or at `target` while it is in sight. A heavy one needs this order each turn."""

    item: ItemName
    square: Place
    target: MaybeEnemy = None
    count: Plain[int] = 1
    kind: Literal["launch"] = "launch"
    aims_at = "square"


@action
class Plant(Action):
    """Lay a mine, or place a grenade or charge, on a square in reach or against a structure there."""

    item: ItemName
    square: Place
    fuse: Plain[int] = 1
    count: Plain[int] = 1
    kind: Literal["plant"] = "plant"
    aims_at = "square"


@action
class Strike(Action):
    target: Enemy
    weapon: WeaponName = ""
    """Here an empty name means bare hands."""
    style: Plain[Literal["blow", "wrestle", "disarm"]] = "blow"
    kind: Literal["strike"] = "strike"
    aims_at = "target"


@action
class Reload(Action):
    weapon: WeaponName = ""
    kind: Literal["reload"] = "reload"


@action
class Aid(Action):
    target: Friend
    kind: Literal["aid"] = "aid"


@action
class PickUp(Action):
    marker: Annotated[int, Role("thing")]
    kind: Literal["pick-up"] = "pick-up"


@action
class Work(Action):
    """Spend the turn on the task with this marker."""

    marker: Annotated[int, Role("task")]
    kind: Literal["work"] = "work"
    usual_cost = "whole"


@action
class Perform(Action):
    """Play a turn of a piece. It takes effect when this order has filled all its turns in a row."""

    piece: ItemName
    target: Friend
    kind: Literal["perform"] = "perform"
    usual_cost = "whole"


@action
class Board(Action):
    """Take the first free seat of a vehicle in reach; from another seat of it, take the empty driver's seat."""

    vehicle: Annotated[int, Role("vehicle", friendly=True)]
    kind: Literal["board"] = "board"


@action
class Leave(Action):
    square: Place
    kind: Literal["leave"] = "leave"


@action
class UseDoor(Action):
    """Open a shut door in reach, or shut an open one."""

    square: Place
    kind: Literal["door"] = "door"
    usual_cost = "micro"


@action
class Take(Action):
    """Take gear other than a weapon, or one of the mission's objects, from the ground."""

    marker: Annotated[int, Role("thing")]
    kind: Literal["take"] = "take"


@action
class Carry(Action):
    """Lift a fallen friend in reach."""

    target: Friend
    kind: Literal["carry"] = "carry"


@action
class PutDown(Action):
    kind: Literal["put-down"] = "put-down"
    usual_cost = "micro"


@action
class Withdraw(Action):
    """Leave the battle, from the side's own edge of the map."""

    kind: Literal["withdraw"] = "withdraw"


FeatName = Literal["brace", "rage", "shout", "draw", "break-free", "release"]


@action
class Feat(Action):
    """An action that needs no target or setting."""

    name: Plain[FeatName]
    kind: Literal["feat"] = "feat"

    def cost(self) -> Cost:
        return "standard" if self.name in ("brace", "break-free") else "micro"


Movement = Annotated[Move | Spring | Drive, Discriminator("kind")]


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
        return self.refusal.worded(self._name)


def require(holds: object, kind: str, /, **values: int | str) -> None:
    if not holds:
        raise IllegalOrder(Refusal.of(kind, **values))
