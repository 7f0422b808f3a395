"""Damage to vehicles: hull points, wrecks, and the crew thrown clear."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import casualties, conditions
from game.battle.effects.placement import nearest_footing
from game.battle.requests import Hit
from game.battle.world import World
from game.grid.tiles import Tile
from game.model.components import Aboard, Hull, Motion, Position
from game.model.copying import replace
from game.model.events import Harmed
from game.rules.damage import Wound


class VehicleDamageProcessor(Processor):
    query = (Hit, Hull)

    def run(self, world: World, id: int, hit: Hit, hull: Hull) -> None:
        vehicle, points, attacker = world.vehicles[id], hit.points, hit.attacker
        if not points or vehicle.wrecked:
            return
        world.report(Harmed(id, attacker, hit.blow.source, hit.cause, points, points, hit.rolls))
        hull = replace(hull, points=max(0, hull.points - points))
        if hull.points:
            world.put(id, hull)
            return
        world.notify("wrecked", id, "is wrecked")
        world.put_all([(id, hull), (id, Motion())])
        for rider in world.crew(id):
            conditions.interrupt(world, rider.id)
            square = nearest_footing(world, world.terrain.region(vehicle.squares))
            if square is None:
                # With no room anywhere on the map, it is trapped in the wreck.
                casualties.set_health(
                    world, rider.id, world.rulebook.suffer(rider.health, Wound(rider.health.points)), attacker
                )
            else:
                position = Position(square, rider.position.facing, prone=world.terrain[square] is not Tile.WATER)
                world.put_all([(rider.id, position)], ((rider.id, Aboard),))
