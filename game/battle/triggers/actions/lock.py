"""Lock, unlock or open a door. A door that is destroyed, or has someone in it, stays as it is."""

from game.battle.effects.structures import set_door
from game.battle.world import World
from game.content.schema.triggers import SetDoor
from game.grid.tiles import Tile

_CHANGES = {
    "lock": {Tile.DOOR: Tile.LOCKED_DOOR, Tile.OPEN_DOOR: Tile.LOCKED_DOOR, Tile.BARRED_DOOR: Tile.LOCKED_DOOR},
    "unlock": {Tile.LOCKED_DOOR: Tile.DOOR},
    "open": {Tile.DOOR: Tile.OPEN_DOOR, Tile.LOCKED_DOOR: Tile.OPEN_DOOR, Tile.BARRED_DOOR: Tile.OPEN_DOOR},
}


def run(world: World, action: SetDoor) -> None:
    if (tile := _CHANGES[action.kind].get(world.terrain[action.at])) and not world.occupant(action.at):
        set_door(world, action.at, tile)
