"""The action and components of pinning. All who see a unit know that it is pinned; by whom is private."""

from dataclasses import dataclass
from typing import Annotated, Literal

from game.grid.geometry import Square
from game.model.action import Action, Place, Role, WeaponName, action
from game.model.extras import component


@action
class Suppress(Action):
    """Pin every enemy on and next to a square. With a `target`, the fire follows that unit to wherever it then is."""

    square: Place
    target: Annotated[int | None, Role("unit")] = None
    weapon: WeaponName = ""
    kind: Literal["suppress"] = "suppress"
    aims_at = "square"
    usual_cost = "last"


@component("pinned", private=False)
@dataclass(frozen=True, slots=True)
class Pinned:
    square: Square
    """Where it is pinned. A unit that a preview imagines elsewhere is free, unless the pin clings."""
    until: int
    """The turn at whose end it passes, if nothing has ended it."""
    clings: bool = False
    """One who breaks cover stays pinned for the rest of that turn. It is so of a gunner's pin where sides declare."""


@component("pinned-by")
@dataclass(frozen=True, slots=True)
class PinnedBy:
    """On a pinned unit, while its side sees the gunner."""

    gunner: int
    weapon: str


@component("suppressing")
@dataclass(frozen=True, slots=True)
class Suppressing:
    """On a gunner: whom it keeps pinned, with what and from where."""

    targets: tuple[int, ...]
    weapon: str
    square: Square
