"""Moves on foot, step by step."""

from game.battle.systems import conditions, hazards, melee, reaction, structures
from game.battle.systems.footing import nearest_free, taken
from game.battle.world import World
from game.grid.geometry import Direction, Square, bearing, step_direction
from game.grid.paths import can_step, step_cost
from game.grid.tiles import CLEAR, Tile
from game.model.components import HeldShots, Position, TurnLog
from game.model.copying import replace
from game.model.orders import Move, Order, Spring
from game.model.snapshots import Unit
from game.tactics.movement.walking import gait_metres, is_crawl, move_path, obstacles, paces, slow_ground


def walk(world: World, id: int, move: Move, facing: Direction | None) -> bool:
    """Whether it got to the end of its path."""
    unit = world.units[id]
    if move.path and step_direction(unit.square, move.path[0]) is None:
        world.confide("foiled", unit, "has been thrown off its path")
        return False
    _set_out(world, unit, move)
    last_free, knocked_down, arrived = _take_steps(world, unit, move)
    now = world.units[id]
    if not now.up:
        return False
    if not _free(world, id, now.square) and not _free(world, id, last_free):
        last_free = nearest_free(world, world.terrain.bit(now.square), id) or last_free
    prone = knocked_down or (move.prone and arrived and now.able)
    heading = facing if facing is not None and arrived and now.able else now.position.facing
    pace, effort = paces(world, unit, move, last_free)
    world.put_together([(id, Position(last_free, heading, prone)), (id, replace(now.tempo, pace=pace, effort=effort))])
    if prone and now.has("burning"):
        world.deed("recovered", id, "rolls out the flames")
        conditions.cure(world, id, "burning")
    return arrived


def _take_steps(world: World, unit: Unit, move: Move) -> tuple[Square, bool, bool]:
    """Gives the last square on which it could stop, whether it was knocked down, and whether it arrived."""
    id, here, last_free = unit.id, unit.square, unit.square
    crawling, metres = is_crawl(unit, move), gait_metres(world, unit, move.gait)
    known = set(world.views[unit.side].units) if move.halt else None
    blocked, occupied, halting = obstacles(world, unit), taken(world, id), False
    for square in move.path:
        terrain = world.terrain
        metres -= step_cost(terrain, world.numbers.movement.costs, here, square, slow_ground(world))
        if terrain.has(blocked, square) or not can_step(terrain, here, square) or (metres < 0 and not crawling):
            world.confide("halted", unit, "finds the way blocked")
            return last_free, crawling, False
        if terrain[square] is Tile.DOOR:
            structures.set_door(world, square, Tile.OPEN_DOOR)
        written = len(world.chronicle.journal)
        world.put(id, Position(square, bearing(here, square), crawling, moving=True))
        hazards.tread(world, id, here)
        reaction.fire_on(world, id)
        if len(world.chronicle.journal) > written + 1:
            # More happened than the step itself, so others may have fallen or been thrown about.
            blocked, occupied = obstacles(world, unit), taken(world, id)
        now = world.units[id]
        if world.terrain[square] in CLEAR and not terrain.has(occupied, square):
            last_free = square
        if not now.able or now.position.prone != crawling or hazards.slips(world, id, here):
            return last_free, now.position.prone or now.able, False
        here = square
        halting = hazards.finds_mine(world, id) or halting or (known is not None and _new_enemy(world, unit, known))
        if halting and last_free == square != move.path[-1]:
            world.confide("halted", unit, "halts")
            return last_free, False, False
    if last_free != here:
        world.confide("halted", unit, "finds its place taken")
    return last_free, False, last_free == here


def _new_enemy(world: World, unit: Unit, known: set[int]) -> bool:
    return any(enemy.id not in known for enemy in world.views[unit.side].enemies)


def _free(world: World, id: int, square: Square) -> bool:
    return world.terrain[square] in CLEAR and not world.terrain.has(taken(world, id), square)


def _set_out(world: World, unit: Unit, move: Move | Spring) -> None:
    path = move_path(move)
    pace, effort = paces(world, unit, move, path[-1] if path else unit.square)
    tempo = replace(unit.tempo, pace=pace, effort=effort, foe=None if path else unit.tempo.foe)
    conditions.let_go(world, unit.id)
    if path:
        conditions.cure(world, unit.id, "braced")
        world.amend(unit.id, TurnLog, origin=unit.conduct.origin or unit.square)
    world.put(unit.id, tempo)
    stand_down(world, unit.id)


def stand_down(world: World, id: int) -> None:
    """A unit that has moved no longer fires on movers."""
    unit = world.units[id]
    if unit.readiness and unit.plan is None:
        # With no attack phase to come, its shots are lost.
        world.drop(id, HeldShots)
        reaction.publish(world, Order(id))
    world.amend(id, HeldShots, alert=False)


def spring(world: World, id: int, move: Spring, facing: Direction | None, favourite: int) -> bool:
    """`favourite` is whom the free blow goes to, if it is in reach."""
    unit = world.units[id]
    if (
        not _free(world, id, move.square)
        or not world.terrain.clear_line(unit.square, move.square)
        or unit.position.prone
    ):
        world.confide("foiled", unit, "cannot spring there")
        return False
    _set_out(world, unit, move)
    world.deed("spring", id, "springs")
    structures.break_windows(world, unit.square, move.square)
    world.put(id, Position(move.square, bearing(unit.square, move.square), moving=True))
    hazards.tread(world, id, unit.square)
    reaction.fire_on(world, id)
    position = world.units[id].position
    world.amend(id, Position, moving=False, facing=position.facing if facing is None else facing)
    if world.units[id].able:
        melee.free_blow(world, id, favourite)
    return world.units[id].able
