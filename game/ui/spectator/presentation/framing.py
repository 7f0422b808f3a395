"""Framing: the zoom and centre that show some points. It glides at one zoom, and cuts to another."""

import math
from collections.abc import Iterable, Sequence

from game.ui.board.camera import Camera
from game.ui.theme import Point

_CLOSEST, _USUAL, _WIDE = 21, 30, 38
"""Squares across the screen."""
_ZOOM_STEP = 1.2
_ROOM = 1.8
"""Squares left round the points."""
_EDGE = 0.8
"""A point nearer than this to the screen's edge is out of frame."""


def corners(points: Iterable[Point]) -> list[Point]:
    """Of the box round them; empty if there are none."""
    axes = list(zip(*points, strict=True))
    return [(min(axes[0]), min(axes[1])), (max(axes[0]), max(axes[1]))] if axes else []


class Framer:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.glides = True
        self.cuts = 0

    @property
    def filling_size(self) -> int:
        """The least at which the map leaves none of the screen bare."""
        camera = self.camera
        return math.ceil(max(camera.viewport.width / camera.width, camera.viewport.height / camera.height))

    @property
    def usual_size(self) -> int:
        return max(self.filling_size, self.camera.viewport.width // _USUAL)

    @property
    def wide_size(self) -> int:
        """The least at which several events share a frame."""
        return max(self.filling_size, self.camera.viewport.width // _WIDE)

    def size_for(self, points: Sequence[Point]) -> int:
        """There are only a few sizes, since the ground and the figures are painted afresh for each."""
        (left, top), (right, bottom) = corners(points)
        camera, (width, height) = self.camera, self.camera.viewport.size
        across, down = min(camera.width, right - left + 2 * _ROOM), min(camera.height, bottom - top + 2 * _ROOM)
        most, size = min(width / across, height / down), self.wide_size
        while size * _ZOOM_STEP <= min(most, width / _CLOSEST):
            size = math.ceil(size * _ZOOM_STEP)
        while size > max(most, camera.fitting_size):
            size = self.filling_size if size > self.filling_size > size / _ZOOM_STEP else int(size / _ZOOM_STEP)
        return max(size, camera.fitting_size)

    def shows(self, points: Iterable[Point]) -> bool:
        camera = self.camera
        inner = camera.viewport.inflate(-2 * _EDGE * camera.size, -2 * _EDGE * camera.size)
        # The camera cannot go far past the map's edge, so a point there is judged by its neighbour.
        near = ((min(max(x, 1), camera.width - 1), min(max(y, 1), camera.height - 1)) for x, y in points)
        return all(inner.collidepoint(camera.to_screen(point)) for point in near)

    def much_closer(self, points: Sequence[Point]) -> bool:
        return self.size_for(points) > self.camera.size * _ZOOM_STEP * 1.1

    def frame(self, points: Sequence[Point], cut: bool = False) -> None:
        (left, top), (right, bottom) = corners(points)
        size = self.size_for(points)
        if not cut and self.glides and self.wide_size <= self.camera.size <= size and not self.much_closer(points):
            size = self.camera.size
        self.look(((left + right) / 2, (top + bottom) / 2), size, cut)

    def look(self, centre: Point, size: int, cut: bool = False) -> None:
        camera = self.camera
        if self.glides and not cut and size == camera.size:
            camera.glide_to(centre)
            return
        before = camera.size, camera.origin
        camera.set_size(size)
        camera.jump_to(centre)
        self.cuts += (camera.size, camera.origin) != before
