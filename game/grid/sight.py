"""Field of view: exact sight from one square, by an interval scan over rows of open squares."""

import re
from bisect import bisect_left
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from game.grid.geometry import Region, Square

# A slope x/y is kept as floor(x * 2**20 / y). Slopes on a map of 256 rows differ by more than
# 2**-20, so these integers order and equate them exactly.
_SCALE = 20
_HALF_SCALE = _SCALE + 1
_OPEN_RUN = re.compile("0+")

_SHARED_BITS = 1 << 26
"""Of the views that the shared cache may hold."""
_SMALL_MAP = 4096
"""Up to this many squares, each pattern also keeps its own views."""
_SCANS_A_SQUARE, _SCANS_ON_A_SMALL_MAP = 3, 10
_BAND = 16
# Battles on several threads share the recent scans.
_reordering = Lock()

OpenRun = tuple[int, int]


class _RowRuns(NamedTuple):
    runs: list[OpenRun]
    onwards: list[int]
    """For each column, the index of the first run that does not end before it."""


class _Scan(NamedTuple):
    seen: Region
    touched: Region
    """Holds every square that a line reaches. No change elsewhere can alter the view."""
    walls: Region
    """The opaque squares among those."""


@lru_cache(maxsize=4)
def _recent_scans(width: int, height: int) -> dict[Square, list[_Scan]]:
    """Shared by all patterns of one size, so that a door costs only the views that reach it."""
    return {}


