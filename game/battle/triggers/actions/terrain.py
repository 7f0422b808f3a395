"""Change the terrain. A square is left as it is if whoever is on it could not stay."""

from game.battle.effects.structures import set_door
from game.battle.world import World
from game.content.schema.triggers import ChangeTerrain
from game.grid.tiles import CLEAR
from game.model.snapshots import Vehicle
from game.tactics.movement.driving import drivable


def run(world: World, action: ChangeTerrain) -> None:
    for square in action.area:
        there = world.occupant(square)
        footing = drivable(world, there) if isinstance(there, Vehicle) else CLEAR
        if world.terrain[square] != action.tile and (there is None or action.tile in footing):
            world.damage[square] = 0
            set_door(world, square, action.tile)
