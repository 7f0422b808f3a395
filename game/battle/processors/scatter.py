"""Scatter: how far, and which way, a grenade or missile strays from its aim."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import structures
from game.battle.requests import InFlight
from game.battle.world import World
from game.grid.geometry import metres_between
from game.model.components import Charge, Position
from game.model.events import Scattered
from game.tactics.combat import explosives
from game.tactics.combat.hulls import breaches_hulls


class ScatterProcessor(Processor):
    query = (InFlight, Charge, Position)

    def run(self, world: World, _: int, flight: InFlight, charge: Charge, aim: Position) -> None:
        explosive, distance = world.catalogue.explosives[charge.item], metres_between(flight.origin, aim.square)
        metres = world.roll(explosives.scatter_distance(world, explosive, flight.grade, flight.timed, distance))
        way = world.roll(explosives.scatter_direction(world)) if metres else 0
        path = explosives.scatter_path(world, flight.origin, aim.square, way, metres, flight.timed)
        # The glass falls after the bounce, so that the spread shown beforehand holds.
        structures.break_windows(world, flight.release, flight.towards or aim.square, breaches_hulls(charge))
        if metres:
            world.report(Scattered(charge.item, path, metres, explosives.SCATTER_DIRECTIONS[way]))
        flight.landing = path[-1]
