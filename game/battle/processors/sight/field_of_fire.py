"""Fields of fire: the squares on which each unit that holds shots will fire at a mover."""

from game.battle.ecs.scheduler import Processor
from game.battle.requests import AimDirty, FieldOfFire
from game.battle.world import World
from game.model.components import HeldShots, Position
from game.tactics.combat.shots import watched_squares


class FieldOfFireProcessor(Processor):
    query = (AimDirty, Position, HeldShots)

    def run(self, world: World, id: int, _: AimDirty, position: Position, held: HeldShots) -> None:
        world.entities.drop(id, AimDirty)
        world.entities.put(id, FieldOfFire(watched_squares(world.terrain, position, held)))
