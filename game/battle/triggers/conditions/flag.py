"""When a flag is set."""

from game.content.io.names import canonical
from game.content.schema.triggers import FlagSet
from game.model.events import Event
from game.model.mission import FlagChanged
from game.model.view import View


def matches(when: FlagSet, before: View, event: Event) -> bool:
    return isinstance(event, FlagChanged) and event.raised and event.flag == canonical(when.flag)
