"""The board cursor: the square chosen by the mouse or by the keys, whichever moved last."""

from collections.abc import Sequence

import pygame
from pygame import Event, Rect

from game.grid.geometry import Square
from game.ui.board.camera import Camera, middle
from game.ui.scene import SceneManager
from game.ui.theme import Point

_STEPS = {"cursor-left": (-1, 0), "cursor-right": (1, 0), "cursor-up": (0, -1), "cursor-down": (0, 1)}


class Cursor:
    def __init__(self, app: SceneManager, camera: Camera) -> None:
        self._app, self._camera = app, camera
        self._keyed: Square | None = None
        self.pointers: dict[Square, Rect] = {}
        """The off-screen indicators, by the square that each stands for."""

    @property
    def by_keys(self) -> bool:
        return self._keyed is not None

    @property
    def square(self) -> Square | None:
        pointer = self._app.pointer
        return self._keyed or (self.square_at(pointer) if pointer else None)

    def square_at(self, pixel: Point) -> Square | None:
        beyond = (square for square, box in self.pointers.items() if box.collidepoint(pixel))
        return next(beyond, self._camera.square_at(pixel))

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN or (event.type == pygame.MOUSEMOTION and event.rel != (0, 0)):
            self._keyed = None

    def act(self, action: str, home: Square) -> bool:
        if action in _STEPS:
            (x, y), (across, down) = self._keyed or home, _STEPS[action]
            self.put((x + across, y + down))
        return action in _STEPS

    def put(self, square: Square) -> None:
        camera = self._camera
        self._keyed = max(0, min(square[0], camera.width - 1)), max(0, min(square[1], camera.height - 1))
        camera.follow([middle(self._keyed)])

    def reset_to(self, square: Square) -> None:
        """Moves the keyboard cursor, if it is in use, without scrolling."""
        self._keyed = self._keyed and square

    def cycle(self, squares: Sequence[Square], way: int) -> None:
        if squares:
            place = squares.index(self._keyed) + way if self._keyed in squares else min(way, 0)
            self.put(squares[place % len(squares)])
