"""Squares, the eight directions, and distances in exact integers."""

from enum import IntEnum
from functools import lru_cache
from math import isqrt

Square = tuple[int, int]
Region = int
"""A set of squares as bits: bit `y * width + x` stands for square `x, y`."""

METRES_PER_SQUARE = 2
"""The unit of measure of every map, and so not a number to tune."""

STEPS: tuple[Square, ...] = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Direction(IntEnum):
    """Clockwise on the screen, where y grows downwards."""

    EAST = 0
    SOUTH_EAST = 1
    SOUTH = 2
    SOUTH_WEST = 3
    WEST = 4
    NORTH_WEST = 5
    NORTH = 6
    NORTH_EAST = 7

    @property
    def step(self) -> Square:
        return STEPS[self]

    @property
    def diagonal(self) -> bool:
        return self % 2 == 1

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")

    def turned(self, eighths: int) -> "Direction":
        return DIRECTIONS[(self + eighths) % 8]

    def eighths_to(self, other: "Direction") -> int:
        """The size of the shorter turn, from 0 to 4."""
        return min((self - other) % 8, (other - self) % 8)


DIRECTIONS = tuple(Direction)
DIRECTION_OF_STEP = dict(zip(STEPS, DIRECTIONS, strict=True))


def beside(square: Square, direction: Direction) -> Square:
    dx, dy = STEPS[direction]
    return square[0] + dx, square[1] + dy


def neighbours(square: Square) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in STEPS]


def step_direction(start: Square, end: Square) -> Direction | None:
    """The direction of one step, or None if the squares are not neighbours."""
    return DIRECTION_OF_STEP.get((end[0] - start[0], end[1] - start[1]))


def steps_apart(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def metres_squared(a: Square, b: Square) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return (dx * dx + dy * dy) * METRES_PER_SQUARE * METRES_PER_SQUARE


def within(a: Square, b: Square, metres: int) -> bool:
    return metres_squared(a, b) <= metres * metres


def metres_between(a: Square, b: Square) -> int:
    """Rounded up, so that comparing it with a whole number of metres is exact."""
    squared = metres_squared(a, b)
    return isqrt(squared - 1) + 1 if squared else 0


def bearing(start: Square, end: Square) -> Direction:
    """The nearest of the eight directions; east if the squares are the same."""
    return _bearing(end[0] - start[0], end[1] - start[1])


@lru_cache(maxsize=4096)
def _bearing(dx: int, dy: int) -> Direction:
    major, minor = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    # minor / major < tan(22.5°) = √2 - 1, squared to stay in integers.
    if (major + minor) ** 2 < 2 * major * major:
        dx, dy = (dx, 0) if abs(dx) == major else (0, dy)
    return DIRECTION_OF_STEP.get(((dx > 0) - (dx < 0), (dy > 0) - (dy < 0)), Direction.EAST)


def in_front(origin: Square, facing: Direction, square: Square) -> bool:
    """Whether a square lies in the half-plane ahead, edge included."""
    dx, dy = STEPS[facing]
    return (square[0] - origin[0]) * dx + (square[1] - origin[1]) * dy >= 0


@lru_cache(maxsize=4096)
def footprint(corner: Square, size: int) -> tuple[Square, ...]:
    """The squares of a block whose top left square is `corner`."""
    x, y = corner
    return tuple((x + dx, y + dy) for dy in range(size) for dx in range(size))
