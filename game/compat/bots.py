"""Released functions of `bots` that the game no longer uses."""

from game.bots.utility.analysis.arrays import Cells, cells
from game.grid.terrain import Terrain
from game.grid.tiles import Tile


def cells_of(terrain: Terrain, tiles: frozenset[Tile]) -> Cells:
    return cells(terrain, terrain.where(tiles))
