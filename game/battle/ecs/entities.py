"""The entity store: one battle's own esper world, addressed by stable ids."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from threading import RLock
from typing import Any, TypeVar

import esper

from game.model.snapshots import Marker, Snapshot, Unit, Vehicle, components_of, snapshot_of

C = TypeVar("C")

# esper's current world is module state, so only one battle at a time may have it switched in.
_switch = RLock()
_serials = count()


@dataclass(frozen=True, slots=True)
class Identity:
    """esper's own ids and query order depend on history; this id does not."""

    id: int
    shape: type[Unit] | type[Vehicle] | type[Marker]


class Entities:
    def __init__(self) -> None:
        self._name = f"enfilade-battle-{next(_serials)}"
        self._entity: dict[int, int] = {}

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

    def __contains__(self, id: int) -> bool:
        return id in self._entity

    def spawn(self, piece: Snapshot) -> None:
        self._entity[piece.id] = esper.create_entity(Identity(piece.id, type(piece)), *components_of(piece))

    def delete(self, id: int) -> None:
        esper.delete_entity(self._entity.pop(id), immediate=True)

    def put(self, id: int, component: object) -> None:
        esper.add_component(self._entity[id], component)

    def drop(self, id: int, shape: type) -> None:
        esper.remove_component(self._entity[id], shape)

    def get(self, id: int, shape: type[C]) -> C | None:
        return esper.try_component(self._entity[id], shape) if id in self._entity else None

    def post(self, id: int | None, request: object, *more: object) -> tuple[int, type] | None:
        """Attach a request to an entity, unless that is gone. With no id, make a temporary one with a negative id."""
        if id is None:
            id = -len(self._entity) - 1
            while id in self._entity:
                id -= 1
            self._entity[id] = esper.create_entity(Identity(id, Marker), request, *more)
        elif id in self._entity:
            self.put(id, request)
        else:
            return None
        return id, type(request)

    def withdraw(self, id: int, shape: type) -> None:
        if id < 0:
            self.delete(id)
        elif id in self._entity:
            self.drop(id, shape)

    def query(self, *shapes: type) -> list[tuple[int, list[Any]]]:
        """Every entity that has all these components, in order of id."""
        rows: Any = esper.get_components(Identity, *shapes)
        return sorted([(identity.id, components) for _, (identity, *components) in rows])

    def each(self, shape: type[C]) -> list[tuple[int, C]]:
        """`query` for one component."""
        return sorted([(identity.id, component) for _, (identity, component) in esper.get_components(Identity, shape)])

    def snapshot(self, id: int) -> Snapshot:
        """An entity's components as the one read-only value that tactics take."""
        entity = self._entity[id]
        return snapshot_of(esper.component_for_entity(entity, Identity).shape, id, esper.components_for_entity(entity))
