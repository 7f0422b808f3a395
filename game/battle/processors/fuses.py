"""Fuses: at the end of a turn, timed charges go off, and so do bombs that nobody defused."""

from game.battle.actions.long_actions import end_task
from game.battle.ecs.scheduler import Processor, Steps
from game.battle.effects import explosions
from game.battle.requests import TurnEnd
from game.battle.world import World
from game.model.components import Charge, Fuse, TaskProgress
from game.model.copying import replace
from game.tactics.combat.explosives import default_thrower


class FuseProcessor(Processor):
    query = (TurnEnd,)

    def run(self, world: World, *_: object) -> Steps:
        yield from burn_fuses(world)
        yield from explode_bombs(world)


def burn_fuses(world: World) -> Steps:
    for id, fuse in world.entities.each(Fuse):
        if fuse.turn <= world.turn:
            yield from explosions.set_off(world, id)


def explode_bombs(world: World) -> Steps:
    for id, job in world.entities.each(TaskProgress):
        task = world.map.tasks[job.task]
        if job.done_by is None and not job.failed and 0 < task.deadline <= world.turn:
            world.notify("task-done", None, f"Time runs out: {task.title}", square=task.at)
            end_task(world, id, replace(job, failed=True))
            if task.explosive:
                yield explosions.detonation(Charge(task.explosive, 1, 0, placed=True), task.at, default_thrower(world))
