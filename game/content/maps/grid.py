"""The `grid` of a map file: its tiles, and the squares on which the sides start."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.content.vocabulary import MAX_MAP_SIZE, MAX_SIDES
from game.grid.geometry import Square, neighbours, steps_apart
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, WALKABLE, Tile

START_DIGITS = "".join(str(side + 1) for side in range(MAX_SIDES))
_KNOWN = frozenset(START_DIGITS) | {tile.value for tile in Tile}
_OTHER_CASE = str.maketrans({known.swapcase(): known for known in _KNOWN})
_MISTAKEN_FOR = {"0": "o", "X": "#", "x": "#", "W": "#", "|": "#", "\\": "/", " ": ".", "·": ".", "…": "...", "–": "-"}
_STARTS_IN_AN_AREA = 12
_START_TILES = (Tile.GROUND, Tile.FLOOR, Tile.ROAD, Tile.HIGH_GROUND)


class RowFault(NamedTuple):
    line: int | None
    """Counted from 0 in the grid's text, blank lines included; None for the grid as a whole."""
    cause: str


class ParsedGrid(NamedTuple):
    rows: tuple[str, ...]
    """Mended where there are faults, so that the rest of the file can still be checked; empty if past mending."""
    starts: dict[int, list[Square]]
    faults: list[RowFault]


def read_grid(text: str) -> ParsedGrid:
    body = text.strip()
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
    if not body:
        return ParsedGrid((), {}, [RowFault(None, "the grid has no rows")])
    if (height := body.count("\n") + 1) > MAX_MAP_SIZE:
        return ParsedGrid((), {}, [RowFault(None, f"the grid has {height} rows; the limit is {MAX_MAP_SIZE}")])
    lines = [line.rstrip() for line in text.rstrip().rsplit("\n", height)[-height:]]
    lines = _dedented(lines)
    if (widest := max(map(len, lines))) > MAX_MAP_SIZE:
        cause = f"the grid is {widest} squares wide; the limit is {MAX_MAP_SIZE}"
        return ParsedGrid((), {}, [RowFault(None, cause)])
    lines = [line.translate(_OTHER_CASE) for line in lines]
    width = Counter(len(line) for line in lines if line).most_common(1)[0][0]
    faults = [RowFault(blank_lines + y, cause) for y, line in enumerate(lines) for cause in _row_faults(y, line, width)]
    squares = [[mark if mark in _KNOWN else Tile.GROUND.value for mark in line.ljust(width)[:width]] for line in lines]
    starts = _take_starts(squares)
    return ParsedGrid(tuple("".join(row) for row in squares), starts, faults)


def _dedented(lines: list[str]) -> list[str]:
    """Uneven indents do no harm while the rows agree in length; otherwise a leading space may be a missing square."""
    bare = [line.lstrip() for line in lines]
    if len(set(map(len, bare))) == 1:
        return bare
    indent = min(len(line) - len(line.lstrip()) for line in lines if line)
    return [line[indent:] for line in lines]


def _row_faults(y: int, line: str, width: int) -> Iterator[str]:
    if len(line) != width:
        yield f"row {y + 1} (y = {y}) has {len(line)} squares, but other rows have {width}"
    for mark in sorted(set(line) - _KNOWN, key=line.index)[:3]:
        shown = f'"{mark}"' if mark.isprintable() else f"U+{ord(mark):04X}"
        meant = _MISTAKEN_FOR.get(mark, unicodedata.normalize("NFKC", mark))
        hint = f'; did you mean "{meant}"?' if set(meant) <= _KNOWN else f"; a grid may hold {' '.join(sorted(_KNOWN))}"
        yield f"row {y + 1} has the unknown character {shown} at {line.index(mark)},{y}{hint}"


def _take_starts(squares: list[list[str]]) -> dict[int, list[Square]]:
    """Replaces each patch of start digits with the commonest footing round it."""
    marks = {(x, y): mark for y, row in enumerate(squares) for x, mark in enumerate(row)}
    waiting = {square for square, mark in marks.items() if mark in START_DIGITS}
    starts: dict[int, list[Square]] = {}
    for first in sorted(waiting):
        starts.setdefault(START_DIGITS.index(marks[first]), []).append(first)
        if first not in waiting:
            continue
        waiting.remove(first)
        patch = [first]
        for square in patch:
            joined = waiting.intersection(neighbours(square))
            waiting -= joined
            patch += joined
        around = Counter(marks.get(near) for square in patch for near in neighbours(square))
        footing = max(_START_TILES, key=lambda tile: around[tile.value])
        for x, y in patch:
            squares[y][x] = footing.value
    return starts


def front_first(squares: Sequence[Square], terrain: Terrain) -> tuple[Square, ...]:
    """Sorts starts nearest the middle first, in an order that turns with the map, so symmetric maps deploy alike."""
    offset = {(x, y): (2 * x + 1 - terrain.width, 2 * y + 1 - terrain.height) for x, y in squares}
    out_x, out_y = (sum(axis) for axis in zip(*offset.values(), strict=True))

    def rank(square: Square) -> tuple[int, int]:
        x, y = offset[square]
        return x * x + y * y, x * out_y - y * out_x

    return tuple(sorted(squares, key=rank))


def spread_out(area: Sequence[Square], terrain: Terrain) -> tuple[Square, ...]:
    """Starts for a deployment area: at its front, and a square apart, so that one blast cannot take a whole squad."""
    starts: list[Square] = []
    for square in front_first(area, terrain):
        if len(starts) < _STARTS_IN_AN_AREA and all(steps_apart(square, other) > 1 for other in starts):
            starts.append(square)
    return tuple(starts)


def opposite_ends(terrain: Terrain) -> tuple[Square, Square]:
    """Two starts at the far ends of the largest stretch of walkable ground."""
    clear, walkable = terrain.where(CLEAR), terrain.where(WALKABLE)
    best, left = 0, clear
    while left.bit_count() > best.bit_count():
        stretch = terrain.flood(left & -left, walkable) & clear
        left &= ~stretch
        best = max(best, stretch, key=int.bit_count)
    squares = list(terrain.squares(best or terrain.everywhere))
    along, across, breadth = (0, 1, terrain.height) if terrain.width >= terrain.height else (1, 0, terrain.width)

    def end(way: int) -> Square:
        return min(squares, key=lambda at: (way * at[along], abs(2 * at[across] + 1 - breadth), way * at[across]))

    return end(1), end(-1)


def farthest_from(squares: list[Square], terrain: Terrain) -> Square:
    """The clear square that is the longest walk from these; with none given, one end of the map."""
    walkable, clear = terrain.where(WALKABLE), terrain.where(CLEAR)
    reached, last = terrain.region(square for square in squares if square in terrain), 0
    while ring := terrain.grow(reached) & walkable & ~reached:
        reached, last = reached | ring, ring & clear or last
    return next(iter(terrain.squares(last)), None) or opposite_ends(terrain)[0]
