"""Setting off explosives."""

from typing import Any

from game.battle.ecs.scheduler import NEW, Steps
from game.battle.requests import Detonating
from game.battle.world import World
from game.grid.geometry import Square
from game.model.components import Charge, Mine, Position, Thrower
from game.tactics.combat import explosives


def detonation(
    charge: Charge, centre: Square, source: Thrower, spared: Square | None = None, forecast: bool = False
) -> tuple[Any, ...]:
    """The request for a blast."""
    return NEW, Detonating(spared, forecast), charge, Position(centre), source


def set_off(world: World, id: int) -> Steps:
    """Explode a live charge or a mine."""
    marker = world.markers[id]
    thing = marker.thing
    charge = Charge(thing.item, 1, thing.side, placed=True) if isinstance(thing, Mine) else thing
    if isinstance(charge, Charge):
        world.delete_marker(id)
        yield detonation(charge, marker.square, marker.source or explosives.default_thrower(world))
