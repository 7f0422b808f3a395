"""Movement on foot: walks a unit along its path, one step a tick, or springs it."""

from game.battle.actions import melee
from game.battle.ecs.scheduler import Processor, Steps, StepsTo
from game.battle.effects import conditions, overwatch, structures
from game.battle.effects.placement import nearest_free, taken_squares
from game.battle.requests import Stepped, Walking
from game.battle.world import World
from game.grid.geometry import Direction, Square, bearing, step_direction, steps_apart
from game.grid.paths import can_step, step_cost
from game.grid.tiles import CLEAR, Tile
from game.model.components import Mine, Position, TurnLog
from game.model.copying import replace
from game.model.orders import Move, Spring
from game.model.snapshots import Unit
from game.tactics.movement.swimming import strokes
from game.tactics.movement.walking import gait_metres, is_crawl, move_path, obstacles, paces, slow_ground
from game.tactics.status import ability_check, swimming


class MovementProcessor(Processor):
    query = (Walking, Position)

    def run(self, world: World, id: int, walking: Walking, position: Position) -> Steps:
        move = walking.move
        if isinstance(move, Spring):
            walking.arrived = yield from spring(world, id, move, walking.facing, walking.favourite)
        elif move.path and step_direction(position.square, move.path[0]) is None:
            world.tell_side("foiled", world.units[id], "has been thrown off its path")
        elif move.path and swimming(world, world.units[id]):
            walking.arrived = yield from _swim(world, id, move, walking.facing)
        else:
            walking.arrived = yield from _walk(world, id, move, walking.facing)


def _walk(world: World, id: int, move: Move, facing: Direction | None) -> StepsTo[bool]:
    """Whether it got to the end of its path."""
    unit = world.units[id]
    _set_out(world, unit, move)
    last_free, knocked_down, arrived = yield from _take_steps(world, unit, move)
    now = world.units[id]
    if not now.up:
        return False
    if not _free(world, id, now.square) and not _free(world, id, last_free):
        last_free = nearest_free(world, world.terrain.bit(now.square), id) or last_free
    prone = knocked_down or (move.prone and arrived and now.able)
    heading = facing if facing is not None and arrived and now.able else now.position.facing
    pace, effort = paces(world, unit, move, last_free)
    world.put_all([(id, Position(last_free, heading, prone)), (id, replace(now.tempo, pace=pace, effort=effort))])
    if prone and now.has("burning"):
        world.notify("recovered", id, "rolls out the flames")
        conditions.cure(world, id, "burning")
    return arrived


def _swim(world: World, id: int, move: Move, facing: Direction | None) -> StepsTo[bool]:
    unit, square = world.units[id], move.path[0]
    if square not in strokes(world, unit) or world.occupant(square):
        world.tell_side("halted", unit, "finds the way blocked")
        return False
    _set_out(world, unit, move)
    heading = bearing(unit.square, square)
    world.put(id, Position(square, heading, moving=True))
    yield id, Stepped(unit.square)
    now = world.units[id]
    prone = now.position.prone or (move.prone and not swimming(world, now))
    world.update(id, Position, moving=False, prone=prone, facing=heading if facing is None or not now.able else facing)
    return now.able and len(move.path) == 1


