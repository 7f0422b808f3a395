"""Burdens: the fallen friend that a unit carries, and the mission's objects that it holds."""

from game.battle.world import World
from game.content.schema.scenario import PlacedItem
from game.model.components import Dropped, LooseItem, Position
from game.model.mission import Carried, Carrying, Loot
from game.tactics.goals import loot_of
from game.tactics.spawn import new_weapon


def lift(world: World, id: int, friend: int) -> None:
    position = world.units[id].position
    lying = Position(position.square, position.facing, prone=True)
    world.put_all([(friend, Carried(id)), (friend, lying), (id, Carrying(friend))])


def put_down(world: World, id: int) -> None:
    if carrying := world.entities.get(id, Carrying):
        world.put_all([(carrying.unit, Carried(None))], ((id, Carrying),))


def set_free(world: World, id: int) -> None:
    """Whoever carries this unit lets go."""
    if (carried := world.entities.get(id, Carried)) and carried.by is not None:
        put_down(world, carried.by)


def drop_loot(world: World, id: int) -> None:
    for title in loot_of(world.units[id]):
        world.add_marker(world.units[id].square, LooseItem(title=title))
    world.drop(id, Loot)


def lay_out(world: World, item: PlacedItem) -> None:
    weapon = item.gear in world.catalogue.weapons
    thing = Dropped(new_weapon(world.catalogue, item.gear)) if weapon else LooseItem(item.gear, item.title, item.count)
    id = world.add_marker(item.at, thing)
    for side, view in enumerate(world.views):
        if not item.hidden and id not in view.markers:
            world.fog.memory.reveal(side, world.markers[id])
