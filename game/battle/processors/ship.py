"""Ship damage at the end of a turn: the roll for stray shots, and air lost to space."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import ship, structures
from game.battle.requests import TurnEnd
from game.battle.world import World
from game.grid.tiles import SOLID
from game.model.components import Cloud
from game.model.copying import replace
from game.model.events import Roll, ShipDamaged
from game.rules.dice import Distribution, uniform


class ShipProcessor(Processor):
    query = (TurnEnd,)

    def run(self, world: World, *_: object) -> None:
        settle_misses(world)
        vent(world)


def settle_misses(world: World) -> None:
    count = len(world.misses)
    if not count:
        return
    face = world.roll(uniform(1, world.numbers.ship.die))
    roll = Roll(face, f"rolled {face} against {count} missed", face <= count)
    if face <= count:
        inside, struck = world.roll(Distribution((miss, 1) for miss in world.misses))
        ship.damage_interior(world, inside, roll)
        if face == 1 and world.terrain[struck] in SOLID:
            world.report(ShipDamaged(struck, "breach", roll))
            structures.demolish(world, struck)
    else:
        world.notify("ship-holds", None, "The ship takes only scorch marks", roll)
    world.misses = []
    world.broadcast_scores()


def vent(world: World) -> None:
    """Smoke and fire do not last where there is no air."""
    vacuum = world.vacuum
    for id, cloud in world.entities.each(Cloud) if vacuum else ():
        left = tuple(square for square in cloud.squares if not world.terrain.has(vacuum, square))
        if cloud.nature in ("smoke", "fire") and left != cloud.squares:
            if left:
                world.change_marker(id, replace(cloud, squares=left))
            else:
                world.delete_marker(id)
