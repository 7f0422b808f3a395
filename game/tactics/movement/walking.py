"""Walking: how far each gait goes, which paths are legal, and a unit's state after a move."""

import sys
from itertools import pairwise

from game.grid.geometry import Direction, Region, Square, bearing, step_direction, within
from game.grid.paths import DijkstraMap, can_step, step_cost
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE, Tile
from game.model.components import Mine, Pace, Position
from game.model.copying import replace
from game.model.orders import Gait, IllegalOrder, Move, Movement, Spring, require
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.movement.swimming import strokes
from game.tactics.status import species_of, swimming
from game.tactics.withdrawal import burden_of

GAITS: tuple[Gait, ...] = ("walk", "run", "sprint")
"""Gentlest first. Dodging is a choice, never a default."""


def gait_metres(field: BattleState, unit: Unit, gait: Gait) -> int:
    """How far a gait takes the unit, less what standing up costs."""
    species, numbers = species_of(field, unit), field.numbers.movement
    percent = numbers.dodge_percent if gait == "dodge" else numbers.sprint_percent if gait == "sprint" else 100
    metres = species.walk if gait == "walk" or burden_of(unit) is not None else species.run * percent // 100
    return metres - numbers.stand_up * unit.position.prone


def slow_ground(field: BattleState) -> Region:
    return field.clouds.get("weightless", 0)


def path_metres(field: BattleState, start: Square, path: tuple[Square, ...]) -> int:
    costs, slow = field.numbers.movement.costs, slow_ground(field)
    return sum(step_cost(field.terrain, costs, a, b, slow) for a, b in pairwise((start, *path)))


def obstacles(field: BattleState, unit: Unit, among: set[Square] | None = None) -> Region:
    """Known enemies, vehicles and wrecks. To save time in a crowd, only enemies `among` some squares."""
    allies = field.allies_of(unit.side)
    squares = [o.position.square for o in field.units_on(among) if o.sheet.side not in allies and o.on_foot]
    for vehicle in field.vehicles.values():
        squares += vehicle.squares
    return field.terrain.region(squares)


def hazards(field: BattleState) -> Region:
    """Known mines, fires and live cables."""
    if not field.markers:
        return 0
    mines = field.terrain.region(m.square for m in field.markers.values() if isinstance(m.thing, Mine))
    return mines | field.clouds.get("fire", 0) | field.clouds.get("cable", 0)


def movement_range(field: BattleState, unit: Unit, metres: int, avoid: Region = 0) -> DijkstraMap:
    """Where a unit can get to. It passes through friends, but must end on a free `STANDABLE` square."""
    terrain, costs, blocked = field.terrain, field.numbers.movement.costs, obstacles(field, unit) | avoid
    return DijkstraMap(terrain, costs, terrain.bit(unit.square), metres, blocked, slow_ground(field))


def slowest_gait(field: BattleState, unit: Unit, metres: int, gaits: tuple[Gait, ...] = GAITS) -> Gait | None:
    return next((gait for gait in gaits if metres <= gait_metres(field, unit, gait)), None)


def plan_move(field: BattleState, unit: Unit, end: Square, gait: Gait | None = None, avoid: Region = 0) -> Move:
    """The shortest way there at the given gait, or the gentlest that will do, round known hazards if it can.

    Raises IllegalOrder if there is none.
    """
    if swimming(field, unit):
        check_move(field, unit, stroke := Move((end,)))
        return stroke
    if (tile := field.terrain[end]) not in STANDABLE:
        require(tile is not Tile.BARRED_DOOR, "door-barred")
        locked = tile is Tile.LOCKED_DOOR
        raise IllegalOrder(Refusal("door-locked") if locked else Refusal.of("not-standable", tile=tile.id), unit.id)
    gaits = (gait,) if gait else GAITS
    limit = gait_metres(field, unit, gaits[-1])
    for shunned in dict.fromkeys(((hazards(field) | avoid) & ~field.terrain.bit(end), 0)):
        reach = movement_range(field, unit, limit, shunned)
        metres, path = reach.metres(end), reach.path(end)
        if metres is not None and path is not None:
            return Move(path, slowest_gait(field, unit, metres, gaits) or gaits[0])
    raise IllegalOrder(barrier(field, unit, end) or Refusal.of("too-far", variant=gaits[-1], limit=limit), unit.id)


