"""Fuses: at the end of a turn, timed charges go off, and so do bombs that nobody defused."""

from game.battle.actions.long_actions import end_task
from game.battle.ecs.scheduler import Processor
from game.battle.effects import explosions
from game.battle.requests import Detonating, FusesDue
from game.battle.world import World
from game.model.components import Charge, Fuse, TaskProgress
from game.model.copying import replace


class FuseProcessor(Processor):
    query, during = (Fuse, Charge), FusesDue

    def run(self, world: World, id: int, fuse: Fuse, _: Charge) -> None:
        if fuse.turn <= world.turn:
            world.entities.put(id, Detonating())


class DeadlineProcessor(Processor):
    query, during = (TaskProgress,), FusesDue

    def run(self, world: World, id: int, job: TaskProgress) -> None:
        task = world.map.tasks[job.task]
        if job.done_by is None and not job.failed and 0 < task.deadline <= world.turn:
            world.notify("task-done", None, "too-late", square=task.at, task=job.task)
            end_task(world, id, replace(job, failed=True))
            if task.explosive:
                explosions.detonate(world, Charge(task.explosive, 1, 0, placed=True), task.at)
