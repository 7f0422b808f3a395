"""The camera: pan, zoom and follow. Map points are in squares: square 3,4 reaches from 3,4 to 4,5."""

import math
from collections.abc import Iterable, Sequence

from pygame import Rect, Vector2

from game.grid.geometry import Square
from game.ui.theme import Point

MAX_SQUARE_PIXELS = 144
_ZOOM_STEP = 1.2
_FOLLOW_RATE = 6.0
_FOLLOW_PAUSE = 2.0
_FRAME_MARGIN = 1.1
"""Squares between what is framed and the edge of the board, which leave room for its labels."""
_LEAN = 0.3
"""The share of the spare room by which a framing leans towards what it cannot show."""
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
        self.chosen_zoom = False
        """The player has zoomed, and so `frame` keeps the size."""
        self._before_whole_map: tuple[int, Point] | None = None
        self._chose_before = False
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

    def toggle_whole_map(self) -> None:
        """Shows the whole map, or goes back to what was shown before."""
        if self.size != self.fitting_size:
            self._before_whole_map, self._chose_before = (self.size, self._goal or self.centre), self.chosen_zoom
            self.fit()
            self.chosen_zoom = True
        elif self._before_whole_map:
            (size, centre), self.chosen_zoom = self._before_whole_map, self._chose_before
            self.set_size(size)
            self.jump_to(centre)

    def frame(self, points: Sequence[Point], sizes: Sequence[int] = ()) -> None:
        """Glides to show the first point and as many of the others as fit, and leans towards the first that does not.

        It takes the first of `sizes` at which they all fit, or else the last. A map that fits whole is shown whole.
        """
        if self._before_whole_map:  # The old place may be another player's secret.
            self._before_whole_map = self._before_whole_map[0], points[0]
        if sizes and not self.chosen_zoom:
            size = next((size for size in sizes if self._bounds(points, size)[2] is None), sizes[-1])
            if self.fitting_size >= sizes[-1]:
                self.fit()
            elif size != self.size:
                self.set_size(size)
        low, high, missed = self._bounds(points, self.size)
        centre = (low + high) / 2
        if missed is not None:
            slack = (self._room(self.size) - (high - low)) / 2
            way = Vector2(missed) - centre
            beyond = Vector2(abs(way.x), abs(way.y)) - Vector2(self.viewport.size) / self.size / 2 + (0.5, 0.5)
            brings_it_in = beyond.x <= slack.x and beyond.y <= slack.y
            for axis in (0, 1):
                lean = min(max(0, beyond[axis] + _FRAME_MARGIN), slack[axis] * (1 if brings_it_in else _LEAN))
                centre[axis] += math.copysign(lean, way[axis])
        self.glide_to((centre.x, centre.y))

    def _room(self, size: int) -> Vector2:
        across, down = (max(0, pixels / size - 2 * _FRAME_MARGIN) for pixels in self.viewport.size)
        return Vector2(across, down)

    def _bounds(self, points: Sequence[Point], size: int) -> tuple[Vector2, Vector2, Point | None]:
        """The corners of the box round the points that fit, taken in turn, and the first that does not."""
        low, high, room, missed = Vector2(points[0]), Vector2(points[0]), self._room(size), None
        for x, y in points:
            least, most = Vector2(min(low.x, x), min(low.y, y)), Vector2(max(high.x, x), max(high.y, y))
            if most.x - least.x <= room.x and most.y - least.y <= room.y:
                low, high = least, most
            else:
                missed = missed or (x, y)
        return low, high, missed

    def set_size(self, size: int, about: Point | None = None) -> None:
        """Zooms, keeping what is under the pixel `about` in place."""
        about = about or self.viewport.center
        x, y = self.to_map(about)
        smallest = min(self.fitting_size, MAX_SQUARE_PIXELS // 4)
        self.size, self._placed = max(smallest, min(size, MAX_SQUARE_PIXELS)), True
        across, down = about[0] - self.viewport.centerx, about[1] - self.viewport.centery
        self.jump_to((x - across / self.size, y - down / self.size))

    def zoom(self, steps: float, about: Point | None = None) -> None:
        self.chosen_zoom = True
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
