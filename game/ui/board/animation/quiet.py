"""Quiet moves: those that draw no fire and show no enemy, and so can be played together."""

from collections.abc import Sequence

from game.model import events
from game.model.components import Position
from game.model.events import Entry, Report


def quiet_until(journal: Sequence[Entry], start: int, audience: int, mover: int) -> tuple[bool, int]:
    """Whether the move with a step at `start` is quiet, as far as that audience learns, and where it ends."""
    quiet = True
    for position in range(start, len(journal)):
        told, event = journal[position]
        if not told & audience:
            continue
        match event:
            case events.Changed(id, Position(moving=False)) if id == mover and position > start:
                return quiet, position + 1
            case events.Changed(id, Position(moving=True)) if id != mover:
                return quiet, position
            case events.PhaseBegan() | events.Prompted():
                return quiet, position
        quiet &= not isinstance(event, Report | events.Sighted)
    return quiet, len(journal)
