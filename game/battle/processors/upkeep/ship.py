"""Ship damage at the end of a turn: the roll for stray shots, stale air, and air lost to space."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, ship, structures
from game.battle.requests import Mishap, ShipDue
from game.battle.world import World
from game.grid.tiles import SOLID
from game.model.components import Cloud, Health, Position
from game.model.copying import replace
from game.model.events import ShipDamaged
from game.model.rolls import Roll, RollTerms
from game.rules.dice import Distribution, uniform
from game.tactics.combat.armour import gas_proof
from game.tactics.status import ability_check


class StaleAirProcessor(Processor):
    """A failed Stamina check leaves a unit groggy, and stuns one that was groggy already."""

    query, during = (Health, Position), ShipDue

    def run(self, world: World, id: int, _: Health, position: Position) -> None:
        if (
            world.in_cloud("stale-air", position.square)
            and (unit := world.units[id]).awake
            and not gas_proof(world, unit)
        ):
            verdict, roll = world.attempt(ability_check(world, unit, "stamina"))
            if not verdict.hit:
                conditions.afflict(world, id, "stunned" if unit.has("groggy") else "groggy", 1, roll)


class StrayShotProcessor(Processor):
    query = (ShipDue,)

    def run(self, world: World, *_: object) -> None:
        count = len(world.misses)
        if not count:
            return
        face = world.roll(uniform(1, world.numbers.ship.die))
        roll = Roll(face, face <= count, RollTerms("misses", count))
        if face <= count:
            inside, struck = world.roll(Distribution((miss, 1) for miss in world.misses))
            ship.damage_interior(world, inside, roll)
            if face == 1 and world.terrain[struck] in SOLID:
                world.report(ShipDamaged(struck, "breach", roll))
                structures.demolish(world, struck)
        else:
            world.notify("ship-holds", None, roll=roll)
        world.misses = []
        world.broadcast_scores()


class VentProcessor(Processor):
    """Smoke and fire do not last where there is no air."""

    query, during = (Cloud,), ShipDue

    def run(self, world: World, id: int, cloud: Cloud) -> None:
        if cloud.nature in ("smoke", "fire"):
            left = tuple(square for square in cloud.squares if not world.terrain.has(world.vacuum, square))
            if not left and cloud.squares:
                world.delete_marker(id)
            elif left != cloud.squares:
                world.change_marker(id, replace(cloud, squares=left))


class MishapProcessor(Processor):
    query = (Mishap, Position)

    def run(self, world: World, id: int, _: Mishap, position: Position) -> None:
        world.entities.delete(id)
        ship.fumbled(world, position.square)
