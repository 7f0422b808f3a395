"""What happens in a battle. `kind` is each event's name on disk.

Facts change a view, and carry the resulting values. Reports tell what caused them, and come first.
In a side's copy of a report, whatever that side could not see is None or empty.
"""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Discriminator

from game.content.vocabulary import OMIT_EMPTY, OMIT_NONE
from game.grid.geometry import Direction, Square
from game.grid.tiles import Tile
from game.model.awareness import AwarenessState
from game.model.components import Component, Fate
from game.model.failures import OrderFailed
from game.model.forecasts import BlastForecast
from game.model.mission import Handled, MissionEvent
from game.model.orders import Allowance, Order, Prompt
from game.model.refusals import Refusal
from game.model.rolls import Roll
from game.model.snapshots import Snapshot
from game.model.stunts import StuntName
from game.model.talents import TalentUsed

Phase = Literal["initiative", "orders", "movement", "attacks", "end"]
Ending = Literal["goal", "last_standing", "withdrawal", "turn_limit"]
ScatterWay = Literal["long", "long right", "right", "short right", "short", "short left", "left", "long left"]
OutcomeCause = Literal[
    "met", "met_together", "foiled", "last_standing", "nobody_left", "withdrawn", "conceded",
    "limit_ahead", "limit_foiled", "limit_optional", "limit_points",
]  # fmt: skip
_ENDINGS: dict[OutcomeCause, Ending] = {
    "met": "goal", "met_together": "goal", "foiled": "goal", "withdrawn": "withdrawal", "conceded": "withdrawal",
    "last_standing": "last_standing", "nobody_left": "last_standing",
}  # fmt: skip
OptionalKind = Literal["readiness", "plan", "aboard", "held", "labour"]


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: str
    """Empty if there is a `cause`. Else the words of a map's `end` trigger, or those that an older record holds."""
    timeout: bool = False
    ending: Ending | None = field(default=None, compare=False)
    """None in a record of rules version 1. This and the next two only explain the rest, so equality ignores them."""
    goal: str = field(default="", compare=False)
    """The key of the goal that decided the battle, if one did."""
    goal_met: bool = field(default=False, compare=False)
    """The winner met that goal. Otherwise it led in it, or foiled it."""
    cause: Annotated[OutcomeCause | None, OMIT_EMPTY] = None
    title: Annotated[str, OMIT_EMPTY] = ""
    """Of that goal, which the loser may never have been told of."""

    @classmethod
    def of(cls, winner: int | None, cause: OutcomeCause, goal: str = "", title: str = "") -> "Outcome":
        ending = _ENDINGS.get(cause, "turn_limit")
        return cls(winner, "", ending == "turn_limit", ending, goal, cause == "met", cause, title)


@dataclass(frozen=True, slots=True)
class Group:
    """Those who share a place in the turn's order: a side, or one unit."""

    side: int
    total: int
    units: tuple[int, ...] = ()
    surprised: bool = False
    momentum: Annotated[int, OMIT_EMPTY] = 0
    """The part of `total` that the house rule added."""
    hidden: Annotated[bool, OMIT_EMPTY] = False
    """An enemy's total would tell of its unseen units, so `total` is 0 and only its place is known."""


# Facts


@dataclass(frozen=True, slots=True)
class Sighted:
    piece: Snapshot
    kind: Literal["sighted"] = "sighted"


@dataclass(frozen=True, slots=True)
class Changed:
    """One component's new value. A new `Position` is a step, a turn or a fall."""

    id: int
    part: Component
    kind: Literal["changed"] = "changed"


@dataclass(frozen=True, slots=True)
class Cleared:
    id: int
    part: OptionalKind
    kind: Literal["cleared"] = "cleared"


@dataclass(frozen=True, slots=True)
class Lost:
    """A unit or vehicle has left this side's sight."""

    id: int
    kind: Literal["lost"] = "lost"


@dataclass(frozen=True, slots=True)
class Removed:
    """A marker, unit or vehicle is gone from the battle."""

    id: int
    kind: Literal["removed"] = "removed"


