"""Works out the previews of attacks while the player thinks, since that of a volley can take longer than a frame."""

from collections.abc import Iterator

from game.grid.geometry import Square
from game.ui.play.selection import Selection

_PAUSE = 0.05
"""Seconds without input. Until then the frames belong to the pointer."""
_MOST_TARGETS = 16


class Prefetch:
    def __init__(self) -> None:
        self._tools: object = None
        self._waiting: Iterator[Square] = iter(())

    def update(self, desk: Selection, rested: float) -> None:
        """One target a frame, the best first. The selection makes new tools whenever it forgets its previews."""
        if rested < _PAUSE or desk.armed:
            return
        if desk.tools is not self._tools:
            self._tools, self._waiting = desk.tools, iter(desk.targets()[:_MOST_TARGETS])
        elif square := next(self._waiting, None):
            desk.preview(square)
