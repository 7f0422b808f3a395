"""Cues: a demo's captions and camera moves, each tied to an event of the journal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from game.grid.geometry import Square
from game.model.events import Entry

_LETTERS_A_SECOND = 22
_MIN_READING = 1.6


def reading_seconds(caption: str) -> float:
    return max(_MIN_READING, len(caption) / _LETTERS_A_SECOND)


@dataclass(frozen=True, slots=True)
class Cue:
    position: int
    """The index in the journal of the event that it goes with."""
    text: str = ""
    square: Square | None = None
    unit: int | None = None
    """The camera looks at `unit` or `square`, if either is given. A caption's square is also ringed."""
    zoom: float | None = None
    """1 is the usual size."""


class Director(Protocol):
    """Produces cues by reading a journal as it grows."""

    cues: list[Cue]

    def follow(self, journal: Sequence[Entry]) -> None: ...
