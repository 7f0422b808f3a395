"""Grid arrays: the map with a cell for each square, so that a bot can score every square at once.

The arrays are shared between callers, so never written to.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_, xor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.bit_grid import BitGrid
from game.grid.geometry import DIRECTIONS, METRES_PER_SQUARE, Direction, Region, Square
from game.grid.tiles import SOFT_COVER, Tile

Cells = NDArray[Any]
NO_LINE, OPEN, SOFT, HARD = range(4)
"""What lies between a shooter and a target."""
COVERS = 4
FAR = 1023
"""The metres to a square that cannot be reached."""
_PLACE_VALUES = (1 << np.arange(FAR.bit_length(), dtype=np.int16))[::-1, None]
BRUSH, HIGH_GROUND = SOFT_COVER, frozenset({Tile.HIGH_GROUND})


def union(regions: Iterable[Region]) -> Region:
    return reduce(or_, regions, 0)


def cells(frame: BitGrid, region: Region) -> Cells:
    return _unpacked(frame.width * frame.height, region)


@lru_cache(maxsize=256)
def _unpacked(count: int, region: Region) -> Cells:
    packed = np.frombuffer(region.to_bytes(count // 8 + 1, "little"), np.uint8)
    found = np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)
    found.flags.writeable = False
    return found


def _stacked(regions: Sequence[Region], count: int) -> Cells:
    """A row of ones and zeros for each region, padded to whole bytes."""
    size = count // 8 + 1
    packed = np.frombuffer(b"".join([region.to_bytes(size, "little") for region in regions]), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(len(regions), -1)


def two_bits(frame: BitGrid, low: Region, high: Region) -> Cells:
    """1 on the squares of `low`, plus 2 on those of `high`."""
    count = frame.width * frame.height
    ones, twos = _stacked((low, high), count)
    found: Cells = (ones + twos + twos)[:count]
    return found


def indices(regions: Sequence[Region]) -> Cells:
    """The cells of each region in turn. They must not all be empty."""
    whole = union(regions)
    first = (whole & -whole).bit_length() - 1
    rows = _stacked([region >> first for region in regions], whole.bit_length() - first)
    found: Cells = rows.view(np.bool_).ravel().nonzero()[0]
    found -= np.arange(-first, rows.size - first, rows.shape[1]).repeat([region.bit_count() for region in regions])
    return found


def region_where(values: Cells) -> Region:
    return int.from_bytes(np.packbits(values, bitorder="little").tobytes(), "little")


def cell(frame: BitGrid, square: Square) -> int:
    return square[1] * frame.width + square[0]


def square_of(frame: BitGrid, index: int) -> Square:
    return index % frame.width, index // frame.width


@lru_cache(maxsize=4)
def coordinates(width: int, height: int) -> Cells:
    """A row with the x of each cell, and a row with its y."""
    return np.indices((height, width), np.int32)[::-1].reshape(2, -1)


def ring_metres(frame: BitGrid, rings: list[Region]) -> Cells:
    """The number of each square's ring, or `FAR`."""
    reached = union(rings)
    return distances(frame, list(accumulate(rings, xor, initial=reached))[1:], reached)


def distances(frame: BitGrid, beyond: list[Region], reached: Region) -> Cells:
    """The metres to each square reached, given those beyond each number of metres; `FAR` for the rest."""
    # The numbers are built bit by bit in Gray code, where the next number differs in one bit alone.
    gray, unreached, count = [0] * FAR.bit_length(), frame.everywhere ^ reached, frame.width * frame.height
    for metres, region in enumerate(beyond[: FAR - 1], 1):
        gray[-(metres & -metres).bit_length()] ^= region
    planes = _stacked([plane | unreached for plane in accumulate(gray, xor)], count)
    found: Cells = (planes[:, :count] * _PLACE_VALUES).sum(axis=0, dtype=np.int16)
    return found


def over_footprint(frame: BitGrid, values: Cells, size: int, combine: np.ufunc) -> Cells:
    """For a block with its top left on each square: the values under all of it, combined."""
    sheet = values.reshape(frame.height, frame.width).copy()
    for _ in range(size - 1):
        sheet[:-1] = combine(sheet[:-1], sheet[1:])
        sheet[:, :-1] = combine(sheet[:, :-1], sheet[:, 1:])
    return sheet.ravel()


class _Offsets(NamedTuple):
    """Facts about every offset from a square, on a sheet twice as wide and high as the map."""

    gap: Cells
    """Metres squared."""
    outward: Cells
    """A bit for each neighbour of the middle square that the line to this offset touches, its end left out."""
    inward: Cells
    """The same for the neighbours of the square at the offset."""
    behind: tuple[Cells, ...]


@lru_cache(maxsize=4)
def _offsets(width: int, height: int) -> _Offsets:
    dy, dx = np.mgrid[1 - height : height, 1 - width : width].astype(np.int32)
    outward, behind = np.zeros(dx.shape, np.uint8), []
    for direction in DIRECTIONS:
        along = dx * direction.step[0] + dy * direction.step[1]
        across = abs(dx * direction.step[1] - dy * direction.step[0])
        touches = (along > 0) & (along >= across * (2 if direction.diagonal else 1))
        touches &= (dx != direction.step[0]) | (dy != direction.step[1])
        outward |= touches.astype(np.uint8) << int(direction)
        behind.append(along < 0)
    gap = (dx * dx + dy * dy) * METRES_PER_SQUARE**2
    return _Offsets(gap, outward, outward[::-1, ::-1].copy(), tuple(behind))


def _about(frame: BitGrid, sheet: Cells, square: Square) -> Cells:
    left, top = frame.width - 1 - square[0], frame.height - 1 - square[1]
    return sheet[top : top + frame.height, left : left + frame.width].ravel()


@lru_cache(maxsize=16)
def squared_distances(frame: BitGrid, square: Square) -> Cells:
    """The metres squared from a square."""
    return _about(frame, _offsets(frame.width, frame.height).gap, square)


@lru_cache(maxsize=128)
def behind(frame: BitGrid, square: Square, facing: Direction) -> Cells:
    return _about(frame, _offsets(frame.width, frame.height).behind[facing], square)


@lru_cache(maxsize=32)
def _band_sheet(width: int, height: int, limits: tuple[int, ...]) -> Cells:
    gap = _offsets(width, height).gap
    return (np.searchsorted(np.array(limits) ** 2, gap) * COVERS).astype(np.uint8)


@lru_cache(maxsize=256)
def range_bands(frame: BitGrid, square: Square, limits: tuple[int, ...]) -> Cells:
    """`COVERS` times the number of these limits, in metres, that each square lies beyond."""
    return _about(frame, _band_sheet(frame.width, frame.height, limits), square)


def line_neighbours(frame: BitGrid, square: Square, inward: bool = False) -> Cells:
    """For the line from `square` to each square: a bit for each neighbour of its start, or end, that it touches."""
    offsets = _offsets(frame.width, frame.height)
    return _about(frame, offsets.inward if inward else offsets.outward, square)
