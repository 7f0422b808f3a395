"""Setting off explosives."""

from game.battle.requests import Detonating
from game.battle.world import World
from game.grid.geometry import Square
from game.model.components import Charge, Position, Thrower
from game.tactics.combat.explosives import default_thrower


def detonate(world: World, charge: Charge, centre: Square, source: Thrower | None = None) -> None:
    world.entities.create(Detonating(), charge, Position(centre), source or default_thrower(world))