def _take_steps(world: World, unit: Unit, move: Move) -> StepsTo[tuple[Square, bool, bool]]:
    """Gives the last square on which it could stop, whether it was knocked down, and whether it arrived."""
    id, here, last_free = unit.id, unit.square, unit.square
    crawling, metres = is_crawl(unit, move), gait_metres(world, unit, move.gait)
    known = set(world.views[unit.side].units) if move.halt else None
    blocked, occupied, halting = obstacles(world, unit), taken_squares(world, id), ""
    for square in move.path:
        terrain = world.terrain
        metres -= step_cost(terrain, world.numbers.movement.costs, here, square, slow_ground(world))
        if terrain.has(blocked, square) or not can_step(terrain, here, square) or (metres < 0 and not crawling):
            world.tell_side("halted", unit, "finds the way blocked")
            return last_free, crawling, False
        if terrain[square] is Tile.DOOR:
            structures.set_door(world, square, Tile.OPEN_DOOR)
        written = len(world.journal.entries)
        world.put(id, Position(square, bearing(here, square), crawling, moving=True))
        yield id, Stepped(here)
        if len(world.journal.entries) > written + 1:
            # More happened than the step itself, so others may have fallen or been thrown about.
            blocked, occupied = obstacles(world, unit), taken_squares(world, id)
        now = world.units[id]
        if world.terrain[square] in CLEAR and not terrain.has(occupied, square):
            last_free = square
        if not now.able or now.position.prone != crawling or slips(world, id, here):
            return last_free, now.position.prone or now.able, False
        here = square
        if finds_mine(world, id):
            halting = "halts on finding a mine"
        elif not halting and known is not None and _new_enemy(world, unit, known):
            halting = "halts as an enemy comes into sight"
        elif not halting and world.has_guards and unit.off_guard and now.extras != unit.extras:
            halting = "halts on noticing something"
        if halting and last_free == square != move.path[-1]:
            world.tell_side("halted", unit, halting)
            return last_free, False, False
    if last_free != here:
        world.tell_side("halted", unit, "finds its place taken")
    return last_free, False, last_free == here


def _new_enemy(world: World, unit: Unit, known: set[int]) -> bool:
    return any(enemy.id not in known for enemy in world.views[unit.side].enemies)


def _free(world: World, id: int, square: Square) -> bool:
    return world.terrain[square] in CLEAR and not world.terrain.has(taken_squares(world, id), square)


def _set_out(world: World, unit: Unit, move: Move | Spring) -> None:
    path = move_path(move)
    pace, effort = paces(world, unit, move, path[-1] if path else unit.square)
    tempo = replace(unit.tempo, pace=pace, effort=effort, foe=None if path else unit.tempo.foe)
    conditions.release_hold(world, unit.id)
    if path:
        conditions.cure(world, unit.id, "braced")
        world.update(unit.id, TurnLog, origin=unit.conduct.origin or unit.square)
    world.put(unit.id, tempo)
    overwatch.stand_down(world, unit.id)


def spring(world: World, id: int, move: Spring, facing: Direction | None, favourite: int) -> StepsTo[bool]:
    """`favourite` is whom the free blow goes to, if it is in reach."""
    unit = world.units[id]
    if (
        not _free(world, id, move.square)
        or not world.terrain.clear_line(unit.square, move.square)
        or unit.position.prone
    ):
        world.tell_side("foiled", unit, "cannot spring there")
        return False
    _set_out(world, unit, move)
    world.notify("spring", id, "springs")
    structures.break_windows(world, unit.square, move.square)
    world.put(id, Position(move.square, bearing(unit.square, move.square), moving=True))
    yield id, Stepped(unit.square)
    position = world.units[id].position
    world.update(id, Position, moving=False, facing=position.facing if facing is None else facing)
    if world.units[id].able:
        yield from melee.free_blow(world, id, favourite)
    return world.units[id].able


def slips(world: World, id: int, came_from: Square) -> bool:
    """Whether a runner who has stepped into spilt fluid loses its feet."""
    unit = world.units[id]
    if unit.tempo.effort != "quick" or not world.in_cloud("fluid", unit.square) or world.in_cloud("fluid", came_from):
        return False
    verdict, roll = world.attempt(ability_check(world, unit, "reaction"))
    world.notify("check", id, "keeps its feet" if verdict.hit else "slips and falls", roll)
    return not verdict.hit


def finds_mine(world: World, id: int) -> bool:
    """An Intuition check for each hidden mine next to the unit. Its side never learns of a failed one."""
    unit, found = world.units[id], False
    for mine, _ in world.entities.each(Mine) if world.markers else ():
        marker = world.markers[mine]
        if mine not in world.views[unit.side].markers and steps_apart(marker.square, unit.square) == 1:
            verdict, roll = world.attempt(ability_check(world, unit, "intuition"))
            if verdict.hit and world.terrain.in_reach(marker.square, unit.square):
                world.tell_side("mine-found", unit, "spots a mine", roll)
                for side in world.allies_of(unit.side):
                    world.fog.memory.reveal(side, marker)
                found = True
    return found
