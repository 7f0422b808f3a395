"""The components of a guard. They go when its side's alarm sounds."""

from dataclasses import dataclass
from typing import Annotated, Literal

from game.content.vocabulary import OMIT_EMPTY
from game.grid.geometry import Direction, Square
from game.model.extras import component

AwarenessState = Literal["unaware", "suspicious", "alert"]


@component("awareness", private=False)
@dataclass(frozen=True, slots=True)
class Awareness:
    """What anyone who sees a guard can tell."""

    state: AwarenessState = "unaware"
    steps: tuple[Square, ...] = ()
    """Where it will walk at the end of this turn."""
    facing: Direction | None = None
    """The way that it will then look. None if it will neither walk nor look."""
    alarm_turn: int = 0
    """For an alert guard: the turn at whose end it raises the alarm."""
    partial: Annotated[bool, OMIT_EMPTY] = False
    """In an enemy's view: it walks on out of sight after `steps`, so where it will look is not known."""


@component("duty")
@dataclass(frozen=True, slots=True)
class Duty:
    """Where a guard that is not alert means to go."""

    route: tuple[Square, ...] = ()
    """Its waypoints, or its post alone. Empty until its first turn, since deployment may still move it."""
    leg: int = 0
    facing: Direction | None = None
    """The way that it faces at a post."""
    spot: Square | None = None
    """What a suspicious guard comes to look at."""
    since: int = 0
    """The turn in which it grew suspicious."""
    searched: int = 0
    """Turns that it has spent looking round."""
    blocked: tuple[Square, ...] = ()
    """The squares of vehicles that it has walked into."""
