"""Movement on foot: setting out, a step a tick along a route, and landing from a leap."""

from game.battle.actions import melee
from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, overwatch, structures
from game.battle.effects.placement import nearest_free, taken_squares
from game.battle.requests import Landing, Moving, Route, Stepped
from game.battle.world import World
from game.grid.geometry import Square, bearing, step_direction, steps_apart
from game.grid.paths import can_step, step_cost
from game.grid.tiles import CLEAR, Tile
from game.model.components import Mine, Position, TurnLog, TurnState
from game.model.copying import replace
from game.model.events import NoticeDetail
from game.model.orders import Move, Spring
from game.model.snapshots import Unit
from game.tactics.movement.swimming import strokes
from game.tactics.movement.walking import gait_metres, is_crawl, move_path, obstacles, paces, slow_ground
from game.tactics.status import ability_check, swimming


class SettingOutProcessor(Processor):
    query = (Moving, Position)

    def run(self, world: World, id: int, moving: Moving, position: Position) -> None:
        world.entities.drop(id, Moving)
        move, unit, here = moving.move, world.units[id], position.square
        if isinstance(move, Spring):
            if position.prone or not _free(world, id, move.square) or not world.terrain.clear_line(here, move.square):
                world.tell_side("foiled", unit, "no-spring")
                return
            _set_out(world, unit, move)
            world.notify("spring", id)
            structures.break_windows(world, here, move.square)
            _step(world, id, here, move.square)
            world.entities.put(id, Landing(moving.facing, free_blow=moving.favourite))
        elif move.path and step_direction(here, move.path[0]) is None:
            world.tell_side("foiled", unit, "off-path")
        elif not (move.path and swimming(world, unit)):
            _set_out(world, unit, move)
            known = {enemy.id for enemy in world.views[unit.side].enemies} if move.halt else None
            world.entities.put(id, Route(move, moving.facing, unit, gait_metres(world, unit, move.gait), here, known))
        elif move.path[0] not in strokes(world, unit) or world.occupant(move.path[0]):
            world.tell_side("halted", unit, "blocked")
        else:
            _set_out(world, unit, move)
            _step(world, id, here, move.path[0])
            world.entities.put(id, Landing(moving.facing, move.prone and not swimming(world, world.units[id])))


class MovementProcessor(Processor):
    query = (Route, Position)

    def run(self, world: World, id: int, route: Route, position: Position) -> None:
        unit, path, terrain = route.walker, route.move.path, world.terrain
        crawling, here = is_crawl(unit, route.move), path[route.taken - 1] if route.taken else unit.square
        if route.surveyed != world.moves:
            way = {unit.square, position.square, *path}
            route.blocked, route.occupied = obstacles(world, unit, way), taken_squares(world, id, way)
            route.surveyed = world.moves
        if came_from := route.came_from:
            route.came_from, now = None, world.units[id]
            if terrain[here] in CLEAR and not terrain.has(route.occupied, here):
                route.last_free = here
            if not now.able or position.prone != crawling or _slips(world, now, came_from):
                return _stop(world, id, route, prone=position.prone or now.able)
            route.halting = _reason_to_halt(world, now, route)
            if route.halting and route.last_free == here != path[-1]:
                return _stop(world, id, route, route.halting)
        if route.taken == len(path):
            return _stop(world, id, route, None if route.last_free == here else "place-taken", arrived=True)
        square = path[route.taken]
        metres = route.metres - step_cost(terrain, world.numbers.movement.costs, here, square, slow_ground(world))
        if terrain.has(route.blocked, square) or not can_step(terrain, here, square) or (metres < 0 and not crawling):
            return _stop(world, id, route, "blocked", prone=crawling)
        if terrain[square] is Tile.DOOR:
            return structures.set_door(world, square, Tile.OPEN_DOOR)
        _step(world, id, here, square, crawling)
        route.taken, route.metres, route.came_from, route.surveyed = route.taken + 1, metres, here, world.moves
        return None


