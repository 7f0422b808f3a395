"""Noticing: after each step, guards may notice the intruder that took it, and a guard that took it looks about."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects.awareness import alert_lookouts, look_around, try_to_notice
from game.battle.requests import Stepped
from game.battle.world import World
from game.model.awareness import Awareness
from game.model.snapshots import Unit
from game.tactics.awareness import intruders


class NoticingProcessor(Processor):
    query, during = (Stepped,), Awareness

    def run(self, world: World, id: int, _: Stepped) -> None:
        mover = world.figure(id)
        if isinstance(mover, Unit) and mover.off_guard:
            look_around(world, mover)
        elif mover:
            alert_lookouts(world, mover)
            for guard in (world.units[other] for other in world.entities.having(Awareness)):
                if guard.off_guard and guard.awake and intruders(world, mover, guard.side):
                    try_to_notice(world, guard, mover, moving=True)
