"""Tripwires: triggers are looked at after each step on foot, so that a trap catches whoever runs through it."""

from game.battle.ecs.scheduler import NEW, Processor, Steps
from game.battle.requests import MissionCheck, Stepped
from game.battle.world import World
from game.model.components import Attributes


class TripwireProcessor(Processor):
    query = (Stepped, Attributes)

    def run(self, world: World, id: int, *_: object) -> Steps | None:
        return iter([(NEW, MissionCheck())]) if world.script.triggers and world.units[id].on_foot else None
