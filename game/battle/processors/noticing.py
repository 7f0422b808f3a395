"""Noticing: after each step, guards may notice the intruder that took it, and a guard that took it looks about."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects.awareness import alert_lookouts, rouse, try_to_notice
from game.battle.requests import LookAround, Stepped
from game.battle.world import World
from game.model.awareness import Awareness
from game.model.snapshots import Figure, Unit
from game.tactics.awareness import guard_zones, intruders, is_body, state_of


class NoticingProcessor(Processor):
    query = (Stepped,)
    needs = Awareness

    def run(self, world: World, id: int, _: Stepped) -> None:
        mover = world.figure(id)
        if isinstance(mover, Unit) and mover.off_guard:
            look_around(world, mover)
        elif mover:
            alert_lookouts(world, mover)
            for guard in (world.units[other] for other, _ in world.entities.each(Awareness)):
                if guard.off_guard and guard.awake and intruders(world, mover, guard.side):
                    try_to_notice(world, guard, mover, moving=True)


class LookAroundProcessor(Processor):
    query = (LookAround, Awareness)
    needs = Awareness

    def run(self, world: World, id: int, *_: object) -> None:
        look_around(world, world.units[id])


def look_around(world: World, guard: Unit) -> None:
    """A check on each intruder and then on each body, until it notices one."""
    if not guard.awake:
        return
    units = [world.units[id] for id in sorted(world.units) if id != guard.id]
    figures: list[Figure] = [unit for unit in units if unit.on_foot and unit.awake]
    figures += [world.vehicles[id] for id in sorted(world.vehicles)]
    if any(try_to_notice(world, guard, each, False) for each in figures if intruders(world, each, guard.side)):
        return
    for body in filter(is_body, units):
        if state_of(guard) == "suspicious" and world.terrain.has(guard_zones(world, guard)[1], body.square):
            rouse(world, guard, "alert", "body", body.square, body.id)
            return
        if try_to_notice(world, guard, body, False):
            return
