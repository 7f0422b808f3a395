"""Display lists: the drawing calls of a part of the board, kept so that it is worked out once and drawn many times."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from pygame import Surface

from game.ui.board.label_layer import LabelLayer


@dataclass
class DisplayList:
    labels: LabelLayer
    calls: list[tuple[Callable[..., object], tuple[object, ...]]] = field(default_factory=list)
    """Each is given the surface, and then its arguments."""
    whole: bool = True
    """False if something was drawn that is not among its calls."""

    def play(self, surface: Surface) -> None:
        for draw, given in self.calls:
            draw(surface, *given)


DisplayLists = dict[Hashable, DisplayList]
