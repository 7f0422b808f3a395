"""Group movement: each unit goes as far towards one square as its gait allows, and they spread out on the way."""

from collections.abc import Iterable

from game.grid.geometry import Region, Square
from game.grid.paths import DijkstraMap
from game.grid.tiles import STANDABLE
from game.model.orders import Gait, Move
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.movement.walking import gait_metres, hazards, movement_range, slow_ground, slowest_gait


def plan_group_move(field: BattleState, units: Iterable[Unit], goal: Square, gait: Gait) -> dict[int, Move]:
    """The moves of those who can get nearer, in order of movement. Each halts when a new enemy comes into sight."""
    terrain, costs = field.terrain, field.numbers.movement.costs
    vehicles = terrain.region(square for vehicle in field.vehicles.values() for square in vehicle.squares)
    longest = terrain.width * terrain.height * costs.straight
    distances = DijkstraMap(terrain, costs, terrain.bit(goal), longest, vehicles | hazards(field), slow_ground(field))
    squares = {unit.id: unit.square for unit in field.units.values() if unit.on_foot}
    moves = {}
    for unit in sorted(units, key=lambda unit: (distances.metres(unit.square) or 0, unit.id)):
        taken = terrain.region(square for id, square in squares.items() if id != unit.id)
        if move := _advance(field, unit, distances, gait, taken):
            moves[unit.id], squares[unit.id] = move, move.path[-1]
    return moves


def _advance(field: BattleState, unit: Unit, distances: DijkstraMap, gait: Gait, taken: Region) -> Move | None:
    terrain, limit = field.terrain, gait_metres(field, unit, gait)
    reach = movement_range(field, unit, max(0, limit), hazards(field))
    free = reach.within(limit) & terrain.where(STANDABLE) & ~taken
    nearer = distances.rings[: distances.metres(unit.square)]
    # A gap between units keeps one grenade from catching several. It is given up only where there is no room for it.
    for ground in (free & ~terrain.grow(taken), free):
        if ends := next((ring & ground for ring in nearer if ring & ground), 0):
            metres, end = min((reach.metres(square) or 0, square) for square in terrain.squares(ends))
            if path := reach.path(end):
                return Move(path, slowest_gait(field, unit, metres) or gait, halt=True)
    return None
