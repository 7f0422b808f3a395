"""Approaches: the way that an enemy who has declared nothing is likely to come."""

from itertools import takewhile

from game.bots.utility.analysis.arrays import cell, union
from game.bots.utility.analysis.enemies import KnownEnemy, tie_break_order
from game.bots.utility.analysis.objectives import standable
from game.bots.utility.analysis.routes import flood, within_reach
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Region, Square
from game.grid.paths import DijkstraMap
from game.grid.tiles import STANDABLE
from game.tactics.status import species_of


def likely_path(situation: Situation, foe: KnownEnemy) -> list[Square]:
    """The steps of its next run along the shortest way to what it wants. Empty if it is there, or has declared."""
    unit, terrain = foe.unit, situation.terrain
    if foe.committed or not (unit.on_foot and unit.able) or unit.held or unit.off_guard:
        return []
    wanted = situation.shared(_enemy_objective)
    reach, metres = flood(terrain, situation.field.numbers.movement.costs, wanted)
    if not (way := list(reversed(reach.path(foe.square) or ()))):
        return []
    # The path stops short of the region that it is measured from.
    way += tie_break_order(situation.view, terrain.squares(within_reach(terrain, way[-1]) & wanted))[:1]
    nearest = int(metres[cell(terrain, foe.square)]) - species_of(situation.field, unit).run
    return list(takewhile(lambda square: metres[cell(terrain, square)] >= nearest, way[1:]))


def way_into_view(situation: Situation, foe: KnownEnemy, seen: Region) -> list[Square]:
    """The squares in `seen` that an enemy outside it can walk to, nearest first: where it will step out to shoot."""
    unit, terrain = foe.unit, situation.terrain
    if foe.committed or not (unit.on_foot and unit.able) or unit.off_guard or terrain.has(seen, foe.square):
        return []
    walk = species_of(situation.field, unit).walk
    reach = DijkstraMap(terrain, situation.field.numbers.movement.costs, terrain.bit(foe.square), walk)
    squares = tie_break_order(situation.view, terrain.squares(reach.within(walk) & seen & terrain.where(STANDABLE)))
    return sorted(squares, key=lambda square: reach.metres(square) or 0)


def _enemy_objective(situation: Situation) -> Region:
    """The ground that the enemy must hold or leave by; failing that, this side's units."""
    shared = [status for status in situation.goals if status.goal.side is None]
    areas = [
        area
        for status in (*shared, *situation.enemy_goals)
        for area in (status.exit, *status.goal.points, status.goal.squares if status.goal.kind == "zone" else ())
    ]
    wanted = union(standable(situation.terrain, area) for area in areas)
    return wanted or situation.terrain.region(map(situation.anchor, situation.view.allied_units))
