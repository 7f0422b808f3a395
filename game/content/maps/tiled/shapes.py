"""The squares that a Tiled object covers: those whose centres lie inside it, or that its line passes through."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, dist, floor, radians, sin, tau

from pytiled_parser.tiled_object import Ellipse, Polygon, Polyline, TiledObject

from game.content.maps.tiled.compression import TiledError
from game.grid.bit_grid import BitGrid, row_span
from game.grid.geometry import Region, Square

Point = tuple[float, float]

_MAX_POINTS = 500
_ELLIPSE_POINTS = 48
_CLOSING_GAP = 0.5
"""In squares. A polyline that ends this near its start is taken to enclose an area."""


def outline(
    own: TiledObject, model: TiledObject, alignment: str | None, shape: str = "", shift: Point = (0, 0)
) -> list[Point]:
    """In pixels. `model` is the object's template or itself, and `shape` is as `TiledNode.shape` gives it.

    One that is drawn as a tile has an `alignment`, and its tileset's offset as `shift`, in shares of its size.
    """
    width, height = own.size if any(own.size) else model.size
    shaped = next((thing for thing in (own, model) if isinstance(thing, Polygon | Polyline | Ellipse)), None)
    points: list[Point] = [(0, 0), (width, 0), (width, height), (0, height)]
    if shape == "capsule":
        points = _rounded(width, height, (min(width, height) / 2,) * 2)
    elif isinstance(shaped, Polygon | Polyline):
        points = [(x, y) for x, y in shaped.points] or points
    elif shaped:
        points = _rounded(width, height, (width / 2, height / 2))
    elif alignment is not None:
        across, down = _anchor(alignment)
        points = [(x + (shift[0] - across) * width, y + (shift[1] - down) * height) for x, y in points]
    turn = radians(own.rotation or model.rotation)
    left, top = own.coordinates
    return [(left + x * cos(turn) - y * sin(turn), top + x * sin(turn) + y * cos(turn)) for x, y in points]


def _rounded(width: float, height: float, radii: Point) -> list[Point]:
    """A rectangle whose corners are quarters of an ellipse."""
    across, down = radii
    centres = (width - across, height - down), (across, height - down), (across, down), (width - across, down)
    angles = [tau * step / _ELLIPSE_POINTS for step in range(_ELLIPSE_POINTS + 1)]
    steps = _ELLIPSE_POINTS // 4
    return [
        (x + across * cos(angle), y + down * sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in angles[quarter * steps : (quarter + 1) * steps + 1]
    ]


def _anchor(alignment: str) -> Point:
    """Where in a tile object its position lies, as shares of its width and height."""
    if alignment in ("", "unspecified"):
        alignment = "bottomleft"
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def centre_square(points: list[Point]) -> Square:
    xs, ys = zip(*points, strict=True)
    return floor((min(xs) + max(xs)) / 2), floor((min(ys) + max(ys)) / 2)


def covered_squares(points: list[Point], frame: BitGrid) -> Region:
    """For an outline in squares. One too small to hold a centre, such as a point, covers the square that it is in."""
    _check_length(points)
    edges = list(zip(points, [*points[1:], points[0]], strict=True))
    heights = [y for _, y in points]
    region = 0
    for row in range(max(floor(min(heights)), 0), min(ceil(max(heights)), frame.height)):
        y = row + 0.5
        crossings = sorted(
            ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay <= y) != (by <= y)
        )
        for enters, leaves in zip(crossings[::2], crossings[1::2], strict=True):
            region |= row_span(frame.width, row, ceil(enters - 0.5), ceil(leaves - 0.5) - 1)
    return region or frame.bit(centre_square(points))


def line_squares(points: list[Point], frame: BitGrid) -> Region:
    """For a polyline in squares. Along a grid line it takes the squares below or to the right, if there are any."""
    _check_length(points)
    if len(points) > 3 and dist(points[0], points[-1]) < _CLOSING_GAP:
        return covered_squares(points, frame)
    squares = {square for start, end in pairwise(points) for square in _crossed(start, end, frame)}
    return sum(map(frame.bit, squares)) or frame.bit(centre_square(points[:1]))


def _crossed(start: Point, end: Point, frame: BitGrid) -> Iterator[Square]:
    """Cuts the segment at every grid line. Each piece lies in one square."""
    cuts = {0.0, 1.0}
    for a, b, size in zip(start, end, (frame.width, frame.height), strict=True):
        lines = range(max(floor(min(a, b)) + 1, 0), min(ceil(max(a, b)), size + 1))
        cuts.update(round((line - a) / (b - a), 9) for line in lines)
    for enters, leaves in pairwise(sorted(cuts)):
        x, y = (round(a + (b - a) * (enters + leaves) / 2, 9) for a, b in zip(start, end, strict=True))
        if 0 <= x <= frame.width and 0 <= y <= frame.height:
            yield min(floor(x), frame.width - 1), min(floor(y), frame.height - 1)


def _check_length(points: list[Point]) -> None:
    if len(points) > _MAX_POINTS:
        raise TiledError(f"its outline has more than {_MAX_POINTS} points")
