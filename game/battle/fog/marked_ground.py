"""Marked ground: a side learns only the squares that it has seen, since the whole shape would point at the maker."""

from collections.abc import Callable

from game.grid.geometry import Square, metres_squared
from game.model.components import Position
from game.model.copying import replace
from game.model.snapshots import Marker
from game.model.talents import Mark


def visible_ground(id: int, mark: Mark, known: Callable[[Square], bool]) -> Marker | None:
    """A mark's marker cut down to the known squares. If its aim is not among them, their middle stands for it."""
    if not (squares := tuple(filter(known, mark.squares))):
        return None
    aim = mark.square
    if aim not in squares and squares != mark.squares:
        x, y = (sum(axis) // len(squares) for axis in zip(*squares, strict=True))
        aim = min(squares, key=lambda square: metres_squared(square, (x, y)))
    return Marker(id, Position(aim), replace(mark, square=aim, squares=squares))


def known_squares(known: Marker | None, mark: Mark) -> set[Square]:
    """Those of a mark that a side's marker holds. It may be left over from an earlier mark."""
    return set(known.thing.squares) if known and isinstance(known.thing, Mark) and known.thing.part_of(mark) else set()
