"""Patrol lines: an enemy sees where a guard will walk only as far as that lies in its sight."""

from collections.abc import Callable
from itertools import takewhile

from game.grid.geometry import Square, bearing
from game.model.awareness import Awareness
from game.model.copying import replace
from game.model.extras import Extras
from game.model.snapshots import Unit


def visible_patrol(guard: Unit, sees: Callable[[Square], bool]) -> Extras:
    """The guard's public components, for an enemy who sees these squares."""
    awareness = guard.get(Awareness)
    if awareness is None or not awareness.steps:
        return guard.extras
    steps = awareness.steps
    ahead = steps[steps.index(guard.square) + 1 :] if guard.square in steps else steps
    seen = tuple(takewhile(sees, ahead))
    if not guard.up:
        awareness = replace(awareness, steps=(), facing=None, partial=False)
    elif seen == ahead:
        awareness = replace(awareness, steps=seen)
    else:
        facing = bearing(*(guard.square, *seen)[-2:]) if seen else guard.position.facing
        awareness = replace(awareness, steps=seen, facing=facing, partial=True)
    return with_awareness(guard.extras, awareness)


def with_awareness(extras: Extras, awareness: Awareness | None) -> Extras:
    return Extras(tuple(awareness if awareness and isinstance(part, Awareness) else part for part in extras.parts))
