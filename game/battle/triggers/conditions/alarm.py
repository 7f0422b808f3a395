"""When the alarm sounds for a side."""

from game.content.schema.triggers import AlarmSounds
from game.model.events import Alarm, Event
from game.model.view import View


def matches(when: AlarmSounds, before: View, event: Event) -> bool:
    return isinstance(event, Alarm) and (when.side is None or not before.hostile(when.side, event.side))
