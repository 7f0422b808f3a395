"""Stunts: actions that turn on one check. Each is an `Action`, and so comes after the order's move."""

from dataclasses import dataclass
from typing import Literal

from game.grid.geometry import Square
from game.model.extras import component


@dataclass(frozen=True, slots=True)
class Jump:
    """Jump a gap or low cover, to land on this square."""

    square: Square
    kind: Literal["jump"] = "jump"


@dataclass(frozen=True, slots=True)
class Dive:
    """Dive to a square with cover, to land prone without drawing fire."""

    square: Square
    kind: Literal["dive"] = "dive"


@dataclass(frozen=True, slots=True)
class Tackle:
    """After a run-up, floor an enemy in reach and hold it."""

    target: int
    kind: Literal["tackle"] = "tackle"


@dataclass(frozen=True, slots=True)
class Shove:
    """Push the low cover on this square one square away, or topple it on whoever is behind it."""

    square: Square
    topple: bool = False
    kind: Literal["shove"] = "shove"


@dataclass(frozen=True, slots=True)
class Snatch:
    """Take an improvised weapon from the clutter on this square."""

    square: Square
    kind: Literal["snatch"] = "snatch"


@dataclass(frozen=True, slots=True)
class TimedBlow:
    """Stand ready, and strike once at the first enemy vehicle that comes into reach."""

    weapon: str = ""
    """Here an empty name means bare hands."""
    crew: bool = False
    """Strike at a rider in an open seat, if there is one."""
    kind: Literal["timed-blow"] = "timed-blow"


Stunt = Jump | Dive | Tackle | Shove | Snatch | TimedBlow
StuntName = Literal["jump", "dive", "tackle", "shove", "topple", "sidestep", "snatch", "timed-blow"]
"""What an event reports. A `sidestep` is the check of one on whom cover is toppled."""


@component("readied-blow")
@dataclass(frozen=True, slots=True)
class ReadiedBlow:
    """A timed blow that waits for its vehicle."""

    weapon: str = ""
    crew: bool = False
