"""Timed blows: after each step of a vehicle, those who wait beside its way strike at it."""

from game.battle.actions.stunts import strike_passing
from game.battle.ecs.scheduler import Processor, Steps
from game.battle.requests import Stepped, TurnEnd
from game.battle.world import World
from game.model.components import Motion
from game.model.stunts import ReadiedBlow


class TimedBlowProcessor(Processor):
    query = (Stepped, Motion)

    def run(self, world: World, id: int, *_: object) -> Steps:
        for striker, _blow in world.entities.each(ReadiedBlow):
            if id in world.vehicles and striker in world.units:
                yield from strike_passing(world, striker, world.vehicles[id])


class TimedBlowExpiryProcessor(Processor):
    """Where sides declare, a blow waits for one turn. Otherwise it waits until the unit's next go."""

    query = (TurnEnd,)

    def run(self, world: World, *_: object) -> None:
        for id, _blow in world.entities.each(ReadiedBlow) if world.rulebook.declares_orders else ():
            world.drop(id, ReadiedBlow)
