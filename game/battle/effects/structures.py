"""Doors, and damage to walls, windows and cover."""

from game.battle.world import World
from game.grid.geometry import Square
from game.grid.lines import squares_crossed
from game.grid.tiles import BREAKABLE, Tile
from game.model.components import Fuse, Held
from game.tactics.combat.demolition import ruin_of
from game.tactics.combat.explosives import default_thrower
from game.tactics.combat.hulls import is_hull
from game.tactics.ground import fuel_charge

_WINDOWS = frozenset({Tile.WINDOW})


def set_door(world: World, square: Square, tile: Tile) -> None:
    world.set_tile(square, tile, world.damage.get(square, 0))
    for id, held in world.entities.each(Held):
        if not world.terrain.in_reach(world.units[id].square, world.units[held.by].square):
            world.notify("release", held.by, "hold-lost")
            world.drop(id, Held)


def damage_structure(world: World, square: Square, points: int) -> None:
    tile = world.terrain[square]
    if tile not in BREAKABLE or not points:
        return
    if points < world.structure_left(square):
        world.set_tile(square, tile, world.damage.get(square, 0) + points)
    else:
        demolish(world, square)


def demolish(world: World, square: Square) -> None:
    holed = world.terrain[square] is Tile.FUEL
    world.set_tile(square, ruin_of(world, square), 0)
    if holed:
        # One that is holed as a turn ends waits for the next, so that no drum goes up unmarked.
        fuse = Fuse(world.turn + (world.views[0].phase == "end"))
        world.add_marker(square, fuel_charge(world), fuse, default_thrower(world))


def break_windows(world: World, start: Square, end: Square, breaches: bool = True) -> None:
    """What flies through a window breaks the glass, and leaves a sill that is still cover.

    A window onto space holds, unless the attack `breaches` hulls.
    """
    if world.terrain.count_on_line(world.terrain.where(_WINDOWS), start, end):
        for square in squares_crossed(start, end):
            if world.terrain[square] is Tile.WINDOW and (breaches or not is_hull(world, square)):
                world.set_tile(square, Tile.BROKEN_WINDOW, 0)