class FieldOfView:
    """Fields of view through one pattern of opaque squares, cached by origin."""

    def __init__(self, width: int, height: int, opaque: Region) -> None:
        self._width = width
        self._height = height
        self._opaque = opaque
        self.small = width * height <= _SMALL_MAP
        self._views: dict[Square, _Scan] = {}
        self._rows: list[_RowRuns] = []

    def view(self, origin: Square) -> Region:
        """Every square with a clear line from `origin`, walls and itself included."""
        return (self._views.get(origin) or self.trace(origin)).seen

    def at_hand(self, origin: Square) -> bool:
        """Whether its view would cost nothing."""
        return origin in self._views

    def trace(self, origin: Square) -> _Scan:
        """`view`, with the squares that it depends on."""
        scan = self._views.get(origin) or self._cached_scan(origin)
        if self.small:
            self._views[origin] = scan
        return scan

    def _cached_scan(self, origin: Square) -> _Scan:
        recent = _recent_scans(self._width, self._height)
        with _reordering:
            # Taken out and put back, so that the least recently used comes first.
            earlier = recent[origin] = recent.pop(origin, [])
            if len(recent) * self._width * self._height > _SHARED_BITS:
                del recent[next(iter(recent))]
        for scan in earlier:
            if self._opaque & scan.touched == scan.walls:
                return scan
        seen, touched = (earlier and self._widened(origin, earlier[0])) or self._sweep(origin)
        scan = _Scan(seen, touched, self._opaque & touched)
        earlier[:] = [scan, *earlier][: _SCANS_ON_A_SMALL_MAP if self.small else _SCANS_A_SQUARE]
        return scan

    def _widened(self, origin: Square, scan: _Scan) -> tuple[Region, Region] | None:
        """Where one square has opened since a scan, only the lines that pass it need sweeping."""
        opened = self._opaque & scan.touched ^ scan.walls
        if opened.bit_count() > 1 or not opened & scan.walls:
            return None
        y, x = divmod(opened.bit_length() - 1, self._width)
        if y == origin[1] or self._opaque >> (origin[1] * self._width + origin[0]) & 1:
            return None
        seen, touched = self._sweep(origin, (x, y))
        return scan.seen | seen, scan.touched | touched

    def scan(self, origin: Square) -> Region:
        """`view` without its caches."""
        return self._sweep(origin)[0]

    def _sweep(self, origin: Square, past: Square | None = None) -> tuple[Region, Region]:
        """The squares seen, and those touched; if asked, only by lines that pass a square of another row."""
        width, height = self._width, self._height
        ox, oy = origin
        if self._opaque >> (oy * width + ox) & 1:
            return FieldOfView(width, height, self._opaque ^ (1 << (oy * width + ox)))._sweep(origin)
        rows = self._rows or self._find_runs()
        first, last = rows[oy].runs[rows[oy].onwards[ox]]
        seen, touched = [0] * height, [0] * height
        seen[oy] = touched[oy] = (2 << min(last + 1, width - 1)) - (1 << max(first - 1, 0))
        low, high = (2 * (first - ox) - 1) << _SCALE, (2 * (last - ox) + 1) << _SCALE
        # A beam: the row that it enters, its way, its closed range of slopes, and the run that it leaves.
        beams = [(oy + way, way, low, high, first, last) for way in (1, -1)]
        if past:
            dx, dy = past[0] - ox, past[1] - oy
            corners = [((2 * dx + x) << _SCALE) // (2 * abs(dy) + y) for x in (-1, 1) for y in (-1, 1)]
            way, low, high = 1 if dy > 0 else -1, max(low, min(corners)), min(high, max(corners))
            beams = [(oy + way, way, low, high, first, last)] if low <= high else []
        for y, way, low, high, came_first, came_last in beams:
            if not 0 <= y < height:
                continue
            depth = (y - oy) * way
            near, far = 2 * depth - 1, 2 * depth + 1
            leftmost = ox - (-low * depth >> _SCALE)
            rightmost = ox + ((high + 1) * depth - 1 >> _SCALE)
            # All that the beam may brush between the row's near and far edges.
            least = ox + (low * (far if low < 0 else near) >> _HALF_SCALE)
            most = ox + 1 + ((high + 1) * (near if high < 0 else far) >> _HALF_SCALE)
            if most >= 0:
                touched[y] |= (2 << most) - (1 << least if least > 0 else 1)
            # Squares that the line enters straight from the run before: these may be walls.
            a = came_first if came_first > leftmost else leftmost
            b = came_last if came_last < rightmost else rightmost
            if a < ox - depth:
                a = ox - depth
            if b > ox + depth:
                b = ox + depth
            row = (2 << b) - (1 << a) if a <= b else 0
            # Runs that share no column with the one before meet it at most at a corner between two walls.
            runs, onwards = rows[y]
            for first, last in runs[onwards[came_first if came_first > least else least] :] if least < width else ():
                if first > came_last or first > most:
                    break
                if first <= least and most <= last:
                    row = (2 << rightmost) - (1 << leftmost)
                    beams.append((y + way, way, low, high, first, last))
                    break
                left_edge, right_edge = (2 * (first - ox) - 1) << _SCALE, (2 * (last - ox) + 1) << _SCALE
                lo, hi = left_edge // near, right_edge // near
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
                left_edge //= far
                right_edge //= far
                if left_edge > lo:
                    lo = left_edge
                if right_edge < hi:
                    hi = right_edge
                if lo <= hi:
                    beams.append((y + way, way, lo, hi, first, last))
            seen[y] |= row
        return _joined(seen, width), _joined(touched, width)

    def _find_runs(self) -> list[_RowRuns]:
        width = self._width
        bits = f"{self._opaque:0{width * self._height}b}"[::-1]
        self._rows = [_open_runs(bits[start : start + width]) for start in range(0, len(bits), width)]
        return self._rows


@lru_cache(maxsize=2048)
def _open_runs(row: str) -> _RowRuns:
    runs = [(run.start(), run.end() - 1) for run in _OPEN_RUN.finditer(row)]
    ends = [last for _, last in runs]
    return _RowRuns(runs, [bisect_left(ends, column) for column in range(len(row))])


def _joined(rows: list[int], width: int) -> Region:
    region, whole = 0, (1 << width) - 1
    # In bands, since each change to the whole region copies it.
    for top in range(0, len(rows), _BAND):
        if any(band_rows := rows[top : top + _BAND]):
            band = 0
            for row in reversed(band_rows):
                band = band << width | row & whole
            region |= band << (top * width)
    return region
