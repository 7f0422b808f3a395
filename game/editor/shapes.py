"""Terrain tools: the squares that each shape paints, and moving, copying, mirroring and resizing."""

from typing import NamedTuple

from game.editor.document import MapDocument, Rows, painted
from game.grid.bit_grid import BitGrid
from game.grid.geometry import Square
from game.grid.lines import squares_crossed
from game.grid.tiles import Tile

Paint = dict[Square, str]


class Box(NamedTuple):
    """Both corners are included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, a: Square, b: Square) -> "Box":
        return cls(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))

    @property
    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    def holds(self, square: Square) -> bool:
        return self.left <= square[0] <= self.right and self.top <= square[1] <= self.bottom

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)


def line(start: Square, end: Square, mark: str) -> Paint:
    return dict.fromkeys((start, *squares_crossed(start, end), end), mark)


def rectangle(start: Square, end: Square, mark: str) -> Paint:
    return dict.fromkeys(Box.between(start, end).squares, mark)


def room(start: Square, end: Square, mark: str) -> Paint:
    """Walls round a floor; of hull, if that is the chosen terrain."""
    box, wall = Box.between(start, end), Tile.HULL if mark == Tile.HULL else Tile.WALL
    inside = Box(box.left + 1, box.top + 1, box.right - 1, box.bottom - 1)
    return {square: (Tile.FLOOR if inside.holds(square) else wall).value for square in box.squares}


def fill(rows: Rows, start: Square, mark: str) -> Paint:
    grid, old = BitGrid(len(rows[0]), len(rows)), rows[start[1]][start[0]]
    alike = int("".join("1" if each == old else "0" for each in "".join(rows))[::-1], 2)
    return dict.fromkeys(grid.squares(grid.flood(grid.bit(start), alike)), mark)


def copied(rows: Rows, box: Box) -> Rows:
    return tuple(row[max(box.left, 0) : box.right + 1] for row in rows[max(box.top, 0) : box.bottom + 1])


def pasted(patch: Rows, corner: Square) -> Paint:
    return {(corner[0] + x, corner[1] + y): mark for y, row in enumerate(patch) for x, mark in enumerate(row)}


def move(document: MapDocument, box: Box, dx: int, dy: int) -> None:
    """The terrain and all that stands on it. Ground is left behind."""
    tiles = dict.fromkeys(box.squares, Tile.GROUND.value)
    tiles |= pasted(copied(document.rows, box), (box.left + dx, box.top + dy))
    document.rearrange(painted(document.rows, tiles), lambda at: (at[0] + dx, at[1] + dy) if box.holds(at) else at)


def mirror(document: MapDocument, box: Box, across: bool) -> None:
    """Left for right, or else top for bottom."""

    def image(at: Square) -> Square:
        if not box.holds(at):
            return at
        return (box.left + box.right - at[0], at[1]) if across else (at[0], box.top + box.bottom - at[1])

    tiles = pasted(copied(document.rows, box), (box.left, box.top))
    document.rearrange(painted(document.rows, {image(at): mark for at, mark in tiles.items()}), image)


def resize(document: MapDocument, width: int, height: int) -> None:
    """At the right and bottom edges."""
    rows = (*document.rows, *[""] * height)[:height]
    document.rearrange(tuple(row[:width].ljust(width, Tile.GROUND.value) for row in rows), lambda at: at)
