"""When a turn begins."""

from game.content.schema.triggers import TurnBegins
from game.model.events import Event, PhaseBegan
from game.model.view import View


def matches(when: TurnBegins, before: View, event: Event) -> bool:
    return isinstance(event, PhaseBegan) and event.turn > before.turn and when.falls_on(event.turn)
