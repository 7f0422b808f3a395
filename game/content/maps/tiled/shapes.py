"""The squares that a Tiled object covers: those whose centres lie inside it."""

from math import ceil, cos, floor, radians, sin, tau

from pytiled_parser.tiled_object import Ellipse, Polygon, Polyline, TiledObject

from game.content.maps.tiled.compression import TiledError
from game.grid.bit_grid import BitGrid, row_span
from game.grid.geometry import Region, Square

Point = tuple[float, float]

_MAX_POINTS = 500
_ELLIPSE_POINTS = 48


def outline(own: TiledObject, model: TiledObject, alignment: str | None) -> list[Point]:
    """In pixels. `model` is the object's template or itself; `alignment` is given for one that is drawn as a tile."""
    width, height = own.size if any(own.size) else model.size
    traced = next((shape for shape in (own, model) if isinstance(shape, Polygon | Polyline)), None)
    points: list[Point] = [(0, 0), (width, 0), (width, height), (0, height)]
    if traced:
        points = [(x, y) for x, y in traced.points] or points
    elif isinstance(own, Ellipse) or isinstance(model, Ellipse):
        angles = (tau * step / _ELLIPSE_POINTS for step in range(_ELLIPSE_POINTS))
        points = [((1 + cos(angle)) * width / 2, (1 + sin(angle)) * height / 2) for angle in angles]
    elif alignment is not None:
        across, down = _anchor(alignment)
        points = [(x - across * width, y - down * height) for x, y in points]
    turn = radians(own.rotation or model.rotation)
    left, top = own.coordinates
    return [(left + x * cos(turn) - y * sin(turn), top + x * sin(turn) + y * cos(turn)) for x, y in points]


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
    if len(points) > _MAX_POINTS:
        raise TiledError(f"its outline has more than {_MAX_POINTS} points")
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
