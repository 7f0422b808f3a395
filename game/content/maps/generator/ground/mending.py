"""Mends the seams between blocks, so that every door leads somewhere and all the ground is joined."""

from functools import reduce
from operator import or_

from game.content.maps.generator.ground.canvas import Canvas, NoRoomError, Part
from game.content.maps.generator.seeded_random import SeededRandom
from game.grid.geometry import Direction, Region
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, DOORS, WALKABLE, Tile

_ROUNDS = 5
_SMALLEST_ROOM = 5
_MOST_LOST = 8
"""No more than one walkable square in so many may be filled in."""
_WALL, _WATER = frozenset({Tile.WALL}), frozenset({Tile.WATER})


def mend(canvas: Canvas, heart: Part, chance: SeededRandom) -> Terrain:
    """Raises NoRoomError if too much is cut off from the heart."""
    terrain = canvas.terrain()
    walkable = terrain.where(WALKABLE)
    blind = terrain.where(DOORS | {Tile.WINDOW, Tile.BROKEN_WINDOW}) & ~_between(canvas, walkable, walkable)
    canvas.fill(canvas.squares(blind & (terrain.where(DOORS) | (-1 if canvas.ship else 0))), Tile.WALL)
    terrain = canvas.terrain()
    seeds = canvas.region(heart.marked("goal")) or canvas.area(heart.box.inset(2)) & terrain.where(CLEAR)
    joined = seeds & -seeds
    for _ in range(_ROUNDS):
        walkable = terrain.where(WALKABLE)
        joined = canvas.flood(joined, walkable)
        if not _open_pockets(canvas, terrain, joined, chance):
            break
        terrain = canvas.terrain()
    walkable = terrain.where(WALKABLE)
    lost = walkable & ~canvas.flood(joined, walkable)
    if lost.bit_count() * _MOST_LOST > walkable.bit_count():
        raise NoRoomError
    canvas.fill(canvas.squares(lost), Tile.WALL)
    shore = lost & canvas.grow(terrain.where(_WATER)) & ~canvas.grow(terrain.where(_WALL))
    canvas.fill(canvas.squares(shore), Tile.WATER)
    return canvas.terrain()


def _between(canvas: Canvas, one: Region, other: Region) -> Region:
    """The squares with one region on one side, and the other opposite."""
    ways = (Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST)
    return reduce(or_, (canvas.shift(one, way) & canvas.shift(other, way.turned(4)) for way in ways))


def _open_pockets(canvas: Canvas, terrain: Terrain, joined: Region, chance: SeededRandom) -> bool:
    """Gives a door to each pocket that one wall parts from the joined ground. Whether there was any."""
    pockets, doors = terrain.where(WALKABLE) & ~joined, []
    clear = terrain.where(CLEAR)
    walls = terrain.where(_WALL) & _between(canvas, pockets & clear, joined & clear)
    while pockets:
        pocket = canvas.flood(pockets & -pockets, pockets)
        pockets &= ~canvas.both(pocket)
        if pocket.bit_count() >= _SMALLEST_ROOM and (places := walls & canvas.orthogonal_neighbours(pocket)):
            doors.append(chance.pick(list(canvas.squares(places))))
    canvas.fill(doors, Tile.DOOR if canvas.ship else Tile.RUBBLE)
    return bool(doors)
