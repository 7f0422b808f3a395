"""The entity store: one battle's own esper world, addressed by stable ids."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from threading import RLock
from typing import Any, TypeVar

import esper

C = TypeVar("C")

BATTLE = 0
"""The id of the battle's own entity, which takes the signals and work that belong to no piece."""
_FIRST_TEMPORARY = 10**12

# esper's current world is module state, so only one battle at a time may have it switched in.
_switch = RLock()
_serials = count()


class Entities:
    def __init__(self) -> None:
        self._name = f"enfilade-battle-{next(_serials)}"
        self._entity: dict[int, int] = {}
        self._id: dict[int, int] = {}
        """esper's own ids and query order depend on history, and ours do not."""
        self._temporary = count(_FIRST_TEMPORARY)
        self._holders: defaultdict[type, set[int]] = defaultdict(set)
        self.present: set[type] = set()
        """The components that some entity has. Most processors are idle in most ticks, and this tells them at once."""

    @contextmanager
    def active(self) -> Iterator[None]:
        """Every other method must be called inside this."""
        with _switch:
            before = esper.current_world
            esper.switch_world(self._name)
            try:
                yield
            finally:
                esper.switch_world(before)

    def close(self) -> None:
        with _switch:
            if self._name in esper.list_worlds():
                esper.delete_world(self._name)

    def create(self, *components: object, id: int | None = None) -> None:
        """With no id, it is a temporary entity, which comes after all others in a query."""
        id = next(self._temporary) if id is None else id
        self._entity[id] = entity = esper.create_entity()
        self._id[entity] = id
        for component in components:
            self.put(id, component)

    def delete(self, id: int) -> None:
        components: tuple[object, ...] = esper.components_for_entity(entity := self._entity[id])
        for component in components:
            self.drop(id, type(component))
        esper.delete_entity(entity, immediate=True)
        del self._entity[id], self._id[entity]

    def put(self, id: int, component: object) -> None:
        esper.add_component(self._entity[id], component)
        self._holders[shape := type(component)].add(id)
        self.present.add(shape)

    def drop(self, id: int, shape: type) -> None:
        if id in (holders := self._holders[shape]):
            esper.remove_component(self._entity[id], shape)
            holders.remove(id)
            if not holders:
                self.present.remove(shape)

    def clear(self, shape: type) -> None:
        """Take a component from every entity."""
        for id in self.having(shape):
            self.drop(id, shape)

    def get(self, id: int, shape: type[C]) -> C | None:
        return esper.component_for_entity(self._entity[id], shape) if id in self._holders[shape] else None

    def row(self, id: int, shapes: tuple[type, ...]) -> Any:
        """These components of an entity, or None unless it has them all."""
        found: list[object] = []
        for shape in shapes:
            if id not in self._holders[shape]:
                return None
            found.append(esper.component_for_entity(self._entity[id], shape))
        return found

    def query(self, *shapes: type) -> list[tuple[int, Any]]:
        """Every entity that has all these components, in order of id."""
        if len(holders := self._holders[shapes[0]]) == 1:
            # Most work belongs to one entity, and esper would first size up every component.
            (id,) = holders
            return [(id, row)] if (row := self.row(id, shapes)) else []
        rows: Any = esper.get_components(*shapes) if holders else ()
        return sorted([(self._id[entity], components) for entity, components in rows])

    def having(self, shape: type) -> list[int]:
        return sorted(self._holders[shape])

    def each(self, shape: type[C]) -> list[tuple[int, C]]:
        """`query` for one component."""
        rows: Any = esper.get_component(shape) if shape in self.present else ()
        return sorted([(self._id[entity], component) for entity, component in rows])