class LandingProcessor(Processor):
    query = (Landing, Position)

    def run(self, world: World, id: int, landing: Landing, position: Position) -> None:
        world.entities.drop(id, Landing)
        unit = world.units[id]
        facing = position.facing if landing.facing is None or not unit.able else landing.facing
        world.update(id, Position, moving=False, facing=facing)
        if landing.prone and unit.up:
            conditions.floor(world, id)
        if landing.free_blow is not None and unit.able:
            melee.free_blow(world, id, landing.free_blow)


def _step(world: World, id: int, here: Square, square: Square, prone: bool = False) -> None:
    world.put(id, Position(square, bearing(here, square), prone, moving=True))
    world.entities.put(id, Stepped(here))


def _stop(
    world: World, id: int, route: Route, why: NoticeDetail | None = None, prone: bool = False, arrived: bool = False
) -> None:
    world.entities.drop(id, Route)
    now, square = world.units[id], route.last_free
    if why:
        world.tell_side("halted", now, why)
    if not now.up:
        return
    if not _free(world, id, now.square, route) and not _free(world, id, square, route):
        square = nearest_free(world, world.terrain.bit(now.square), id) or square
    arrived = arrived and not why and now.able
    prone = prone or (route.move.prone and arrived)
    heading = route.facing if route.facing is not None and arrived else now.position.facing
    pace, effort = paces(world, route.walker, route.move, square)
    world.put_all([(id, Position(square, heading, prone)), (id, replace(now.tempo, pace=pace, effort=effort))])
    if prone:
        conditions.floor(world, id)


def _reason_to_halt(world: World, unit: Unit, route: Route) -> NoticeDetail | None:
    if Mine in world.entities.present and _finds_mine(world, unit):
        return "mine-ahead"
    if route.halting:
        return route.halting
    if route.known is not None and any(enemy.id not in route.known for enemy in world.views[unit.side].enemies):
        return "enemy-seen"
    return "noticed" if route.walker.off_guard and unit.extras != route.walker.extras else None


def _free(world: World, id: int, square: Square, route: Route | None = None) -> bool:
    taken = route.occupied if route else taken_squares(world, id)
    return world.terrain[square] in CLEAR and not world.terrain.has(taken, square)


def _set_out(world: World, unit: Unit, move: Move | Spring) -> None:
    path = move_path(move)
    pace, effort = paces(world, unit, move, path[-1] if path else unit.square)
    conditions.release_hold(world, unit.id)
    if path:
        conditions.cure(world, unit.id, "braced")
        world.update(unit.id, TurnLog, origin=unit.conduct.origin or unit.square)
    world.update(unit.id, TurnState, pace=pace, effort=effort, foe=None if path else unit.tempo.foe)
    overwatch.stand_down(world, unit.id)


def _slips(world: World, unit: Unit, came_from: Square) -> bool:
    """Whether a runner who has stepped into spilt fluid loses its feet."""
    if "fluid" not in world.clouds or unit.tempo.effort != "quick":
        return False
    if not world.in_cloud("fluid", unit.square) or world.in_cloud("fluid", came_from):
        return False
    verdict, roll = world.attempt(ability_check(world, unit, "reaction"))
    world.notify("check", unit.id, "footing", roll=roll)
    return not verdict.hit


def _finds_mine(world: World, unit: Unit) -> bool:
    """An Intuition check for each hidden mine next to the unit. Its side never learns of a failed one."""
    found = False
    for mine, (_, position) in world.entities.query(Mine, Position):
        if mine not in world.views[unit.side].markers and steps_apart(position.square, unit.square) == 1:
            verdict, roll = world.attempt(ability_check(world, unit, "intuition"))
            if verdict.hit and world.terrain.in_reach(position.square, unit.square):
                world.tell_side("mine-found", unit, roll=roll)
                for side in world.allies_of(unit.side):
                    world.fog.memory.reveal(side, world.markers[mine])
                found = True
    return found
