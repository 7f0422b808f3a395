"""Terrain: an immutable tile map, with cached sight lines and regions."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from game.grid.bit_grid import BitGrid, row_span
from game.grid.geometry import DIRECTIONS, Direction, Region, Square, beside, step_direction
from game.grid.lines import line_bits
from game.grid.sight import FieldOfView
from game.grid.tiles import CLEAR, OPAQUE, SOLID, Tile

_TILE_OF = {tile.value: tile for tile in Tile}
# Views depend on the opaque squares alone, so terrains that agree on those may share them.
_shared_sight = lru_cache(maxsize=16)(FieldOfView)


class Terrain(BitGrid):
    def __init__(self, rows: Iterable[str]) -> None:
        self.rows = tuple(rows)
        super().__init__(len(self.rows[0]), len(self.rows))
        self._hash = hash(self.rows)
        self._regions: dict[frozenset[Tile], Region] = {}
        self._leans: dict[Square, tuple[Square, ...]] = {}
        self.opaque = self.where(OPAQUE)
        self.sight = _shared_sight(self.width, self.height, self.opaque)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and self.rows == other.rows

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Terrain"], tuple[tuple[str, ...]]]:
        return Terrain, (self.rows,)

    def __getitem__(self, square: Square) -> Tile:
        """The tile there. Beyond the edge lies void."""
        x, y = square
        return _TILE_OF[self.rows[y][x]] if 0 <= x < self.width and 0 <= y < self.height else Tile.VOID

    def changed(self, tiles: Mapping[Square, Tile]) -> "Terrain":
        rows = list(self.rows)
        for (x, y), tile in tiles.items():
            rows[y] = rows[y][:x] + tile.value + rows[y][x + 1 :]
        after = terrain_of(tuple(rows))
        regions = self._regions.copy()
        for square, tile in tiles.items():
            before, bit = self[square], self.bit(square)
            for kinds in regions:
                if (before in kinds) != (tile in kinds):
                    regions[kinds] ^= bit
        after._regions.update(regions)
        return after

    def where(self, tiles: frozenset[Tile]) -> Region:
        region = self._regions.get(tiles)
        if region is None:
            region = self._regions[tiles] = int("".join(self.rows).translate(_bit_table(tiles))[::-1], 2)
        return region

    def view(self, origin: Square) -> Region:
        """Every square with a clear line from `origin`, walls and itself included."""
        return self.sight.view(origin)

    def clear_line(self, a: Square, b: Square) -> bool:
        """Whether `b` is in `view(a)`, without working out the whole view."""
        ax, ay = a
        bx, by = b
        if ay > by:
            ax, ay, bx, by = bx, by, ax, ay
        inside, upper, to_lower = line_bits(bx - ax, by - ay, self.width)
        walls = self.opaque >> (ay * self.width + (ax if ax < bx else bx))
        return not (walls & inside or (upper and (grazed := walls & upper) and walls >> to_lower & grazed))

    def count_on_line(self, region: Region, a: Square, b: Square) -> int:
        """How many squares of a region the line crosses, its two ends left out."""
        (ax, ay), (bx, by) = (a, b) if a[1] <= b[1] else (b, a)
        inside = line_bits(bx - ax, by - ay, self.width)[0]
        return (region >> (ay * self.width + min(ax, bx)) & inside).bit_count()

    def view_through(self, origin: Square, haze: Region, depth: int) -> Region:
        """`view`, less the squares with `depth` or more of the haze on their line."""
        return self.sight.view(origin) & ~_hidden_by_haze(self.width, self.height, origin, haze, depth)

    def leans(self, square: Square) -> tuple[Square, ...]:
        """The open squares from which a unit at the end of a wall also looks and shoots."""
        found = self._leans.get(square)
        if found is None:
            ways = (way for way, leaners in self.leaners if self.has(leaners, square))
            found = self._leans[square] = tuple([beside(square, way) for way in ways])
        return found

    @cached_property
    def leaners(self) -> tuple[tuple[Direction, Region], ...]:
        """For each way, the squares from which a unit leans that way."""
        found = []
        for way in DIRECTIONS[::2]:
            outs = 0
            for side in (way.turned(2), way.turned(-2)):
                walled = self.shift(self.opaque, side)
                outs |= self.shift(walled, way) & ~walled
            found.append((way, self.shift(outs & ~self.where(SOLID), way.turned(4))))
        return tuple(found)

    def in_reach(self, a: Square, b: Square) -> bool:
        """Whether two squares are neighbours with no wall's corner between them."""
        direction = step_direction(a, b)
        if direction is None:
            return False
        return not direction.diagonal or (self[a[0], b[1]] not in SOLID and self[b[0], a[1]] not in SOLID)

    def corner_blocked(self, a: Square, b: Square) -> bool:
        """Whether a step between neighbours is a diagonal past something that cannot be stood on."""
        return a[0] != b[0] and a[1] != b[1] and (self[a[0], b[1]] not in CLEAR or self[b[0], a[1]] not in CLEAR)

    def room(self, square: Square) -> Region:
        """The squares joined to this one without passing a wall, window or doorway."""
        return self.flood(self.bit(square), self.everywhere & ~self.where(SOLID | {Tile.OPEN_DOOR, Tile.VOID}))

    @cached_property
    def open_to_void(self) -> Region:
        """The squares open to space, where a ship has no air."""
        return self.flood(self.where(frozenset({Tile.VOID})), self.everywhere & ~self.where(SOLID))


@lru_cache(maxsize=64)
def terrain_of(rows: tuple[str, ...]) -> Terrain:
    """The cached Terrain with these rows."""
    return Terrain(rows)


@lru_cache(maxsize=64)
def _bit_table(tiles: frozenset[Tile]) -> dict[int, str]:
    return {ord(tile.value): "1" if tile in tiles else "0" for tile in Tile}


@lru_cache(maxsize=512)
def _hidden_by_haze(width: int, height: int, origin: Square, haze: Region, depth: int) -> Region:
    # behind[n] holds the squares with more than n of the haze on their line.
    behind = [0] * depth
    for square in BitGrid(width, height).squares(haze):
        shadow = _shadow(width, height, origin, square)
        for layer in range(depth - 1, 0, -1):
            behind[layer] |= behind[layer - 1] & shadow
        behind[0] |= shadow
    return behind[-1]


@lru_cache(maxsize=4096)
def _shadow(width: int, height: int, origin: Square, square: Square) -> Region:
    """The squares whose line from `origin` crosses `square`."""
    (ox, oy), (sx, sy) = origin, square
    dx, dy = abs(sx - ox), abs(sy - oy)
    if dx == dy == 0:
        return 0
    region = 0
    for y in range(height):
        depth = (y - oy if sy > oy else oy - y) if dy else abs(y - oy)
        if depth < dy:
            continue
        # Columns, counted away from the origin, whose slope lies strictly between the square's outer corners.
        last = ((2 * dx + 1) * depth - 1) // (2 * dy - 1) if dy else width
        first = max((2 * dx - 1) * depth // (2 * dy + 1) + 1, dx) if dx else -last
        region |= row_span(width, y, ox + first, ox + last) if sx >= ox else row_span(width, y, ox - last, ox - first)
    return region & ~(1 << (sy * width + sx))
