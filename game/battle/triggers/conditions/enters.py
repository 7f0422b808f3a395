"""When a unit comes into an area from outside it, on foot or aboard a vehicle."""

from game.content.io.names import canonical
from game.content.schema.triggers import UnitEnters
from game.grid.geometry import footprint
from game.model.components import Position
from game.model.events import Changed, Event
from game.model.view import View


def matches(when: UnitEnters, before: View, event: Event) -> bool:
    if not (isinstance(event, Changed) and isinstance(event.part, Position) and (unit := before.units.get(event.id))):
        return False
    if (
        not unit.up
        or when.side not in (None, unit.side)
        or canonical(when.unit) not in ("", canonical(unit.sheet.listed_name))
    ):
        return False
    size = before.size_of(unit)
    was, now = (any(square in when.area for square in footprint(at, size)) for at in (unit.square, event.part.square))
    return now and not was
