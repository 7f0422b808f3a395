"""Mission state: goals, flags and fired triggers, the events that change them, and the components of missions."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from game.content.schema.scenario import Goal
from game.grid.geometry import Square
from game.model.components import LooseItem
from game.model.extras import component


@component("carrying", private=False)
@dataclass(frozen=True, slots=True)
class Carrying:
    """On a unit that carries a fallen friend."""

    unit: int


@component("carried", private=False)
@dataclass(frozen=True, slots=True)
class Carried:
    """On a fallen unit that has been picked up. `by` is None once it is put down, hauled or revived."""

    by: int | None


@component("loot", private=False)
@dataclass(frozen=True, slots=True)
class Loot:
    """The mission's objects that a unit holds, by title."""

    items: tuple[str, ...]


@component("departed", private=False)
@dataclass(frozen=True, slots=True)
class Departed:
    """On a unit that has withdrawn, or has been carried off the field."""

    withdrew: bool
    turn: int


@dataclass(frozen=True, slots=True)
class GoalRevealed:
    key: str
    goal: Goal
    kind: Literal["goal_revealed"] = "goal_revealed"


@dataclass(frozen=True, slots=True)
class GoalChanged:
    """Only the team of `side` learns of it."""

    key: str
    side: int
    state: Literal["active", "met", "failed"]
    kind: Literal["goal"] = "goal"


@dataclass(frozen=True, slots=True)
class GoalScored:
    """The score of a goal that keeps its own."""

    key: str
    scores: tuple[int, ...]
    holders: tuple[int | None, ...] = ()
    """The team that holds each of its points."""
    kind: Literal["goal_scored"] = "goal_scored"


@dataclass(frozen=True, slots=True)
class TriggerFired:
    """Only the referee learns of triggers and flags."""

    trigger: int
    turn: int
    kind: Literal["trigger"] = "trigger"


@dataclass(frozen=True, slots=True)
class TriggerStopped:
    """A trigger has fired too often at one moment, and will not fire again. Every side is told."""

    trigger: int
    kind: Literal["trigger_stopped"] = "trigger_stopped"


@dataclass(frozen=True, slots=True)
class FlagChanged:
    flag: str
    raised: bool
    kind: Literal["flag"] = "flag"


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    turn: int
    kind: Literal["message"] = "message"


@dataclass(frozen=True, slots=True)
class Announced:
    """Units or vehicles will arrive as `turn` begins."""

    side: int | None
    turn: int
    squares: tuple[Square, ...]
    kind: Literal["announced"] = "announced"


@dataclass(frozen=True, slots=True)
class Arrived:
    """Their own team learns of it. Others only sight the newcomers."""

    side: int | None
    figures: tuple[int, ...]
    left_out: int = 0
    """How many found no room."""
    kind: Literal["arrival"] = "arrival"


@dataclass(frozen=True, slots=True)
class Handled:
    """A report: a unit takes an item, lifts, puts down or frees `other`, or withdraws, perhaps with `other`."""

    name: Literal["take", "carry", "put-down", "free", "withdraw"]
    unit: int
    other: int | None = None
    thing: LooseItem | None = None
    kind: Literal["handling"] = "handling"
    SHOWN: ClassVar = {"unit": "name unit thing", "unit other": "other"}


@dataclass(frozen=True, slots=True)
class Conceded:
    """Every side learns of it."""

    side: int
    kind: Literal["conceded"] = "conceded"


MissionEvent = (
    GoalRevealed
    | GoalChanged
    | GoalScored
    | TriggerFired
    | TriggerStopped
    | FlagChanged
    | Message
    | Announced
    | Arrived
    | Conceded
)


@dataclass(frozen=True, slots=True)
class MissionState:
    """As far as it is known. Copies of a view share it, so its tables are never changed in place."""

    goals: dict[str, Goal]
    states: dict[tuple[str, int], str] = field(default_factory=dict)
    """By goal and team, where there has been a `GoalChanged`."""
    scores: dict[str, GoalScored] = field(default_factory=dict)
    flags: frozenset[str] = frozenset()
    fired: tuple[TriggerFired, ...] = ()
    stopped: frozenset[int] = frozenset()
    news: tuple[Message | Announced, ...] = ()
    conceded: frozenset[int] = frozenset()

    def after(self, event: MissionEvent) -> "MissionState":
        match event:
            case GoalRevealed(key, goal):
                return replace(self, goals=self.goals | {key: goal})
            case GoalChanged(key, side, state):
                return replace(self, states=self.states | {(key, side): state})
            case GoalScored(key):
                return replace(self, scores=self.scores | {key: event})
            case TriggerFired():
                return replace(self, fired=(*self.fired, event))
            case TriggerStopped(trigger):
                return replace(self, stopped=self.stopped | {trigger})
            case FlagChanged(flag, raised):
                return replace(self, flags=self.flags | {flag} if raised else self.flags - {flag})
            case Message() | Announced():
                return replace(self, news=(*self.news, event))
            case Conceded(side):
                return replace(self, conceded=self.conceded | {side})
        return self
