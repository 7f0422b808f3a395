"""Approaches: the way that an enemy who has declared nothing is likely to come."""

from functools import lru_cache
from itertools import takewhile

from game.bots.utility.analysis.enemies import KnownEnemy, tie_break_order, tie_break_sign
from game.bots.utility.analysis.goals.objectives import standable
from game.bots.utility.analysis.goals.routes import flood, shortest_way, within_reach
from game.bots.utility.analysis.maps.arrays import cell, union
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Region, Square
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.tactics.status import species_of


def likely_path(situation: Situation, foe: KnownEnemy) -> tuple[Square, ...]:
    """The steps of its next run along the shortest way to what it wants. Empty if it is there, or has declared."""
    unit, terrain = foe.unit, situation.terrain
    if foe.committed or not (unit.on_foot and unit.able) or unit.held or unit.off_guard:
        return ()
    costs, run = situation.field.numbers.movement.costs, species_of(situation.field, unit).run
    return _run_to(terrain, costs, situation.shared(_enemy_objective), foe.square, run, tie_break_sign(situation.view))


@lru_cache(maxsize=512)
def _run_to(
    terrain: Terrain, costs: StepCosts, wanted: Region, start: Square, run: int, sign: int
) -> tuple[Square, ...]:
    if not (way := list(reversed(shortest_way(terrain, costs, wanted, start)))):
        return ()
    # The path stops short of the region that it is measured from.
    way += sorted(terrain.squares(within_reach(terrain, way[-1]) & wanted))[::sign][:1]
    metres = flood(terrain, costs, wanted)
    nearest = metres.item(cell(terrain, start)) - run
    return tuple(takewhile(lambda square: metres.item(cell(terrain, square)) >= nearest, way[1:]))


def way_into_view(situation: Situation, foe: KnownEnemy, seen: Region) -> list[Square]:
    """Where an enemy outside `seen` will step into it to shoot, and the squares about that, nearest first."""
    unit, terrain = foe.unit, situation.terrain
    if foe.committed or not (unit.on_foot and unit.able) or unit.off_guard or terrain.has(seen, foe.square):
        return []
    costs, walk = situation.field.numbers.movement.costs, species_of(situation.field, unit).walk
    rings = [ring & seen for ring in _walk_from(terrain, costs, foe.square, walk)]
    if not (nearest := next(filter(None, rings), 0)):
        return []
    about = terrain.grow(terrain.grow(nearest))
    rings = [ring & about for ring in rings if ring & about]
    return [square for ring in rings for square in tie_break_order(situation.view, terrain.squares(ring))]


@lru_cache(maxsize=128)
def _walk_from(terrain: Terrain, costs: StepCosts, start: Square, metres: int) -> list[Region]:
    ground = terrain.where(STANDABLE)
    return [ring & ground for ring in DijkstraMap(terrain, costs, terrain.bit(start), metres).rings]


def _enemy_objective(situation: Situation) -> Region:
    """The ground that the enemy must hold or leave by; failing that, this side's units."""
    shared = [status for status in situation.goals if status.goal.side is None]
    areas = [
        area
        for status in (*shared, *situation.enemy_goals)
        for area in (status.exit, status.goal.squares if status.rules.scored else ())
    ]
    wanted = union(standable(situation.terrain, area) for area in areas)
    return wanted or situation.terrain.region(map(situation.anchor, situation.view.allied_units))
