"""Rectangles of squares."""

from collections.abc import Iterable
from typing import NamedTuple

from game.grid.geometry import Square


class Box(NamedTuple):
    """A rectangle of squares, all four edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, a: Square, b: Square) -> "Box":
        return box_round((a, b))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def middle(self) -> Square:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def inset(self, squares: int) -> "Box":
        return Box(self.left + squares, self.top + squares, self.right - squares, self.bottom - squares)

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def holds(self, square: Square) -> bool:
        return self.left <= square[0] <= self.right and self.top <= square[1] <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]


def box_round(squares: Iterable[Square]) -> Box:
    xs, ys = zip(*squares, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))
