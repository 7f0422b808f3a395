"""When a unit falls. One that dies after it has fallen does not fall again."""

from game.content.io.names import canonical
from game.content.schema.triggers import UnitFalls
from game.model.events import Event, Fell
from game.model.view import View


def matches(when: UnitFalls, before: View, event: Event) -> bool:
    if not isinstance(event, Fell) or not (unit := before.units[event.unit]).up:
        return False
    return when.side in (None, unit.side) and canonical(when.unit) in ("", canonical(unit.sheet.listed_name))
