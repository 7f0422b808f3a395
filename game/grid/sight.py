"""Exact sight from one square, by an interval scan over rows of open squares."""

import re

from game.grid.geometry import Region, Square

# A slope x/y is kept as floor(x * 2**20 / y). Slopes on a map of 256 rows differ by more than
# 2**-20, so these integers order and equate them exactly.
_SCALE = 20
_OPEN_RUN = re.compile("0+")

Run = tuple[int, int]


class Sight:
    """All views through one pattern of opaque squares, each worked out once."""

    def __init__(self, width: int, height: int, opaque: Region) -> None:
        self._width = width
        self._height = height
        self._opaque = opaque
        self._views: dict[Square, Region] = {}
        self._rows: list[list[Run]] = []

    def view(self, origin: Square) -> Region:
        """Every square with a clear line from `origin`, walls and itself included."""
        seen = self._views.get(origin)
        if seen is None:
            if len(self._views) * self._width * self._height > 1 << 24:
                self._views.clear()
            seen = self._views[origin] = self.scan(origin)
        return seen

    def scan(self, origin: Square) -> Region:
        """`view` without its cache."""
        width, height = self._width, self._height
        ox, oy = origin
        if self._opaque >> (oy * width + ox) & 1:
            return Sight(width, height, self._opaque ^ (1 << (oy * width + ox))).scan(origin)
        rows = self._rows or self._find_runs()
        first, last = next(run for run in rows[oy] if run[1] >= ox)
        seen = (2 << (oy * width + min(last + 1, width - 1))) - (1 << (oy * width + max(first - 1, 0)))
        low, high = (2 * (first - ox) - 1) << _SCALE, (2 * (last - ox) + 1) << _SCALE
        # A beam: the row that it enters, its way, its closed range of slopes, and the run that it leaves.
        beams = [(oy + way, way, low, high, first, last) for way in (1, -1)]
        while beams:
            y, way, low, high, came_first, came_last = beams.pop()
            if not 0 <= y < height:
                continue
            depth = (y - oy) * way
            leftmost = ox - (-low * depth >> _SCALE)
            rightmost = ox + ((high + 1) * depth - 1 >> _SCALE)
            # Squares that the line enters straight from the run before: these may be walls.
            a = came_first if came_first > leftmost else leftmost
            b = came_last if came_last < rightmost else rightmost
            if a < ox - depth:
                a = ox - depth
            if b > ox + depth:
                b = ox + depth
            row = (2 << b) - (1 << a) if a <= b else 0
            for first, last in rows[y]:
                # Runs that share no column meet at most at a corner between two walls.
                if last < came_first:
                    continue
                if first > came_last:
                    break
                left_edge, right_edge = (2 * (first - ox) - 1) << _SCALE, (2 * (last - ox) + 1) << _SCALE
                lo, hi = left_edge // (2 * depth - 1), right_edge // (2 * depth - 1)
                if lo > high or hi < low:
                    continue
                if lo > low:
                    a = ox - (-lo * depth >> _SCALE)
                else:
                    lo, a = low, leftmost
                if hi < high:
                    b = ox + ((hi + 1) * depth - 1 >> _SCALE)
                else:
                    hi, b = high, rightmost
                if a < first:
                    a = first and first - 1
                if b > last:
                    b = last + 1 if last + 1 < width else last
                if a <= b:
                    row |= (2 << b) - (1 << a)
                left_edge //= 2 * depth + 1
                right_edge //= 2 * depth + 1
                if left_edge > lo:
                    lo = left_edge
                if right_edge < hi:
                    hi = right_edge
                if lo <= hi:
                    beams.append((y + way, way, lo, hi, first, last))
            if row:
                seen |= row << (y * width)
        return seen

    def _find_runs(self) -> list[list[Run]]:
        width = self._width
        bits = f"{self._opaque:0{width * self._height}b}"[::-1]
        self._rows = [
            [(run.start(), run.end() - 1) for run in _OPEN_RUN.finditer(bits[start : start + width])]
            for start in range(0, len(bits), width)
        ]
        return self._rows
