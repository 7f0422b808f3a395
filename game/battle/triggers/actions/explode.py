"""Set off an explosive."""

from game.battle.effects.explosions import detonate
from game.battle.world import World
from game.content.schema.triggers import Explode
from game.model.components import Charge


def run(world: World, action: Explode) -> None:
    detonate(world, Charge(action.explosive, action.count, 0, placed=True), action.at)
