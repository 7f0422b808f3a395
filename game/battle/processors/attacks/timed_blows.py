"""Timed blows: after each step of a vehicle, those who wait beside its way strike at it."""

from game.battle.actions.stunts import strike_passing
from game.battle.ecs.scheduler import Processor
from game.battle.requests import Passing, Stepped
from game.battle.world import World
from game.model.components import Motion
from game.model.stunts import ReadiedBlow


class PassingProcessor(Processor):
    query, during = (Stepped, Motion), ReadiedBlow

    def run(self, world: World, id: int, *_: object) -> None:
        for striker in world.entities.having(ReadiedBlow):
            world.entities.put(striker, Passing(id))


class TimedBlowProcessor(Processor):
    query = (Passing, ReadiedBlow)

    def run(self, world: World, id: int, passing: Passing, _: ReadiedBlow) -> None:
        world.entities.drop(id, Passing)
        if vehicle := world.vehicles.get(passing.vehicle):
            strike_passing(world, id, vehicle)
