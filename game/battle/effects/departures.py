"""Departures: a unit leaves the field, by a goal's exit or by withdrawing."""

from game.battle.effects import burdens, casualties
from game.battle.world import World
from game.model.copying import replace
from game.model.mission import Carrying, Departed


def depart(world: World, id: int, withdrew: bool) -> None:
    """It takes along whom it carries. The mission's objects leave only by a goal's exit."""
    carrying = world.entities.get(id, Carrying)
    if withdrew:
        burdens.drop_loot(world, id)
        world.put(id, Departed(True, world.turn))
    if carrying:
        burdens.put_down(world, id)
        world.put(carrying.unit, Departed(withdrew, world.turn))
        if (health := world.units[carrying.unit].health).fate == "unconscious":
            casualties.retire(world, carrying.unit, replace(health, fate="escaped", bleeding=0))
    casualties.retire(world, id, replace(world.units[id].health, fate="escaped"))
