"""Throwing, launching and planting explosives."""

from game.battle.ecs.scheduler import NEW, Steps
from game.battle.effects import explosions, ship, weapons
from game.battle.effects.forecasts import note_forecast
from game.battle.requests import InFlight
from game.battle.world import World
from game.grid.tiles import BREAKABLE
from game.model.components import Fuse, Mine, Position
from game.model.copying import replace
from game.model.events import Threw
from game.model.orders import Launch, Plant, Throw
from game.rules.rolls import WORST
from game.tactics.combat import explosives
from game.tactics.line_of_sight import Sightline
from game.tactics.preview.orders import blast_preview


def throw(world: World, id: int, action: Throw | Launch) -> Steps:
    unit, explosive = world.units[id], world.catalogue.explosives[action.item]
    attempt = explosives.explosive_attempt(world, unit, action)
    faces, source = world.rulebook.attempt(attempt).faces, explosives.thrower_of(unit, attempt)
    charge = explosives.charge_for(unit, explosive, action)
    fuse = action.fuse if isinstance(action, Throw) else None
    launched = explosives.launcher_for(world, unit, action) is not None
    origin, aim = unit.square, action.square
    release, seen_at, _ = explosives.flight_line(world, unit, action) or Sightline(origin, aim)
    weapons.use_up(world, id, action.item, action.count)
    for _sent in range(action.count // charge.count):
        if fuse is None:
            note_forecast(world, id, blast_preview(world, unit, action).caught)
        verdict, roll = world.attempt(faces)
        world.report(Threw(id, release, aim, action.item, roll, fuse is not None))
        flight = InFlight(origin, release, verdict.grade, fuse is not None, landing=aim, towards=seen_at)
        yield NEW, flight, charge, Position(aim)
        points = world.roll(explosives.scatter_direction(world)) if explosive.cone else 0
        landed = replace(charge, cone=explosives.cone_direction(explosive, origin, aim, points))
        if fuse is None:
            wide = explosive.use == "missile" and verdict.grade == WORST
            yield explosions.detonation(landed, flight.landing, source, aim if wide else None, forecast=True)
        else:
            world.add_marker(flight.landing, landed, Fuse(world.turn + fuse), source)
        if launched and not verdict.hit:
            ship.note_miss(world, release, seen_at, heavy=explosive.use == "missile")
        elif verdict.fumble:
            ship.fumbled(world, flight.landing)


def plant(world: World, id: int, action: Plant) -> None:
    unit, explosive = world.units[id], world.catalogue.explosives[action.item]
    source = explosives.thrower_of(unit, explosives.explosive_attempt(world, unit, action))
    weapons.use_up(world, id, action.item, action.count)
    if explosive.use == "mine":
        world.tell_side("plant", unit, f"lays a {explosive.title}")
        world.add_marker(action.square, Mine(action.item, unit.side), source=source)
        return
    charge = replace(
        explosives.charge_for(unit, explosive, action),
        cone=explosives.cone_direction(explosive, unit.square, action.square),
        against=action.square if world.terrain[action.square] in BREAKABLE else None,
    )
    square = explosives.resting_square(world, unit.square, action.square)
    world.notify("plant", id, f"places {explosive.title}", square=square)
    world.add_marker(square, charge, Fuse(world.turn + action.fuse), source)
