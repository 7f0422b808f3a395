"""A squad's plan, as a bot tells it."""

from dataclasses import dataclass

from game.content.vocabulary import PlanKind
from game.grid.geometry import Square


@dataclass(frozen=True, slots=True)
class SquadPlan:
    kind: PlanKind
    place: Square
    """What it is after."""
    main: Square
    """Where most of the squad is going."""
    detached: tuple[int, ...] = ()
    """The units sent to `place`, if that is elsewhere."""
    posts: tuple[tuple[int, Square], ...] = ()
    """Each unit that has a part in it, and where that unit is bound."""
