"""Routes: the walking distance to an objective, round known obstacles, and what bars the way where there is none."""

from functools import lru_cache
from typing import NamedTuple

from game.bots.utility.analysis.maps.arrays import FAR, Cells, cell, distances
from game.bots.utility.analysis.situation import Situation
from game.content.schema.scenario import Task
from game.grid.geometry import Region, Square, metres_squared, neighbours
from game.grid.paths import DijkstraMap, StepCosts, trace_path
from game.grid.terrain import Terrain, terrain_of
from game.grid.tiles import BREAKABLE, SOLID, STANDABLE, WALKABLE, Tile
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.long_actions import task_at
from game.tactics.movement.walking import hazards

_LOCKS, WALLS = frozenset({Tile.LOCKED_DOOR, Tile.BARRED_DOOR}), BREAKABLE - WALKABLE - {Tile.HULL}


class DistanceMap(NamedTuple):
    metres: Cells
    """From each square to the objective."""
    barrier: Square | None = None
    """A locked door or wall that must come down first."""
    parked: int | None = None
    """A vehicle that must be driven off first."""
    crosses: Region = 0
    """Known hazards that there is no way round."""


@lru_cache(maxsize=16)
def _doors_open(terrain: Terrain) -> Terrain:
    """A door that opens to a walker hardly changes a long way, and so is not worth a new flood."""
    return terrain_of(tuple(row.replace(Tile.DOOR.value, Tile.OPEN_DOOR.value) for row in terrain.rows))


def _whole_map(terrain: Terrain, costs: StepCosts, region: Region, blocked: Region) -> DijkstraMap:
    return DijkstraMap(terrain, costs, region, terrain.width * terrain.height * costs.diagonal, blocked)


def flood(terrain: Terrain, costs: StepCosts, region: Region, blocked: Region = 0) -> Cells:
    """The metres on foot from a region to each square."""
    return _flood(_doors_open(terrain), costs, region, blocked)


@lru_cache(maxsize=64)
def _flood(terrain: Terrain, costs: StepCosts, region: Region, blocked: Region) -> Cells:
    reach = _whole_map(terrain, costs, region, blocked)
    return distances(terrain, reach.beyond, reach.within(len(reach.beyond)))


def shortest_way(
    terrain: Terrain, costs: StepCosts, region: Region, end: Square, blocked: Region = 0
) -> tuple[Square, ...]:
    """The squares after the region on the way to `end`; none if there is no way."""
    terrain = _doors_open(terrain)
    metres_at = _flood(terrain, costs, region, blocked).item
    whole = metres_at(cell(terrain, end))
    if whole == FAR - 1:
        # The flood counts no further.
        return _whole_map(terrain, costs, region, blocked).path(end) or ()
    return trace_path(terrain, costs, region, end, whole, lambda at, left: metres_at(at) == left) if whole < FAR else ()


@lru_cache(maxsize=16)
def _forced(terrain: Terrain, squares: Region) -> Terrain:
    """The terrain as if these squares were only something to climb over."""
    rows = [list(row) for row in terrain.rows]
    for x, y in terrain.squares(squares):
        rows[y][x] = Tile.LOW_COVER.value
    return Terrain(map("".join, rows))


@lru_cache(maxsize=256)
def within_reach(terrain: Terrain, square: Square) -> Region:
    """The squares from which a unit can touch this one."""
    here = terrain.bit(square)
    sides = terrain.orthogonal_neighbours(here)
    if not sides & terrain.where(SOLID):
        return terrain.grow(here) ^ here
    return terrain.region(near for near in neighbours(square) if terrain.in_reach(near, square))


def beside_or_on(terrain: Terrain, square: Square) -> Region:
    """Where to stand to touch a square; the square itself if it is walled in."""
    return (within_reach(terrain, square) | terrain.bit(square)) & terrain.where(STANDABLE) or terrain.bit(square)


def open_tasks(view: View) -> list[tuple[int, Task]]:
    """Each unfinished task with its marker."""
    jobs = ((id, task_at(view, id)) for id in sorted(view.markers))
    return [(id, found[1]) for id, found in jobs if found and found[0].done_by is None and not found[0].failed]


def workable_tasks(view: View) -> list[tuple[int, Task]]:
    """The open tasks that the view's side may work on."""
    return [(id, task) for id, task in open_tasks(view) if task.side is None or not view.hostile(view.side, task.side)]


def distance_map_to(view: View, region: Region, start: Square, blocked: Region = 0) -> DistanceMap:
    """On foot if it can; else through doors that a task opens; else through any locked door; else through walls."""
    terrain, costs = view.terrain, view.numbers.movement.costs
    metres = flood(terrain, costs, region, blocked)
    if metres[cell(terrain, start)] < FAR:
        return DistanceMap(metres)
    locks = terrain.where(_LOCKS)
    openable = locks & terrain.region(door for _, task in workable_tasks(view) for door in task.opens)
    ways = (force_way(view, region, start, blocked, s) for s in (openable, locks, terrain.where(WALLS)) if s)
    return next(filter(None, ways), DistanceMap(metres))


def force_way(view: View, region: Region, start: Square, blocked: Region, breakable: Region) -> DistanceMap | None:
    terrain, costs = _forced(view.terrain, breakable), view.numbers.movement.costs
    if not (path := shortest_way(terrain, costs, region, start, blocked)):
        return None
    barrier = next((square for square in reversed(path) if terrain.has(breakable, square)), None)
    return DistanceMap(flood(terrain, costs, region, blocked), barrier)


def route_for(situation: Situation, unit: Unit, region: Region) -> DistanceMap:
    """The way on foot, round standing vehicles and known hazards if there is one."""
    view, terrain, start = situation.view, situation.terrain, situation.anchor(unit)
    if unit.aboard:
        return distance_map_to(view, region, start)
    standing = [vehicle for _, vehicle in sorted(view.vehicles.items()) if not vehicle.motion.speed]
    parked, risky = terrain.region(s for vehicle in standing for s in vehicle.squares), hazards(view)
    here = terrain.bit(start)
    if risky & here:
        risky &= ~terrain.flood(here, risky)
    parked &= ~here
    region = region & ~(parked | risky) or region
    way = distance_map_to(view, region, start, parked | risky)
    if is_open(terrain, way, start):
        return way
    ways = [way]
    if risky:
        ways.append(distance_map_to(view, region, start, parked)._replace(crosses=risky))
    movable = [v for v in standing if not v.wrecked and not any(situation.hostile(u.side) for u in view.crew(v.id))]
    movable.sort(key=lambda vehicle: metres_squared(start, vehicle.square))
    for moved in [[vehicle] for vehicle in movable] + ([movable] if movable[1:] else []):
        gone = terrain.region(square for vehicle in moved for square in vehicle.squares)
        ways.append(distance_map_to(view, region, start, parked & ~gone)._replace(parked=moved[0].id, crosses=risky))
    way = min(ways, key=lambda way: _trouble(terrain, way, start))
    return way if way.metres[cell(terrain, start)] < FAR else distance_map_to(view, region, start)


def _trouble(terrain: Terrain, way: DistanceMap, start: Square) -> tuple[bool, bool, bool]:
    """An open way is better than a locked door, and that than a wall, and that than none."""
    walled = way.barrier is not None and terrain[way.barrier] not in _LOCKS
    return way.metres[cell(terrain, start)] == FAR, walled, way.barrier is not None


def is_open(terrain: Terrain, way: DistanceMap, start: Square) -> bool:
    return way.barrier is None and bool(way.metres[cell(terrain, start)] < FAR)
