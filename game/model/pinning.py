"""The components of pinning. All who see a unit know that it is pinned; by whom is private, so no gunner is shown."""

from dataclasses import dataclass

from game.grid.geometry import Square
from game.model.extras import component


@component("pinned", private=False)
@dataclass(frozen=True, slots=True)
class Pinned:
    square: Square
    """Where it is pinned. A unit that a preview imagines elsewhere is free."""
    until: int
    """The turn at whose end it passes, if nothing has ended it."""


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