@dataclass(frozen=True, slots=True)
class TileChanged:
    square: Square
    tile: Tile
    damage: int = 0
    """Structure points lost so far."""
    kind: Literal["reshaped"] = "reshaped"


@dataclass(frozen=True, slots=True)
class PhaseBegan:
    turn: int
    phase: Phase
    kind: Literal["phase"] = "phase"


@dataclass(frozen=True, slots=True)
class Initiative:
    """The sides, winner first. Empty where each unit rolls: see each unit's `TurnState`."""

    groups: tuple[Group, ...]
    kind: Literal["initiative"] = "initiative"


@dataclass(frozen=True, slots=True)
class Declared:
    """An order as far as this side can see it. `partial` says that some of it is out of sight."""

    order: Order
    partial: bool = False
    kind: Literal["declared"] = "declared"


@dataclass(frozen=True, slots=True)
class Scored:
    scores: tuple[int, ...]
    """Each side's progress towards its goal."""
    misses: int = 0
    """Shots that have missed aboard ship in this turn."""
    kind: Literal["tallied"] = "tallied"


@dataclass(frozen=True, slots=True)
class Prompted:
    """Only the side that is asked, and the referee, learn of a prompt."""

    prompt: Prompt
    kind: Literal["prompted"] = "prompted"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The referee's own state at a prompt. With the facts before it, it is all that resuming needs."""

    rolls: int
    queue: tuple[Group, ...]
    place: int
    allowance: Allowance | None
    misses: tuple[tuple[Square, Square], ...]
    """For each miss aboard ship: the last open square of its flight, and the wall that it struck."""
    kind: Literal["bookmark"] = "bookmark"


@dataclass(frozen=True, slots=True)
class Ended:
    outcome: Outcome
    kind: Literal["ended"] = "ended"


# Reports

Shown = dict[str, str]
"""A report's `SHOWN`: a side that has in sight all the ids and squares that a key names learns the fields beside it.

`name?` is also met by None, and `name*` by any one of its squares. Of several squares, only those seen are told.
"""


@dataclass(frozen=True, slots=True)
class Shot:
    attacker: int | None
    target: int | None
    origin: Square | None
    square: Square | None
    bearing: Direction
    """The way the shot flew, which even an unseen shooter gives away."""
    weapon: str
    hit: bool
    roll: Roll | None
    cause: Literal["attack", "reaction", "opportunity", "stray"] = "attack"
    burst: bool = False
    power: int = 1
    expected: int = 0
    """The mean damage of this attack, in hundredths of a point."""
    kind: Literal["shot"] = "shot"
    # An unaware guard, or anyone asleep or fallen, is known to its side but cannot say where a shot came from.
    SHOWN: ClassVar = {
        "attacker": "attacker origin bearing weapon",
        "target? square": "target square bearing hit",
        "attacker target": "target square hit roll cause burst power expected",
        "attacker target? square": "roll cause burst power expected",
    }


@dataclass(frozen=True, slots=True)
class Suppressed:
    """A gunner's fire pins a unit. There is one for each that it pins, or one with no `target` if it pins nobody."""

    attacker: int | None
    target: int | None
    origin: Square | None
    square: Square | None
    bearing: Direction
    weapon: str
    kind: Literal["suppressed"] = "suppressed"
    SHOWN: ClassVar = {
        "attacker": "attacker origin bearing weapon",
        "target? square": "target square bearing",
        "target": "target square bearing",
    }


@dataclass(frozen=True, slots=True)
class Struck:
    attacker: int | None
    target: int | None
    square: Square
    weapon: str
    style: Literal["blow", "wrestle", "disarm", "hold", "break-free"]
    hit: bool
    roll: Roll | None
    expected: int = 0
    kind: Literal["melee"] = "melee"
    SHOWN: ClassVar = {"target": "target square style hit", "target attacker": "attacker weapon roll expected"}


