"""The camera: pan, zoom and follow. Map points are in squares: square 3,4 reaches from 3,4 to 4,5."""

import math
from collections.abc import Iterable

from pygame import Rect

from game.grid.geometry import Square
from game.ui.theme import Point

MAX_SQUARE_PIXELS = 144
_ZOOM_STEP = 1.2
_FOLLOW_RATE = 6.0
_FOLLOW_PAUSE = 2.0
_EDGE_ROOM = 0.4
"""Squares of nothing that may show beyond the map's edge."""


def middle(square: Square, size: int = 1) -> Point:
    """The centre of a square, or of the block of `size` squares that it is the top left of."""
    return square[0] + size / 2, square[1] + size / 2


class Camera:
    def __init__(self, width: int, height: int, viewport: Rect | None = None) -> None:
        self.width, self.height = width, height
        self.viewport = Rect(viewport or (0, 0, 0, 0))
        self.size = 1
        """Pixels to a square. It is whole, so that what is drawn and what is picked agree exactly."""
        self.centre: Point = width / 2, height / 2
        self.sharp = True
        """False for a few frames after a zoom, while the ground is painted at the new size."""
        self._goal: Point | None = None
        self._placed = False
        self._follow_pause = 0.0
        self.fit()

    @property
    def origin(self) -> tuple[int, int]:
        """Where the map's top left corner is on screen."""
        (x, y), (across, down) = self.centre, self.viewport.center
        return across - round(x * self.size), down - round(y * self.size)

    @property
    def moving(self) -> bool:
        return self._goal is not None

    @property
    def fitting_size(self) -> int:
        return max(1, min(MAX_SQUARE_PIXELS, self.viewport.width // self.width, self.viewport.height // self.height))

    def to_screen(self, point: Point) -> Point:
        left, top = self.origin
        return left + point[0] * self.size, top + point[1] * self.size

    def to_map(self, pixel: Point) -> Point:
        left, top = self.origin
        return (pixel[0] - left) / self.size, (pixel[1] - top) / self.size

    def centre_of(self, square: Square) -> Point:
        return self.to_screen(middle(square))

    def rect_of(self, square: Square) -> Rect:
        return Rect(self.to_screen(square), (self.size, self.size))

    def square_at(self, pixel: Point) -> Square | None:
        """The square drawn under a pixel; None off the map or outside the viewport."""
        x, y = map(math.floor, self.to_map(pixel))
        return (x, y) if self.viewport.collidepoint(pixel) and 0 <= x < self.width and 0 <= y < self.height else None

    def squares_shown(self) -> Rect:
        (left, top), (right, bottom) = self.to_map(self.viewport.topleft), self.to_map(self.viewport.bottomright)
        x, y = math.floor(left), math.floor(top)
        return Rect(x, y, math.ceil(right) - x, math.ceil(bottom) - y).clip(0, 0, self.width, self.height)

    def resize(self, viewport: Rect) -> None:
        """Sets the viewport. A camera that has not been zoomed keeps the whole map in view."""
        if viewport != self.viewport:
            self.viewport = viewport.copy()
            if self._placed:
                self.set_size(self.size)
            else:
                self.fit()

    def fit(self) -> None:
        self.size, self._placed = self.fitting_size, False
        self.jump_to((self.width / 2, self.height / 2))

    def set_size(self, size: int, about: Point | None = None) -> None:
        """Zooms, keeping what is under the pixel `about` in place."""
        about = about or self.viewport.center
        x, y = self.to_map(about)
        smallest = min(self.fitting_size, MAX_SQUARE_PIXELS // 4)
        self.size, self._placed = max(smallest, min(size, MAX_SQUARE_PIXELS)), True
        across, down = about[0] - self.viewport.centerx, about[1] - self.viewport.centery
        self.jump_to((x - across / self.size, y - down / self.size))

    def zoom(self, steps: float, about: Point | None = None) -> None:
        wanted = self.size * _ZOOM_STEP ** max(-20, min(steps, 20))
        self.set_size(math.ceil(wanted) if steps > 0 else math.floor(wanted), about)

    def pan(self, across: float, down: float) -> None:
        """Moves the camera by so many pixels. It then stops following for a moment, so as not to fight the player."""
        self._follow_pause = _FOLLOW_PAUSE
        self.jump_to((self.centre[0] + across / self.size, self.centre[1] + down / self.size))

    def jump_to(self, point: Point) -> None:
        self.centre, self._goal = self._clamped(point), None

    def glide_to(self, point: Point) -> None:
        goal = self._clamped(point)
        self._goal = None if goal == self.centre else goal

    def look_at(self, point: Point) -> None:
        """Glides to what the player has asked to see, and stays there for a moment whatever happens."""
        self.glide_to(point)
        self._follow_pause = _FOLLOW_PAUSE

    def follow(self, points: Iterable[Point]) -> None:
        """Glides no further than brings the points well into view; if they are too far apart, the last of them."""
        if self._follow_pause > 0:
            return
        centre = list(self._goal or self.centre)
        for point in points:
            for axis in (0, 1):
                reach = self.viewport.size[axis] / self.size * 0.32
                centre[axis] = min(max(centre[axis], point[axis] - reach), point[axis] + reach)
        self.glide_to((centre[0], centre[1]))

    def focus(self, point: Point, insist: bool = False) -> None:
        """Glides to put a point in the middle. Unless it insists, it yields to a player who has just panned."""
        if insist:
            self._follow_pause = 0
        if self._follow_pause <= 0:
            self.glide_to(point)

    @property
    def distance_left(self) -> float:
        """Squares to the end of the glide."""
        return math.dist(self.centre, self._goal or self.centre)

    def settle(self) -> None:
        """Ends a glide at once."""
        self.jump_to(self._goal or self.centre)

    def update(self, seconds: float) -> None:
        self._follow_pause -= seconds
        if self._goal is None:
            return
        share = 1 - math.exp(-_FOLLOW_RATE * seconds)
        (x, y), (to_x, to_y) = self.centre, self._goal
        self.centre = x + (to_x - x) * share, y + (to_y - y) * share
        if math.dist(self.centre, self._goal) * self.size < 1:
            self.settle()

    def _clamped(self, point: Point) -> Point:
        def kept(place: float, squares: int, pixels: int) -> float:
            half = pixels / self.size / 2
            low, high = half - _EDGE_ROOM, squares - half + _EDGE_ROOM
            return squares / 2 if 2 * half >= squares else min(max(place, low), high)

        return kept(point[0], self.width, self.viewport.width), kept(point[1], self.height, self.viewport.height)
