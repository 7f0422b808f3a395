"""When a door is opened, or broken down."""

from game.content.schema.triggers import DoorOpens
from game.grid.tiles import SOLID
from game.model.events import Event, TileChanged
from game.model.view import View


def matches(when: DoorOpens, before: View, event: Event) -> bool:
    if not isinstance(event, TileChanged) or event.square != when.at:
        return False
    return before.terrain[when.at] in SOLID and event.tile not in SOLID
