"""One battle's own esper world, addressed by our stable ids."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from threading import RLock
from typing import Any, TypeVar

import esper

from game.model.components import MARKER_KINDS
from game.model.copying import construct
from game.model.snapshots import Marker, Snapshot, Unit, Vehicle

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

    def spawn(self, piece: Snapshot) -> None:
        parts = (getattr(piece, name) for name in piece.__match_args__ if name not in ("id", "kind"))
        self._entity[piece.id] = esper.create_entity(Identity(piece.id, type(piece)), *filter(None, parts))

    def delete(self, id: int) -> None:
        esper.delete_entity(self._entity.pop(id), immediate=True)

    def put(self, id: int, component: object) -> None:
        esper.add_component(self._entity[id], component)

    def drop(self, id: int, shape: type) -> None:
        esper.remove_component(self._entity[id], shape)

    def get(self, id: int, shape: type[C]) -> C | None:
        return esper.try_component(self._entity[id], shape) if id in self._entity else None

    def each(self, shape: type[C]) -> list[tuple[int, C]]:
        """Every entity with this component, in order of id."""
        found = [(identity.id, component) for _, (identity, component) in esper.get_components(Identity, shape)]
        return sorted(found, key=lambda pair: pair[0])

    def assemble(self, id: int) -> Snapshot:
        """An entity's components as the one value that tactics take."""
        components: tuple[Any, ...] = esper.components_for_entity(self._entity[id])
        parts = {"thing" if part.kind in MARKER_KINDS else part.kind: part for part in components[1:]}
        piece: Snapshot = construct(components[0].shape, id=id, **parts)
        return piece
