"""Map builder: a symmetric tile canvas, rectangles, and seeded random numbers."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from game.grid.geometry import Square
from game.grid.tiles import Tile

Item = TypeVar("Item")


class SeededRandom:
    """Random numbers built on `Random.random` alone, whose results Python keeps the same from version to version."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def percent(self, chance: int) -> bool:
        return self.between(1, 100) <= chance

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())


class Box(NamedTuple):
    """A rectangle of squares, all four edges included."""

    left: int
    top: int
    right: int
    bottom: int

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

    def transposed(self) -> "Box":
        return Box(self.top, self.left, self.bottom, self.right)

    def overlaps(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    def sides(self) -> list[list[Square]]:
        """North, south, west and east, without the corners."""
        xs, ys = range(self.left + 1, self.right), range(self.top + 1, self.bottom)
        level = [[(x, y) for x in xs] for y in (self.top, self.bottom)]
        return level + [[(x, y) for y in ys] for x in (self.left, self.right)]

    def cut(self, chance: SeededRandom, least: int, gap: int) -> tuple["Box", "Box"] | None:
        """Splits the longer way in two, `gap` squares apart; with a gap of -1 the parts share a wall."""
        spare = max(self.width, self.height) - 2 * least - gap
        if spare < 0:
            return None
        first = least + chance.between(spare // 4, spare - spare // 4)
        if self.width >= self.height:
            return self._replace(right=self.left + first - 1), self._replace(left=self.left + first + gap)
        return self._replace(bottom=self.top + first - 1), self._replace(top=self.top + first + gap)

    def divided(self, chance: SeededRandom, least: int, most: int, gap: int) -> list["Box"]:
        """Binary space partition: splits until no part is longer than `most`."""
        parts = self.cut(chance, least, gap) if max(self.width, self.height) > most else None
        return [box for part in parts for box in part.divided(chance, least, most, gap)] if parts else [self]


class MapBuilder:
    """A tile canvas. All painting is repeated half a turn round the centre, so both sides get the same ground."""

    def __init__(self, width: int, height: int, chance: SeededRandom) -> None:
        self.width, self.height, self.chance = width, height, chance
        self._tiles = [[Tile.GROUND] * width for _ in range(height)]

    def __getitem__(self, square: Square) -> Tile:
        x, y = square
        return self._tiles[y][x] if 0 <= x < self.width and 0 <= y < self.height else Tile.VOID

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(row) for row in self._tiles)

    def opposite(self, square: Square) -> Square:
        return self.width - 1 - square[0], self.height - 1 - square[1]

    def central(self, half_width: int, half_height: int) -> Box:
        corner = self.width // 2 - half_width, self.height // 2 - half_height
        return Box(*corner, *self.opposite(corner))

    def paint(self, squares: Iterable[Square], tile: Tile, over: Collection[Tile] = ()) -> None:
        """With `over`, only those tiles are painted over."""
        for x, y in squares:
            if 0 <= x < self.width and 0 <= y < self.height and (not over or self._tiles[y][x] in over):
                self._tiles[y][x] = self._tiles[-1 - y][-1 - x] = tile

    def blob(self, box: Box) -> list[Square]:
        """A rounded patch with a ragged edge, filling the box."""
        wide, high = box.width, box.height
        patch = {
            (x, y)
            for x, y in box.squares()
            if ((2 * x - box.left - box.right) * high) ** 2 + ((2 * y - box.top - box.bottom) * wide) ** 2
            <= (wide * high) ** 2 * self.chance.between(65, 115) // 100
        }
        # A square that hangs on by one side looks like a spike.
        return [(x, y) for x, y in sorted(patch) if len(patch & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}) > 1]

    def somewhere(self, within: Box, width: int, height: int) -> Box:
        """A randomly placed box of this size, or as near to it as fits."""
        width, height = min(width, within.width), min(height, within.height)
        left = self.chance.between(within.left, within.right - width + 1)
        top = self.chance.between(within.top, within.bottom - height + 1)
        return Box(left, top, left + width - 1, top + height - 1)

    def barricade(self, within: Box, over: Collection[Tile]) -> None:
        """A short run of low cover, often with a corner."""
        length = self.chance.between(2, 3)
        run = self.somewhere(within, *self.chance.pick(((length, 1), (1, length))))
        squares = run.squares()
        if length == 3 and run.left < within.right and run.top < within.bottom and self.chance.percent(50):
            squares = [(run.left, run.top), (run.left + 1, run.top), (run.left, run.top + 1)]
        self.paint(squares, Tile.LOW_COVER, over)


class MapLayout(NamedTuple):
    """What a generator returns besides tiles: texts, theme, the goal's zone and the possible starts."""

    title: str
    briefing: str
    goal: str
    theme: str
    zone: Box
    camps: list[Box]
    """Where the first side might start, best first."""
    place: str = "middle"
    """What a briefing calls the zone."""


def start_areas(strip: Box) -> list[Box]:
    """Every start area, two squares by three, down the left edge of a strip."""
    return [Box(strip.left, top, strip.left + 1, top + 2) for top in range(strip.top, strip.bottom - 1)]
