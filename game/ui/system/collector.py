"""Keeps Python's garbage collector from pausing a large battle."""

import gc
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.model.view import View

_MANY_UNITS = 40


class TurnCollector:
    """A full collection walks the whole journal. So it collects at each new turn, and sets aside what is left."""

    def __init__(self) -> None:
        self._map: object = None
        self._turn = 0

    def update(self, view: "View | None") -> None:
        """`view` is that of the battle on screen."""
        if view is None:
            return
        if self._map is None:
            if len(view.units) >= _MANY_UNITS:
                self._map, self._turn = view.map, view.turn
                gc.freeze()
        elif view.map is not self._map:
            self.release()
        elif view.turn > self._turn:
            self._turn = view.turn
            gc.collect()
            gc.freeze()

    def release(self) -> None:
        if self._map is not None:
            self._map = None
            gc.unfreeze()
