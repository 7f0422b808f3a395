"""Checks of the squares and sides that a map's entries name."""

from collections.abc import Iterable, Iterator

from game.content.io.validation import KeyPath
from game.content.problems import Problem
from game.content.schema.scenario import Battlefield
from game.grid.geometry import Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import Tile

Problems = Iterator[Problem]

_COUNTABLE = {Tile.WALL, Tile.DOOR, Tile.OPEN_DOOR, Tile.LOCKED_DOOR, Tile.WINDOW, Tile.BROKEN_WINDOW}
_COUNTABLE |= {Tile.LAMP, Tile.BARRED_DOOR}


def misplaced(place: KeyPath, what: str, squares: Iterable[Square], terrain: Terrain, on: frozenset[Tile]) -> Problems:
    """The first square that is off the map, or is not one of the tiles `on`."""
    for x, y in squares:
        if (x, y) not in terrain:
            yield place, f"{what} at {x},{y} is outside the map, which ends at {terrain.width - 1},{terrain.height - 1}"
            return
        if terrain[x, y] not in on:
            article = "a " if terrain[x, y] in _COUNTABLE else ""
            yield place, f"{what} at {x},{y} is inside {article}{terrain[x, y].id.replace('-', ' ')}"
            return


def no_such_side(place: KeyPath, side: int | None, field: Battlefield) -> Problems:
    if side is not None and side >= len(field.sides):
        yield place, f"there is no side {side + 1}: the map has {len(field.sides)}"


def unreachable(place: KeyPath, what: str, target: Region, side: int | None, ground: list[Region]) -> Problems:
    lost = [str(other + 1) for other, reach in enumerate(ground) if side in (None, other) and not reach & target]
    if lost:
        yield place, f"{what} is unreachable: no way on foot leads there from the start of side {' or '.join(lost)}"


def far_corner(squares: tuple[Square, ...]) -> Square:
    return max(x for x, _ in squares), max(y for _, y in squares)


def off_the_map(place: KeyPath, squares: tuple[Square, ...], terrain: Terrain) -> list[Problem]:
    what = "the square" if len(squares) == 1 else "the area's corner"
    return list(misplaced(place, what, [far_corner(squares)], terrain, frozenset(Tile)))
