"""Grenades, charges and missiles: the throw, the stray or bounce, and placing them by hand."""

from dataclasses import replace

from game.battle.systems import arms, blasts, ship, structures
from game.battle.world import World
from game.grid.geometry import metres_between
from game.grid.tiles import BREAKABLE
from game.model.components import Fuse, Mine
from game.model.events import Scattered, Threw
from game.model.orders import Launch, Plant, Throw
from game.rules.rolls import WORST
from game.tactics.combat import explosives
from game.tactics.line_of_sight import line_to_square


def throw(world: World, id: int, action: Throw | Launch) -> None:
    unit, explosive = world.units[id], world.catalogue.explosives[action.item]
    attempt = explosives.explosive_attempt(world, unit, action)
    faces, source = world.book.attempt(attempt).faces, explosives.thrower_of(unit, attempt)
    charge = explosives.charge_for(unit, explosive, action)
    fuse = action.fuse if isinstance(action, Throw) else None
    launched = explosives.launcher_for(world, unit, action) is not None
    origin, aim = unit.square, action.square
    release = line_to_square(world, unit, aim) or origin
    arms.use_up(world, id, action.item, action.count)
    for _ in range(action.count // charge.count):
        verdict, roll = world.attempt(faces)
        world.report(Threw(id, release, aim, action.item, roll, fuse is not None))
        flight = metres_between(origin, aim)
        metres = world.roll(explosives.scatter_distance(world, explosive, verdict.grade, fuse is not None, flight))
        way = world.roll(explosives.scatter_direction(world)) if metres else 0
        path = explosives.scatter_path(world, origin, aim, way, metres, fuse is not None)
        # The glass falls after the bounce, so that the spread shown beforehand holds.
        structures.break_windows(world, release, aim)
        if metres:
            world.report(Scattered(action.item, path, metres, explosives.SCATTER_DIRECTIONS[way]))
        points = world.roll(explosives.scatter_direction(world)) if explosive.cone else 0
        landed = replace(charge, cone=explosives.cone_direction(explosive, origin, aim, points))
        if fuse is None:
            wide = explosive.use == "missile" and verdict.grade == WORST
            blasts.detonate(world, landed, path[-1], source, aim if wide else None)
        else:
            world.add_marker(path[-1], landed, Fuse(world.turn + fuse), source)
        if launched and not verdict.hit:
            ship.note_miss(world, release, aim, heavy=explosive.use == "missile")
        elif verdict.fumble:
            ship.fumbled(world, path[-1])


def plant(world: World, id: int, action: Plant) -> None:
    unit, explosive = world.units[id], world.catalogue.explosives[action.item]
    source = explosives.thrower_of(unit, explosives.explosive_attempt(world, unit, action))
    arms.use_up(world, id, action.item, action.count)
    if explosive.use == "mine":
        world.confide("plant", unit, f"lays a {explosive.title}")
        world.add_marker(action.square, Mine(action.item, unit.side), source=source)
        return
    charge = replace(
        explosives.charge_for(unit, explosive, action),
        cone=explosives.cone_direction(explosive, unit.square, action.square),
        against=action.square if world.terrain[action.square] in BREAKABLE else None,
    )
    square = explosives.resting_square(world, unit.square, action.square)
    world.deed("plant", id, f"places {explosive.title}", square=square)
    world.add_marker(square, charge, Fuse(world.turn + action.fuse), source)
