"""Barring a door, and forcing the bar."""

from game.battle.actions.registry import handles
from game.battle.effects.structures import set_door
from game.battle.world import World
from game.grid.tiles import Tile
from game.tactics.actions.door_bars import BarDoor, ForceDoor, force_roll


@handles(BarDoor)
def bar_door(world: World, id: int, action: BarDoor) -> None:
    world.notify("door", id, "bar", square=action.square)
    set_door(world, action.square, Tile.BARRED_DOOR)


@handles(ForceDoor)
def force_door(world: World, id: int, action: ForceDoor) -> None:
    verdict, roll = world.attempt(force_roll(world, world.units[id]))
    world.notify("check", id, "force", square=action.square, roll=roll)
    if verdict.hit:
        set_door(world, action.square, Tile.DOOR)
