"""The scheduler: runs `esper.process()` tick by tick, and passes requests between processors as components."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import esper

from game.battle.ecs.entities import Entities

T = TypeVar("T")

NEW = None
"""In place of an id: the request goes on an entity of its own."""
Steps = Iterator[tuple[Any, ...]]
"""Work that yields requests, each as `(id, component)` or `(NEW, component, more components...)`.

It goes on once every processor that reads the component has finished with it. The component is then removed.
"""
StepsTo = Generator[tuple[Any, ...], None, T]
"""Steps with a result."""


class Processor(esper.Processor):
    """Finds its work by `query`, whose first component is a request, and does one step of it in each tick."""

    query: ClassVar[tuple[type, ...]]
    needs: ClassVar[type | None] = None
    """If set, it joins a battle only once `Scheduler.enable` has named this component, and costs others nothing."""

    def process(self, scheduler: "Scheduler") -> None:
        # Most processors are idle in most ticks, and this test is much cheaper than the query.
        if scheduler.requested is self.query[0]:
            for id, components in scheduler.entities.query(*self.query):
                if steps := self.run(scheduler.world, id, *components):
                    scheduler.start(_Job(self, id, steps))
        elif scheduler.running is self:
            scheduler.resume()

    def run(self, *args: Any, **kwargs: Any) -> Steps | None:
        """Takes the world, the entity's id, and the components of `query`."""
        raise NotImplementedError


PROCESSORS: list[type[Processor]] = []
"""What every battle runs, highest priority first."""


def add_processor(processor: type[Processor], before: type[Processor] | None = None) -> None:
    """For battles made from now on. A processor goes ahead of those that read its requests."""
    PROCESSORS.insert(PROCESSORS.index(before) if before else len(PROCESSORS), processor)


@dataclass(slots=True)
class _Job:
    processor: Processor | None
    entity: int | None
    steps: Steps
    request: tuple[int, type] | None = None
    result: Any = None


class Scheduler:
    """Unfinished work is a stack, so that a request and all that follows from it end before the next begins."""

    def __init__(self, entities: Entities, world: object) -> None:
        self.entities, self.world = entities, world
        self.running: Processor | None = None
        self.requested: type | None = None
        self._jobs: list[_Job] = []
        self._processors = tuple(PROCESSORS)
        self._enabling: list[type | None] = [None]
        with entities.active():
            self._add_processors()

    def enable(self, component: type) -> None:
        """Add the processors that need this component, before the next tick that is not inside another."""
        self._enabling.append(component)

    def _add_processors(self) -> None:
        for place, processor in enumerate(self._processors):
            if processor.needs in self._enabling:
                esper.add_processor(processor(), -place)
        self._enabling.clear()

    def ticks(self, steps: Steps) -> Generator[None, None, Any]:
        """Run steps to their end, pausing after each tick, and return their result."""
        job, depth = _Job(None, None, steps), len(self._jobs) + 1
        self.start(job)
        while len(self._jobs) >= depth:
            if self._enabling and depth == 1:
                self._add_processors()
            esper.process(self)
            yield
            if len(self._jobs) == depth:
                self.resume()
        return job.result

    def finish(self, steps: Steps) -> Any:
        """As `ticks`, with no pause."""
        ticks = self.ticks(steps)
        try:
            while True:
                next(ticks)
        except StopIteration as stop:
            return stop.value

    def start(self, job: _Job) -> None:
        self._jobs.append(job)
        self.resume()

    def resume(self) -> None:
        """Take back the top job's request, and run the job to its next one. A removed entity's job ends."""
        job, entities = self._jobs[-1], self.entities
        if job.request:
            entities.withdraw(*job.request)
        job.request = self.running = self.requested = None
        try:
            while job.request is None and (job.entity is None or job.entity in entities):
                job.request = entities.post(*next(job.steps))
        except StopIteration as stop:
            job.result = stop.value
        if job.request is None:
            self._jobs.pop()
        if self._jobs and (request := self._jobs[-1].request):
            self.running, self.requested = self._jobs[-1].processor, request[1]
        else:
            self.running = self.requested = None
