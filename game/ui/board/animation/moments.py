"""Big moments: a fall, a ram or a blast gets the middle of the screen, and a pause in which to take it in."""

from typing import NamedTuple

from game.model import events
from game.model.events import Event
from game.model.talents import TalentUsed
from game.model.view import View
from game.ui.board.animation.events import camera_targets
from game.ui.board.animation.timing import SECONDS
from game.ui.theme import Point


class Moment(NamedTuple):
    at: Point
    seconds: float
    """Beyond the event's own animation."""


def moment_of(event: Event, view: View) -> Moment | None:
    match event:
        case events.Fell(fate="unconscious" | "out" | "dead") | events.Notice(name="wrecked"):
            name = "after_fall"
        case events.Rammed():
            name = "after_ram"
        case events.Exploded() | TalentUsed(stage="landed" | "second-phase"):
            name = "after_blast"
        case _:
            return None
    places = camera_targets(event, view)
    return Moment(places[-1], SECONDS[name]) if places else None
