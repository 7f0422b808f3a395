"""The clock of the fallen, under the house rule `bleed-out`."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import casualties
from game.battle.requests import HazardsDue
from game.battle.world import World
from game.model.components import Health
from game.model.copying import replace
from game.model.dying import Dying
from game.tactics.dying import turns_to_live
from game.tactics.withdrawal import bearer_of


class DyingProcessor(Processor):
    """The clock stands still while a friend carries the unit."""

    query, during = (Dying, Health), HazardsDue

    def run(self, world: World, id: int, clock: Dying, health: Health) -> None:
        unit = world.units[id]
        if turns_to_live(unit) is None:
            world.drop(id, Dying)
        elif bearer_of(world, unit).id != id:
            return
        elif clock.turns > 1:
            world.put(id, Dying(clock.turns - 1))
        else:
            world.drop(id, Dying)
            casualties.set_health(world, id, replace(health, fate="dead", bleeding=0), None)
