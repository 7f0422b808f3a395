"""Set off an explosive."""

from game.battle.ecs.scheduler import Steps
from game.battle.effects.explosions import detonation
from game.battle.world import World
from game.content.schema.triggers import Explode
from game.model.components import Charge
from game.tactics.combat.explosives import default_thrower


def run(world: World, action: Explode) -> Steps:
    yield detonation(Charge(action.explosive, action.count, 0, placed=True), action.at, default_thrower(world))
