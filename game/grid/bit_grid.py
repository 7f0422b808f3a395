"""Bitboards: sets of a map's squares, held as the bits of an integer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import isqrt

from game.grid.geometry import METRES_PER_SQUARE, STEPS, Direction, Region, Square, bearing

_SPARSE = 32


class BitGrid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.everywhere: Region = (1 << width * height) - 1
        first_column = self.everywhere // ((1 << width) - 1)
        self._not_first = self.everywhere ^ first_column
        self._not_last = self.everywhere ^ (first_column << (width - 1))

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def quarter(self, area: Sequence[Square]) -> Direction:
        """Which way the middle of an area lies from the middle of the map."""
        xs, ys = zip(*area, strict=True)
        return bearing((self.width - 1, self.height - 1), (min(xs) + max(xs), min(ys) + max(ys)))

    def bit(self, square: Square) -> Region:
        """The region of one square; empty if it is off the map."""
        x, y = square
        return 1 << (y * self.width + x) if 0 <= x < self.width and 0 <= y < self.height else 0

    def has(self, region: Region, square: Square) -> bool:
        x, y = square
        return 0 <= x < self.width and y >= 0 and region >> (y * self.width + x) & 1 == 1

    def region(self, squares: Iterable[Square]) -> Region:
        region, width, height = 0, self.width, self.height
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                region |= 1 << (y * width + x)
        return region

    def squares(self, region: Region) -> Iterator[Square]:
        """A region's squares, in reading order."""
        if region.bit_count() < _SPARSE:
            # Printing the digits would cost as much as the whole map.
            found = []
            while region:
                found.append(index := region.bit_length() - 1)
                region ^= 1 << index
            yield from ((index % self.width, index // self.width) for index in reversed(found))
            return
        bits = f"{region:b}"[::-1]
        index = bits.find("1")
        while index >= 0:
            yield index % self.width, index // self.width
            index = bits.find("1", index + 1)

    def shift(self, region: Region, direction: Direction) -> Region:
        """Every square moved one step; those that leave the map are lost."""
        dx, dy = STEPS[direction]
        if dx:
            region &= self._not_last if dx > 0 else self._not_first
        offset = dy * self.width + dx
        return region << offset & self.everywhere if offset > 0 else region >> -offset

    def corners(self, ground: Region, size: int) -> Region:
        """Where the top left square of a block of this size can be, with all of the block on this ground."""
        for _ in range(size - 1):
            ground &= self.shift(ground, Direction.WEST)
            ground &= self.shift(ground, Direction.NORTH)
        return ground

    def orthogonal_neighbours(self, region: Region) -> Region:
        """The squares one orthogonal step from any square of the region."""
        sideways = (region & self._not_last) << 1 | (region & self._not_first) >> 1
        return (sideways | region << self.width | region >> self.width) & self.everywhere

    def grow(self, region: Region) -> Region:
        """The region with all its eight-way neighbours."""
        wide = region | (region & self._not_last) << 1 | (region & self._not_first) >> 1
        return (wide | wide << self.width | wide >> self.width) & self.everywhere

    def flood(self, seeds: Region, through: Region) -> Region:
        """Flood fill from the seeds by orthogonal steps, so nothing slips between diagonal walls."""
        while (wider := seeds | self.orthogonal_neighbours(seeds) & through) != seeds:
            seeds = wider
        return seeds

    def disc(self, centre: Square, metres: int) -> Region:
        return _disc(self.width, self.height, centre, metres * metres)

    def disc_by_radius_squared(self, centre: Square, metres_squared: int) -> Region:
        """A disc given by its radius squared, which need not be a whole number of metres."""
        return _disc(self.width, self.height, centre, metres_squared)

    def ahead(self, origin: Square, facing: Direction) -> Region:
        """The half-plane in front, edge included."""
        dx, dy = STEPS[facing]
        return _half_plane(self.width, self.height, dx, dy, origin[0] * dx + origin[1] * dy)


def row_span(width: int, y: int, first: int, last: int) -> Region:
    """Columns `first` to `last` of one row, cut to the map's width."""
    first, last = max(first, 0), min(last, width - 1)
    return ((2 << last) - (1 << first)) << (y * width) if first <= last else 0


@lru_cache(maxsize=2048)
def _disc(width: int, height: int, centre: Square, metres_squared: int) -> Region:
    (x, y), limit = centre, metres_squared // METRES_PER_SQUARE**2
    rows = min(isqrt(limit), height + max(0, -y, y - height))
    shape, top = _disc_at_top(width, x, limit, rows), y - rows
    return (shape << top * width if top >= 0 else shape >> -top * width) & (1 << width * height) - 1


@lru_cache(maxsize=2048)
def _disc_at_top(width: int, x: int, limit: int, rows: int) -> Region:
    """So many rows above and below its centre, from the first row on. It serves for every square of a column."""
    region = 0
    for away in range(rows + 1):
        half = isqrt(limit - away * away)
        span = row_span(width, rows, x - half, x + half)
        region |= span << away * width | span >> away * width
    return region


@lru_cache(maxsize=2048)
def _half_plane(width: int, height: int, dx: int, dy: int, least: int) -> Region:
    region = 0
    for y in range(height):
        needed = least - y * dy
        if dx:
            region |= row_span(width, y, needed, width) if dx > 0 else row_span(width, y, 0, -needed)
        elif needed <= 0:
            region |= row_span(width, y, 0, width)
    return region