@dataclass(frozen=True, slots=True)
class Threw:
    """A grenade, charge or missile flies to the square that it was aimed at."""

    attacker: int | None
    origin: Square | None
    square: Square | None
    item: str
    roll: Roll | None
    timed: bool = False
    kind: Literal["throw"] = "throw"
    SHOWN: ClassVar = {
        "attacker": "attacker origin item timed",
        "square": "square item timed",
        "attacker square": "roll",
    }


@dataclass(frozen=True, slots=True)
class Scattered:
    item: str
    path: tuple[Square, ...]
    """From the square aimed at to where it came to rest."""
    metres: int
    way: ScatterWay | Literal[""]
    """As the thrower sees it."""
    kind: Literal["scatter"] = "scatter"
    SHOWN: ClassVar = {"path*": "item path", "path": "item metres way"}


@dataclass(frozen=True, slots=True)
class Exploded:
    item: str
    centre: Square | None
    squares: tuple[Square, ...]
    secondary: tuple[Square, ...] = ()
    kind: Literal["blast"] = "blast"
    SHOWN: ClassVar = {
        "squares*": "item squares",
        "secondary*": "item secondary",
        "centre squares*": "centre",
        "centre secondary*": "centre",
    }


@dataclass(frozen=True, slots=True)
class Rammed:
    vehicle: int | None
    attacker: int | None
    target: int | None
    square: Square
    speed: int
    hit: bool
    rolls: tuple[Roll, ...]
    """Piloting, and then the victim's Reaction if it came to that."""
    expected: int = 0
    kind: Literal["ram"] = "ram"
    SHOWN: ClassVar = {
        "target": "target square speed hit",
        "target vehicle": "vehicle",
        "target attacker": "attacker rolls expected",
    }


@dataclass(frozen=True, slots=True)
class Crashed:
    vehicle: int
    other: int | None
    square: Square
    speed: int
    damage: int
    broke_through: bool
    kind: Literal["crash"] = "crash"
    SHOWN: ClassVar = {"vehicle": "vehicle square speed damage broke_through", "vehicle other": "other"}


HarmCause = Literal["shot", "melee", "ram", "blast", "crash", "hazard"]


@dataclass(frozen=True, slots=True)
class Harmed:
    """Damage to a unit, or to a vehicle's hull."""

    target: int
    attacker: int | None
    source: str
    """The catalogue's name for what did it; empty if unknown, or for a crash."""
    cause: HarmCause
    dealt: int
    taken: int
    rolls: tuple[Roll, ...] = ()
    vital: bool = False
    """Taken from Body."""
    kind: Literal["harm"] = "harm"
    SHOWN: ClassVar = {"target": "target cause dealt taken vital", "target attacker?": "attacker source rolls"}


@dataclass(frozen=True, slots=True)
class Fell:
    unit: int
    attacker: int | None
    square: Square
    fate: Fate
    kind: Literal["fell"] = "fell"
    SHOWN: ClassVar = {"unit": "unit square fate", "unit attacker": "attacker"}


@dataclass(frozen=True, slots=True)
class ShipDamaged:
    square: Square | None
    damage: Literal["darkness", "smoke", "cable", "fluid", "weightless", "jammed-door", "breach", "cold", "stale-air"]
    roll: Roll | None
    kind: Literal["ship_damage"] = "ship_damage"
    whole_ship: bool = False
    # Alarms sound through the whole ship.
    SHOWN: ClassVar = {"": "damage roll whole_ship", "square": "square"}


@dataclass(frozen=True, slots=True)
class StuntTried:
    attacker: int | None
    """Who tried it."""
    stunt: StuntName
    square: Square | None
    """Where it was aimed."""
    hit: bool
    roll: Roll | None
    target: int | None = None
    kind: Literal["stunt"] = "stunt"
    SHOWN: ClassVar = {
        "attacker": "attacker stunt hit roll",
        "target": "target stunt hit",
        "attacker square": "square",
        "target square": "square",
    }


