"""Name lookup: a battle's units, vehicles and tasks, by the names that a script uses."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from game.content.errors import did_you_mean
from game.content.io.names import canonical, quoted
from game.content.schema.triggers import Arrive, Trigger
from game.grid.geometry import Direction
from game.model.components import Position, TaskProgress
from game.model.snapshots import Snapshot, Unit
from game.model.view import View
from game.tactics.spawn import new_unit

NameKind = Literal["unit", "vehicle", "task", "unit or vehicle"]
_OF_A_SIDE = re.compile(r"\s*([1-4])\s*:(.*)", re.DOTALL)


class NameLookupError(ValueError):
    """A name that matches nothing, or several things."""


class NameIndex:
    def __init__(self, opening: View, triggers: Iterable[Trigger] = ()) -> None:
        self.opening = opening
        """The referee's view as the battle begins."""
        self._named: dict[str, defaultdict[str, list[Snapshot]]] = {
            role: defaultdict(list) for role in ("unit", "vehicle", "task")
        }
        for unit in opening.units.values():
            for name in {canonical(unit.sheet.name), canonical(unit.sheet.listed_name)}:
                self._named["unit"][name].append(unit)
        for vehicle in opening.vehicles.values():
            self._named["vehicle"][vehicle.chassis.type].append(vehicle)
        for marker in opening.markers.values():
            if isinstance(marker.thing, TaskProgress):
                self._named["task"][canonical(opening.map.tasks[marker.thing.task].title)].append(marker)
        self.expected: dict[int, Unit] = {}
        """Stand-ins for the units that triggers bring on. Their ids are negative: the real ones come later."""
        for arrival in (action for trigger in triggers for action in trigger.do if isinstance(action, Arrive)):
            for trooper in arrival.squad.units:
                namesakes = self._named["unit"][canonical(trooper.name)]
                if all(other.side != arrival.side for other in namesakes):
                    id, position = -1 - len(self.expected), Position(arrival.area[0], Direction.EAST)
                    self.expected[id] = new_unit(opening, id, arrival.side, trooper, position)
                    namesakes.append(self.expected[id])

    def unit(self, id: int) -> Unit:
        """As the battle begins, or its stand-in."""
        return self.expected.get(id) or self.opening.units[id]

    def real_id(self, id: int, present: Iterable[Unit]) -> int:
        """The id that a stand-in's unit has among these units. Any other id, and one that is absent, stays as it is."""
        if (awaited := self.expected.get(id)) is None:
            return id
        wanted = awaited.side, awaited.sheet.name
        return next((unit.id for unit in present if (unit.side, unit.sheet.listed_name) == wanted), id)

    def find(self, name: str, role: NameKind, friend_of: int | None = None, foe_of: int | None = None) -> Snapshot:
        """`2:Ash` is side 2's Ash. Of several namesakes, a side's friend or foe is meant. Raises NameLookupError."""
        tables = [self._named[each] for each in role.split(" or ")]
        found = [piece for table in tables for piece in table.get(canonical(name), ())]
        if not found and (sided := _OF_A_SIDE.fullmatch(name)):
            everyone = (piece for table in tables for piece in table.get(canonical(sided[2]), ()))
            found = [piece for piece in everyone if piece.side == int(sided[1]) - 1]
        if not found:
            hint = did_you_mean(canonical(name), [known for table in tables for known in table])
            raise NameLookupError(f"there is no {role} called {quoted(name)}{hint}")
        hostile = self.opening.hostile
        friends = [piece for piece in found if friend_of is None or not hostile(friend_of, piece.side)]
        likely = [piece for piece in friends if hostile(foe_of, piece.side)] or found
        if len(likely) == 1:
            return likely[0]
        sides = [piece.side for piece in likely]
        apart = sides[0] is not None and len(set(sides)) == len(sides)
        advice = f"write {quoted(f'{(sides[0] or 0) + 1}:{name}')} to say whose" if apart else "rename one in the map"
        raise NameLookupError(f"more than one {role} is called {quoted(name)}; {advice}")
