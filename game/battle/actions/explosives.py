"""Throwing, launching and planting explosives."""

from game.battle.actions.registry import handles
from game.battle.effects import weapons
from game.battle.requests import Throwing
from game.battle.world import World
from game.grid.tiles import BREAKABLE
from game.model.components import Fuse, Mine
from game.model.copying import replace
from game.model.orders import Launch, Plant, Throw
from game.tactics.combat import explosives


@handles(Throw)
def throw(world: World, id: int, action: Throw | Launch) -> None:
    world.entities.put(id, Throwing(action, world.units[id], action.count))
    weapons.use_up(world, id, action.item, action.count)


@handles(Plant)
def plant(world: World, id: int, action: Plant) -> None:
    unit, explosive = world.units[id], world.catalogue.explosives[action.item]
    source = explosives.thrower_of(unit, explosives.explosive_attempt(world, unit, action))
    weapons.use_up(world, id, action.item, action.count)
    if explosive.use == "mine":
        world.tell_side("plant", unit, "mine-laid", thing=action.item)
        world.add_marker(action.square, Mine(action.item, unit.side), source=source)
        return
    charge = replace(
        explosives.charge_for(unit, explosive, action),
        cone=explosives.cone_direction(explosive, unit.square, action.square),
        against=action.square if world.terrain[action.square] in BREAKABLE else None,
    )
    square = explosives.resting_square(world, unit.square, action.square)
    world.notify("plant", id, square=square, thing=action.item)
    world.add_marker(square, charge, Fuse(world.turn + action.fuse), source)
