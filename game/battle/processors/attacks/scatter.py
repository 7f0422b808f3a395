"""Throws and scatter: each grenade or missile is rolled, and then strays from its aim."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import ship, structures
from game.battle.effects.forecasts import note_forecast
from game.battle.requests import Detonating, InFlight, Mishap, Throwing
from game.battle.world import World
from game.grid.geometry import metres_between
from game.model.components import Charge, Fuse, Position, Thrower
from game.model.copying import replace
from game.model.events import Scattered, Threw
from game.model.orders import Throw
from game.rules.rolls import WORST
from game.tactics.combat import explosives
from game.tactics.combat.hulls import breaches_hulls
from game.tactics.line_of_sight import Sightline
from game.tactics.preview.orders import blast_preview


class ThrowProcessor(Processor):
    query = (Throwing,)

    def run(self, world: World, id: int, throwing: Throwing) -> None:
        action, unit, aim = throwing.action, throwing.thrower, throwing.action.square
        explosive, fuse = world.catalogue.explosives[action.item], action.fuse if isinstance(action, Throw) else None
        attempt = explosives.explosive_attempt(world, unit, action)
        charge, source = explosives.charge_for(unit, explosive, action), explosives.thrower_of(unit, attempt)
        throwing.left -= charge.count
        if throwing.left < charge.count:
            world.entities.drop(id, Throwing)
        release, seen_at, _ = explosives.flight_line(world, unit, action) or Sightline(unit.square, aim)
        if fuse is None:
            note_forecast(world, id, blast_preview(world, unit, action).caught)
        verdict, roll = world.attempt(world.rulebook.attempt(attempt).faces)
        world.report(Threw(id, release, aim, action.item, roll, fuse is not None))
        missile, missed = explosive.use == "missile", not verdict.hit and explosives.launcher_for(world, unit, action)
        if missed:
            ship.note_miss(world, release, seen_at, heavy=missile)
        flight = InFlight(unit.square, release, seen_at, verdict.grade, fuse, verdict.fumble and not missed)
        blast = [Detonating(aim if missile and verdict.grade == WORST else None, True)] if fuse is None else []
        world.entities.create(flight, charge, Position(aim), source, *blast)


class ScatterProcessor(Processor):
    query = (InFlight, Charge, Position, Thrower)

    def run(self, world: World, id: int, flight: InFlight, charge: Charge, aim: Position, source: Thrower) -> None:
        explosive, distance = world.catalogue.explosives[charge.item], metres_between(flight.origin, aim.square)
        timed = flight.fuse is not None
        metres = world.roll(explosives.scatter_distance(world, explosive, flight.grade, timed, distance))
        way = world.roll(explosives.scatter_direction(world)) if metres else 0
        path = explosives.scatter_path(world, flight.origin, aim.square, way, metres, timed)
        # The glass falls after the bounce, so that the spread shown beforehand holds.
        structures.break_windows(world, flight.release, flight.towards, breaches_hulls(charge))
        if metres:
            world.report(Scattered(charge.item, path, metres, explosives.SCATTER_DIRECTIONS[way]))
        points = world.roll(explosives.scatter_direction(world)) if explosive.cone else 0
        landed = replace(charge, cone=explosives.cone_direction(explosive, flight.origin, aim.square, points))
        if flight.fumbled:
            world.entities.create(Mishap(), Position(path[-1]))
        if flight.fuse is None:
            world.entities.drop(id, InFlight)
            world.entities.put(id, landed)
            world.entities.put(id, Position(path[-1]))
        else:
            world.entities.delete(id)
            world.add_marker(path[-1], landed, Fuse(world.turn + flight.fuse), source)
