"""Patrols: where a guard that is not alert walks next, on its route or to look at something."""

from functools import lru_cache
from typing import NamedTuple

from game.grid.geometry import Direction, Region, Square, bearing
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.model.awareness import Duty
from game.model.components import Mine
from game.model.snapshots import Marker, Unit
from game.model.state import BattleState
from game.tactics.movement.walking import gait_metres, hazards, path_metres


class PatrolPlan(NamedTuple):
    steps: tuple[Square, ...]
    facing: Direction | None
    arrives: bool
    """It will be as near to its goal as it can get."""


def plan_patrol(field: BattleState, guard: Unit, duty: Duty) -> PatrolPlan:
    """`field` is what the guard's side knows, so that its steps give away nothing that it has not noticed."""
    if not guard.able or guard.held or (duty.spot and duty.since == field.turn):
        return PatrolPlan((), None, False)
    terrain = field.terrain
    goal = terrain.grow(terrain.bit(duty.spot)) if duty.spot else terrain.bit(duty.route[duty.leg % len(duty.route)])
    blocked = (_dangers(field, guard) | terrain.region(duty.blocked)) & ~terrain.bit(guard.square)
    steps, arrives = _one_walk(field, guard, goal, blocked)
    friends = friends_squares(field, guard)
    if steps and not arrives and not terrain.region(steps) & terrain.where(STANDABLE) & ~friends:
        # It can pass through friends, but here they leave it nowhere to stop.
        steps, arrives = _one_walk(field, guard, goal, blocked | friends)
    return PatrolPlan(steps, _facing(guard, duty, steps, arrives), arrives or not steps)


def friends_squares(field: BattleState, guard: Unit) -> Region:
    others = (unit for unit in field.units.values() if unit.on_foot and unit.id != guard.id)
    return field.terrain.region(unit.square for unit in others if not field.hostile(guard.side, unit.side))


def _one_walk(field: BattleState, guard: Unit, goal: Region, blocked: Region) -> tuple[tuple[Square, ...], bool]:
    """This turn's steps towards the goal, and whether they are the whole way."""
    terrain = field.terrain
    path = () if guard.aboard else _path(terrain, field.numbers.movement.costs, guard.square, goal, blocked)
    metres = gait_metres(field, guard, "walk")
    steps = path[:metres]
    while steps and path_metres(field, guard.square, steps) > metres:
        steps = steps[:-1]
    arrives = steps == path
    while steps and terrain[steps[-1]] not in STANDABLE:
        steps = steps[:-1]
    return steps, arrives


def steps_over(field: BattleState, unit: Unit, marker: Marker) -> bool:
    """A guard on its round knows its team's mines. A way that bent round them would show the enemy where they lie."""
    return unit.off_guard and isinstance(marker.thing, Mine) and not field.hostile(marker.side, unit.side)


def _dangers(field: BattleState, guard: Unit) -> Region:
    own = field.terrain.region(m.square for m in field.markers.values() if steps_over(field, guard, m))
    return hazards(field) & ~own | field.clouds.get("fire", 0) | field.clouds.get("cable", 0)


def _facing(guard: Unit, duty: Duty, steps: tuple[Square, ...], arrives: bool) -> Direction:
    squares = (guard.square, *steps)
    if duty.spot and duty.searched:
        return guard.position.facing.turned(4)
    if duty.spot and duty.spot != squares[-1]:
        return bearing(squares[-1], duty.spot)
    if arrives and duty.facing is not None:
        return duty.facing
    return bearing(*squares[-2:]) if steps else guard.position.facing


@lru_cache(maxsize=256)
def _path(terrain: Terrain, costs: StepCosts, start: Square, goal: Region, blocked: Region) -> tuple[Square, ...]:
    """The shortest way to any square of the goal; empty if there is none."""
    if terrain.has(goal, start):
        return ()
    reach = DijkstraMap(terrain, costs, terrain.bit(start), terrain.width * terrain.height * sum(costs), blocked)
    nearest = next((ring & goal for ring in reach.rings if ring & goal), 0)
    return (reach.path(next(terrain.squares(nearest))) or ()) if nearest else ()
