"""The tick: one `esper.process()`, in which each processor loops once over its query."""

from collections.abc import Iterator
from typing import Any, ClassVar

import esper

from game.battle.ecs.entities import BATTLE, Entities
from game.battle.requests import SIGNALS, WORK, Firing, FreeCaptives, Hits, MissionCheck, Provoked, SightDirty, Stepped

Ticks = Iterator[None]
"""Work that pauses between ticks, so that a window can draw."""

_CONSEQUENCES = {shape: frozenset(WORK[place + 1 :]) for place, shape in enumerate(WORK)}
_UNSETTLED = SIGNALS.union(WORK)
_CUES = _UNSETTLED - {Stepped, SightDirty, MissionCheck, FreeCaptives, Provoked, Firing, Hits}
"""A processor of one of these rests until a tick begins with it. The others follow a step or a shot within its tick."""


def held_up(entities: Entities, work: type) -> bool:
    """The one rule of interrupts: no work goes on while a consequence is left in the world."""
    return not entities.present.isdisjoint(_CONSEQUENCES[work])


class Processor(esper.Processor):
    """Calls `run` for each entity that has all the components of `query`, in order of id."""

    query: ClassVar[tuple[type, ...]]
    during: ClassVar[type | None] = None
    """If set, it runs only in ticks that begin with this component, usually a signal, somewhere in the world."""

    def __init__(self) -> None:
        self._needs = frozenset(self.query)
        self._waits_for = _CONSEQUENCES.get(self.query[0], frozenset())

    def process(self, world: Any, present: set[type], done: set[type]) -> None:
        if self._needs <= present and present.isdisjoint(self._waits_for):
            for place, (id, row) in enumerate(self.matches(world.entities)):
                # An earlier match may have changed this one, or left a consequence.
                if place and not (present.isdisjoint(self._waits_for) and (row := world.entities.row(id, self.query))):
                    continue
                done.add(self.query[0])
                self.run(world, id, *row)

    def matches(self, entities: Entities) -> list[tuple[int, Any]]:
        return entities.query(*self.query)

    def run(self, *args: Any, **kwargs: Any) -> None:
        """Takes the world, the entity's id, and the components of `query`."""
        raise NotImplementedError


PROCESSORS: list[type[Processor]] = []
"""What every battle runs, highest priority first."""


def add_processor(processor: type[Processor], before: type[Processor] | None = None) -> None:
    """For battles made from now on."""
    PROCESSORS.insert(PROCESSORS.index(before) if before else len(PROCESSORS), processor)


class Scheduler:
    def __init__(self, entities: Entities, world: object) -> None:
        self._entities, self._world = entities, world
        self._resting: dict[type, list[tuple[Processor, int]]] = {}
        """Most processors have work in few ticks, and join the esper world only for those."""
        self._awake: set[type] = set()
        with entities.active():
            for place, kind in enumerate(PROCESSORS):
                if cue := kind.during or (kind.query[0] in _CUES and kind.query[0]):
                    self._resting.setdefault(cue, []).append((kind(), -place))
                else:
                    esper.add_processor(kind(), -place)
        self._cues = frozenset(self._resting)

    def play(self, *components: object, on: int = BATTLE) -> Ticks:
        """Attach work or signals to an entity, and tick until none is left."""
        yield from self.settle()
        for component in components:
            self._entities.put(on, component)
        yield from self.settle()

    def settle(self) -> Ticks:
        present = self._entities.present
        while not present.isdisjoint(_UNSETTLED):
            self._tick()
            # A window must not read an event before its audience is known.
            if SightDirty not in present:
                yield

    def _wake(self, cues: set[type]) -> None:
        for cue in self._awake ^ cues:
            for processor, priority in self._resting[cue]:
                if cue in cues:
                    esper.add_processor(processor, priority)
                else:
                    esper.remove_processor(type(processor))
        self._awake = cues

    def _tick(self) -> None:
        present = self._entities.present
        done: set[type] = set()
        if (awake := present & self._cues) != self._awake:
            self._wake(awake)
        esper.process(self._world, present, done)
        spent = present & SIGNALS
        if not spent and done.isdisjoint(_CONSEQUENCES):
            # Work that matches no query has lost its point, such as a volley with no shots left.
            spent = set([shape for shape in WORK if shape in present][-1:])
        for shape in spent:
            self._entities.clear(shape)