def barrier(field: BattleState, unit: Unit, end: Square) -> Refusal | None:
    """What keeps the unit from a square however far it goes; None if only the distance does."""
    terrain, costs, blocked = field.terrain, field.numbers.movement.costs, obstacles(field, unit)

    def leads_there(ground: Terrain, barred: Region) -> bool:
        return DijkstraMap(ground, costs, ground.bit(unit.square), sys.maxsize, barred).metres(end) is not None

    if terrain.has(blocked, end):
        return Refusal("square-taken")
    if leads_there(terrain, 0):
        return None if leads_there(terrain, blocked) else Refusal("path-obstructed")
    barred = dict.fromkeys(terrain.squares(terrain.where(frozenset({Tile.BARRED_DOOR}))), Tile.DOOR)
    if barred and leads_there(terrain.changed(barred), 0):
        return Refusal("way-barred")
    locked = terrain.squares(terrain.where(frozenset({Tile.LOCKED_DOOR})))
    return Refusal("way-locked" if leads_there(terrain.changed(dict.fromkeys(locked, Tile.DOOR)), 0) else "no-way")


def is_crawl(unit: Unit, move: Move) -> bool:
    return unit.position.prone and move.prone and len(move.path) == 1 and move.gait == "walk"


def check_move(field: BattleState, unit: Unit, move: Move) -> None:
    """Terrain and distance only: who stands where depends on the order of movement."""
    terrain = field.terrain
    if swimming(field, unit):
        if len(move.path) != 1 or move.path[0] not in strokes(field, unit):
            raise IllegalOrder(Refusal("swim-one-square"), unit.id)
        return
    if move.gait != "walk" and burden_of(unit) is not None:
        raise IllegalOrder(Refusal("walk-burdened"))
    if not move.path:
        if move.prone == unit.position.prone:
            raise IllegalOrder(Refusal("prone-already") if move.prone else Refusal("standing-already"))
        return
    for start, end in pairwise((unit.square, *move.path)):
        if step_direction(start, end) is None:
            raise IllegalOrder(Refusal.of("path-gap", x=start[0], y=start[1], to_x=end[0], to_y=end[1]))
        if not can_step(terrain, start, end):
            require(terrain[end] is not Tile.LOCKED_DOOR, "door-locked")
            require(terrain[end] is not Tile.BARRED_DOOR, "door-barred")
            raise IllegalOrder(Refusal.of("path-blocked", x=end[0], y=end[1]))
    if terrain[move.path[-1]] not in STANDABLE:
        raise IllegalOrder(Refusal("end-on-low-cover"))
    metres, limit = path_metres(field, unit.square, move.path), gait_metres(field, unit, move.gait)
    if metres > limit and not is_crawl(unit, move):
        raise IllegalOrder(Refusal.of("path-too-long", variant=move.gait, metres=metres, limit=limit))


def paces(field: BattleState, unit: Unit, move: Move | Spring, end: Square) -> tuple[Pace, Pace]:
    """How a move that ends there counts for the unit as a target, and as an attacker."""
    origin = unit.conduct.origin
    if swimming(field, unit):
        return "slow", "slow"
    if not move_path(move):
        return ("slow", "slow") if origin is None else (unit.tempo.pace, unit.tempo.effort)
    if isinstance(move, Spring) or move.gait == "dodge":
        return "quick", "quick"
    # A second move in one go makes the two a run.
    if move.gait == "walk" and origin in (None, unit.square):
        return "slow", "slow"
    return "slow" if within(origin or unit.square, end, species_of(field, unit).walk) else "quick", "quick"


def move_path(move: Movement) -> tuple[Square, ...]:
    return (move.square,) if isinstance(move, Spring) else move.path


def after_move(field: BattleState, unit: Unit, move: Move | Spring, facing: Direction | None = None) -> Unit:
    """The unit as it will be if nothing stops it."""
    steps = (unit.square, *move_path(move))
    pace, effort = paces(field, unit, move, steps[-1])
    if facing is None:
        facing = bearing(*steps[-2:]) if len(steps) > 1 else unit.position.facing
    position = Position(steps[-1], facing, isinstance(move, Move) and move.prone)
    if field.terrain[position.square] is Tile.WATER:
        position = replace(position, prone=False)
    stays, states = len(steps) == 1, unit.states
    if not stays and unit.has("braced"):
        states = replace(states, lasting=tuple(entry for entry in states.lasting if entry[0] != "braced"))
    tempo = replace(unit.tempo, pace=pace, effort=effort, foe=unit.tempo.foe if stays else None)
    conduct = unit.conduct if stays or unit.conduct.origin else replace(unit.conduct, origin=unit.square)
    return replace(unit, position=position, tempo=tempo, states=states, conduct=conduct)
