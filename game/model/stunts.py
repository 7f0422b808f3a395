"""Stunts: actions that turn on one check. Each is an `Action`, and so comes after the order's move."""

from dataclasses import dataclass
from typing import Annotated, Literal

from game.model.action import Action, Place, Plain, Role, WeaponName, action
from game.model.extras import component


@action
class Jump(Action):
    """Jump a gap or low cover, to land on this square."""

    square: Place
    kind: Literal["jump"] = "jump"
    aims_at = "square"


@action
class Dive(Action):
    """Dive to a square with cover, to land prone without drawing fire."""

    square: Place
    kind: Literal["dive"] = "dive"
    aims_at = "square"


@action
class Tackle(Action):
    """After a run-up, floor an enemy in reach and hold it."""

    target: Annotated[int, Role("unit")]
    kind: Literal["tackle"] = "tackle"
    aims_at = "target"


@action
class Shove(Action):
    """Push the low cover on this square one square away, or topple it on whoever is behind it."""

    square: Place
    topple: Plain[bool] = False
    kind: Literal["shove"] = "shove"
    aims_at = "square"


@action
class Snatch(Action):
    """Take an improvised weapon from the clutter on this square."""

    square: Place
    kind: Literal["snatch"] = "snatch"
    aims_at = "square"


@action
class TimedBlow(Action):
    """Stand ready, and strike once at the first enemy vehicle that comes into reach."""

    weapon: WeaponName = ""
    """Here an empty name means bare hands."""
    crew: Plain[bool] = False
    """Strike at a rider in an open seat, if there is one."""
    kind: Literal["timed-blow"] = "timed-blow"
    usual_cost = "last"


Stunt = Jump | Dive | Tackle | Shove | Snatch | TimedBlow
StuntName = Literal["jump", "dive", "tackle", "shove", "topple", "sidestep", "snatch", "timed-blow"]
"""What an event reports. A `sidestep` is the check of one on whom cover is toppled."""


@component("readied-blow")
@dataclass(frozen=True, slots=True)
class ReadiedBlow:
    """A timed blow that waits for its vehicle."""

    weapon: str = ""
    crew: bool = False