NoticeName = Literal[
    "reload", "aid", "pick-up", "drop", "plant", "work", "task-done", "perform", "prepare-launch", "mend", "board",
    "leave", "door", "brace", "rage", "shout", "draw", "release", "spring", "check", "afflicted", "recovered",
    "malfunction", "screen-down", "suit-ruined", "fitting", "wrecked", "mine-found", "halted", "escaped", "foiled",
    "ship-holds",
]  # fmt: skip
NoticeDetail = Literal[
    "ambushed", "blast-edge", "blocked", "concentration", "controls", "dent", "enemy-seen", "flames", "footing", "hack",
    "hold-lost", "jolted", "knocked-down", "mine-ahead", "mine-laid", "no-power", "no-retreat", "no-shot", "no-spring",
    "noticed", "off-path", "piece-ended", "pinned", "place-taken", "power-pack", "revived", "search-over", "shut",
    "stabilised", "takes-blow", "takes-shot", "too-large", "too-late", "weak-spot", "work-turn", "bar", "force",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Notice:
    """A minor event. Whoever sees the subject learns all but the square, so no other field names a figure or place."""

    name: NoticeName
    subject: int | None
    """A unit or vehicle; None for what befalls the whole battle."""
    detail: Annotated[NoticeDetail | None, OMIT_EMPTY] = None
    """Which case of that name, if not the usual one."""
    square: Square | None = None
    roll: Roll | None = None
    kind: Literal["deed"] = "deed"
    condition: Annotated[str | None, OMIT_EMPTY] = None
    """What the subject has caught, resisted or recovered from."""
    thing: Annotated[str, OMIT_EMPTY] = ""
    """An entry of the catalogue, a vehicle's part or a task's object."""
    task: Annotated[int | None, OMIT_NONE] = None
    """The place in the map's list of a task that has ended, which every side hears of."""
    tile: Annotated[Tile | None, OMIT_NONE] = None
    done: Annotated[int, OMIT_EMPTY] = 0
    total: Annotated[int, OMIT_EMPTY] = 0
    points: Annotated[int, OMIT_EMPTY] = 0
    reason: Annotated[Refusal | None, OMIT_NONE] = None
    """The rules' refusal, which only the unit's own side is told."""
    text: Annotated[str, OMIT_EMPTY] = ""
    """What a record of format 1 or 2 holds in place of the values. It follows the subject's name."""
    SHOWN: ClassVar = {
        "subject?": "name subject detail roll condition thing task tile done total points",
        "subject? square": "square",
    }


NoticeCause = Literal["sight", "close", "sound", "body", "noise", "attack"]


@dataclass(frozen=True, slots=True)
class Noticed:
    """A guard notices something, or fails its check to."""

    guard: int
    state: AwarenessState | None
    """What it becomes; None if it noticed nothing."""
    cause: NoticeCause | None
    subject: int | None = None
    square: Square | None = None
    roll: Roll | None = None
    kind: Literal["noticed"] = "noticed"


@dataclass(frozen=True, slots=True)
class Alarm:
    """A side's alarm sounds, and everyone hears it."""

    side: int
    guard: int | None = None
    kind: Literal["alarm"] = "alarm"
    SHOWN: ClassVar = {"": "side", "guard": "guard"}


Report = (
    Shot | Struck | Threw | Scattered | Exploded | Rammed | Crashed | Harmed | Fell | ShipDamaged | StuntTried | Notice
    | Handled | Suppressed | TalentUsed
    | Noticed | Alarm
)  # fmt: skip
Event = Annotated[
    Sighted | Changed | Cleared | Lost | Removed | TileChanged | PhaseBegan | Initiative | Declared | Scored
    | Prompted | Checkpoint | Ended | OrderFailed | BlastForecast | MissionEvent | Report,
    Discriminator("kind"),
]  # fmt: skip

REFEREE = 1


def audience_of(side: int | None) -> int:
    """A side's bit in an entry's audience. None is the referee, who learns all."""
    return REFEREE if side is None else 2 << side


class Entry(NamedTuple):
    """One line of a battle's journal: an event, and who learns it in this form."""

    audience: int
    event: Event
