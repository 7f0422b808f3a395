"""Ship damage at the end of a turn: the roll for stray shots, stale air, and air lost to space."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, ship, structures
from game.battle.requests import TurnEnd
from game.battle.world import World
from game.grid.tiles import SOLID
from game.model.components import Cloud, Health
from game.model.copying import replace
from game.model.events import Roll, ShipDamaged
from game.rules.dice import Distribution, uniform
from game.tactics.combat.armour import gas_proof
from game.tactics.status import ability_check


class ShipProcessor(Processor):
    query = (TurnEnd,)

    def run(self, world: World, *_: object) -> None:
        breathe_stale_air(world)
        settle_misses(world)
        vent(world)


def breathe_stale_air(world: World) -> None:
    """A failed Stamina check leaves a unit groggy, and stuns one that was groggy already."""
    for id, _ in world.entities.each(Health) if "stale-air" in world.clouds else ():
        unit = world.units[id]
        if unit.awake and world.in_cloud("stale-air", unit.square) and not gas_proof(world, unit):
            verdict, roll = world.attempt(ability_check(world, unit, "stamina"))
            if not verdict.hit:
                conditions.afflict(world, id, "stunned" if unit.has("groggy") else "groggy", 1, roll)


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
