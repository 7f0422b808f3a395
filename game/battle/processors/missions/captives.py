"""Captives: each is freed once a friend stands beside it."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions
from game.battle.requests import FreeCaptives
from game.battle.world import World
from game.model.mission import Handled
from game.model.snapshots import Unit


class CaptiveProcessor(Processor):
    query = (FreeCaptives,)

    def run(self, world: World, battle: int, _: FreeCaptives) -> None:
        world.entities.drop(battle, FreeCaptives)
        captives = [unit for unit in world.units.values() if unit.states.lasting and unit.has("captive")]
        # All are looked at before any is freed, so that the result does not hang on their order.
        for id, rescuer in sorted((captive.id, _rescuer(world, captive)) for captive in captives):
            if rescuer is not None:
                world.report(Handled("free", rescuer, id))
                conditions.cure(world, id, "captive")


def _rescuer(world: World, captive: Unit) -> int | None:
    standing = (unit for unit in world.units.values() if unit.able and unit.on_foot and not unit.position.moving)
    friends = (unit for unit in standing if not world.hostile(unit.side, captive.side) and unit.held is None)
    return min((unit.id for unit in friends if world.terrain.in_reach(unit.square, captive.square)), default=None)
