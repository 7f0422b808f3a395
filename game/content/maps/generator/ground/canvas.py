"""The canvas on which ground is painted, and the search for room for a block."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.content.maps.blocks import Block
from game.content.maps.box import Box
from game.grid.bit_grid import BitGrid, row_span
from game.grid.geometry import Direction, Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import DOORS, OPAQUE, Tile

FRONTS = (Direction.SOUTH, Direction.WEST, Direction.NORTH, Direction.EAST)
"""Which way a block faces after so many quarter turns. It is drawn with its front at the bottom."""


class NoRoomError(Exception):
    """This ground has no place for something, and must be drawn afresh."""


class Part(NamedTuple):
    """A block in its place."""

    block: Block
    corner: Square

    @property
    def box(self) -> Box:
        x, y = self.corner
        return Box(x, y, x + self.block.width - 1, y + self.block.height - 1)

    def marked(self, mark: str) -> list[Square]:
        return self.block.marked(mark, self.corner)


class Canvas(BitGrid):
    """If it is `mirrored`, all painting is repeated half a turn round the centre."""

    def __init__(self, width: int, height: int, mirrored: bool, ship: bool) -> None:
        super().__init__(width, height)
        self.mirrored, self.ship = mirrored, ship
        self.floor = Tile.FLOOR if ship else Tile.GROUND
        self._tiles = [[self.floor] * width for _ in range(height)]
        self.land = self.area(Box(1, 1, width - 2, height - 2))
        """Where a block that the mission needs may go, even over a path."""
        self.free = self.everywhere
        """Where any block may go."""
        self.roads = self.walls = 0
        """`walls` are those that the rooms of a ship may share."""
        self.parts: list[Part] = []

    def __getitem__(self, square: Square) -> Tile:
        return self._tiles[square[1]][square[0]] if square in self else Tile.VOID

    def terrain(self) -> Terrain:
        return Terrain(map("".join, self._tiles))

    def opposite(self, square: Square) -> Square:
        return self.width - 1 - square[0], self.height - 1 - square[1]

    def area(self, box: Box) -> Region:
        left, top = max(box.left, 0), max(box.top, 0)
        row = row_span(self.width, 0, left, min(box.right, self.width - 1))
        return sum(row << y * self.width for y in range(min(box.bottom + 1, self.height) - top)) << top * self.width

    def both(self, region: Region) -> Region:
        """The region with its mirror image, where there is one."""
        return region | int(f"{region:0{self.width * self.height}b}"[::-1], 2) if self.mirrored else region

    def paint(self, tiles: Mapping[Square, Tile]) -> None:
        for (x, y), tile in tiles.items():
            self._tiles[y][x] = tile
            if self.mirrored:
                self._tiles[-1 - y][-1 - x] = tile

    def fill(self, squares: Iterable[Square], tile: Tile) -> None:
        self.paint(dict.fromkeys(squares, tile))

    def corners_for(self, ground: Region, width: int, height: int) -> Region:
        """Where the top left square of such a rectangle can be, with all of it on this ground."""
        for direction, length in ((Direction.WEST, width), (Direction.NORTH, height)):
            for _ in range(length - 1):
                ground &= self.shift(ground, direction)
        return ground

    def room_for(self, block: Block) -> Region:
        if not self.ship:
            return self.corners_for(self.free, block.width, block.height)
        inside = self.corners_for(self.free, block.width - 2, block.height - 2)
        outline = self.corners_for(self.free | self.walls, block.width, block.height)
        return outline & self.shift(inside, Direction.NORTH_WEST)

    def fronting_road(self, block: Block, front: Direction) -> Region:
        """The corners from which the middle of that side of the block touches a road."""
        (dx, dy), width, height = front.step, block.width, block.height
        offset = (-1, height // 2, height)[dy + 1] * self.width + (-1, width // 2, width)[dx + 1]
        return self.roads >> offset if offset > 0 else self.roads << -offset

    def add(self, part: Part) -> None:
        """Out of doors a lane is left round it. Aboard ship it shares the walls that are there, and adds its doors."""
        tiles, box = part.block.tiles_at(part.corner), part.box
        if self.ship:
            taken = set(self.squares(self.area(box) & ~self.free))
            tiles = {at: tile for at, tile in tiles.items() if at not in taken or _is_new_door(tile, self[at])}
            self.walls |= self.both(self.region(at for at, tile in tiles.items() if tile in _SHARED))
        self.paint(tiles)
        self.free &= ~self.both(self.area(box if self.ship else box.inset(-1)))
        self.parts.append(part)

    def force(self, part: Part) -> None:
        """Adds a block over whatever is there, with a way all round it that nothing else may take."""
        round_it = part.box.inset(-1)
        blocked = (at for at in round_it.squares() if at in self and self[at] in (Tile.WALL, Tile.WATER, Tile.DOOR))
        self.fill(list(blocked), self.floor)
        self.paint(part.block.tiles_at(part.corner))
        self.reserve(round_it)
        self.parts.append(part)

    def reserve(self, box: Box) -> None:
        others = ~self.both(self.area(box))
        self.free, self.land, self.walls = self.free & others, self.land & others, self.walls & others


_SHARED = OPAQUE | DOORS | {Tile.WINDOW}


def _is_new_door(new: Tile, old: Tile) -> bool:
    return new in DOORS and old is Tile.WALL
