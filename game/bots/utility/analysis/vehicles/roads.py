"""Road maps: how far a vehicle has to drive to an objective, and whether that beats walking."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from game.bots.cache import Memo
from game.bots.utility.analysis.goals.objectives import Objective
from game.bots.utility.analysis.goals.routes import distance_map_to
from game.bots.utility.analysis.maps.arrays import (
    FAR,
    Cells,
    cell,
    cells,
    over_footprint,
    region_where,
    ring_metres,
)
from game.bots.utility.analysis.planning.board import pace_of
from game.bots.utility.analysis.situation import Situation
from game.bots.utility.analysis.vehicles.roadblocks import flimsy
from game.grid.geometry import (
    METRES_PER_SQUARE,
    Region,
)
from game.grid.terrain import Terrain
from game.grid.tiles import DOORS, WALKABLE, Tile
from game.language import tr
from game.model.snapshots import Unit, Vehicle
from game.tactics.combat.weapons import mounted_guns
from game.tactics.movement import driving
from game.tactics.movement.walking import hazards

_PASSABLE = WALKABLE | {Tile.LOCKED_DOOR}


class RoadMap(NamedTuple):
    metres: Cells
    """For the vehicle's top left square: how far it has to drive to get as near the objective as it can."""
    on_foot: int
    """How far the objective is from there."""
    through: Region = 0
    """The barricades that it means to smash, if they are in its way."""


_roads = Memo[RoadMap](16)


@lru_cache(maxsize=16)
def _spread(terrain: Terrain, starts: Region, ground: Region) -> Cells:
    rings, reached = [starts], starts
    while True:
        # Straight and diagonal steps by turns come near enough to true distances.
        wider = terrain.orthogonal_neighbours(reached) & ground | reached
        if len(rings) % 4 == 1:
            wider |= terrain.orthogonal_neighbours(wider) & terrain.grow(reached) & ground
        if wider == reached:
            return ring_metres(terrain, rings)
        rings += [0] * (METRES_PER_SQUARE - 1) + [wider & ~reached]
        reached = wider


def road_to(situation: Situation, vehicle: Vehicle, objective: Objective) -> RoadMap:
    """By open road, unless breaking a barricade would spare a long walk."""
    road, worth_it = _road_over(situation, vehicle, objective, 0), situation.profile.metres.cruise
    if road.on_foot > objective.near + worth_it and (barricades := flimsy(situation, vehicle)):
        forced = _road_over(situation, vehicle, objective, barricades)
        if forced.on_foot + worth_it < road.on_foot:
            return forced._replace(through=barricades)
    return road


def _road_over(situation: Situation, vehicle: Vehicle, objective: Objective, barricades: Region) -> RoadMap:
    field, terrain = situation.view, situation.terrain
    parked = (other for other in field.vehicles.values() if other.wrecked)
    ground = terrain.where(driving.drivable(field, vehicle)) | barricades
    ground &= ~(hazards(field) | terrain.region(square for other in parked for square in other.squares))
    ground = terrain.corners(ground, vehicle.chassis.size) | terrain.bit(vehicle.square)
    joined = _joined(terrain, terrain.bit(vehicle.square), ground)
    walks = distance_map_to(field, objective.region, vehicle.square).metres
    key = terrain, joined, vehicle.chassis.size, objective.near
    return _roads.get_or_compute(key, (walks,), partial(_road_map, *key, walks))


def _road_map(terrain: Terrain, joined: Region, size: int, near: int, walks: Cells) -> RoadMap:
    on_foot = np.where(cells(terrain, joined), over_footprint(terrain, walks, size, np.minimum), FAR)
    # It does not make for a place in front of a door, if there is any other.
    doorways = cells(terrain, terrain.orthogonal_neighbours(terrain.where(DOORS)))
    clear = np.where(over_footprint(terrain, doorways, size, np.maximum), FAR, on_foot)
    on_foot = clear if clear.min() < FAR else on_foot
    nearest = int(on_foot.min())
    ends = region_where(on_foot <= max(nearest, min(near, FAR - 1)))
    return RoadMap(_spread(terrain, ends & joined, joined), nearest)


def turns_saved(situation: Situation, unit: Unit, vehicle: Vehicle, objective: Objective) -> float:
    """By driving to the objective, against going on foot. Getting in or out costs a turn."""
    kind, road = driving.vehicle_type(situation.field, vehicle), road_to(situation, vehicle, objective)
    here, metres = cell(situation.terrain, vehicle.square), situation.profile.metres
    left, speed, turns = int(road.metres[here]), vehicle.motion.speed, 0.0 if unit.aboard else 1.0
    while left > 0 and turns < situation.view.map.turn_limit:
        speed = max(1, min(speed + kind.acceleration, kind.top_speed, max(metres.cruise, min(metres.dash, left))))
        turns, left = turns + min(1, left / speed), left - speed
    walk = int(distance_map_to(situation.view, objective.region, vehicle.square).metres[here])
    return (walk - max(objective.near, road.on_foot)) / pace_of(situation, unit) - turns - (not unit.aboard) / 2


def would_walk(situation: Situation, unit: Unit, vehicle: Vehicle, objective: Objective) -> bool:
    """A lone driver with no gun to work fights better on foot, so it drives only to save time."""
    alone = len(situation.field.crew(vehicle.id)) == 1 and not mounted_guns(situation.field, unit)
    if not (situation.skill.dismounts and alone) or objective.exit or bars_the_way(situation, vehicle, objective):
        return False
    return turns_saved(situation, unit, vehicle, objective) <= 0


def chase(situation: Situation, vehicle: Vehicle, targets: Region) -> Objective | None:
    """Going after these enemies, if the vehicle can get to where any of them stands."""
    objective = Objective(targets, tr("Driving at the enemy"))
    return objective if targets and not road_to(situation, vehicle, objective).on_foot else None


def bars_the_way(situation: Situation, vehicle: Vehicle, objective: Objective) -> bool:
    """Whether a vehicle standing there would cut its own side off from the objective, or cover all of it."""
    terrain, view = situation.terrain, situation.view
    body = terrain.region(vehicle.squares)
    leaves = objective.exit and any(rider.id in situation.prized for rider in view.crew(vehicle.id))
    if (leaves and objective.region & body) or any(terrain.has(objective.region, foe.square) for foe in situation.foes):
        return False
    walkers = terrain.region(friend.square for friend in view.allied_units if friend.on_foot)
    walkers |= terrain.region(view.map.sides[situation.side].starts)
    ground = terrain.where(_PASSABLE)
    ground &= ~terrain.region(s for other in view.vehicles.values() if other.wrecked for s in other.squares)
    reached = _joined(terrain, objective.region & ~body, ground & ~body)
    if not reached & terrain.grow(body):
        return bool(_joined(terrain, objective.region, ground) & body)
    return bool(walkers & ~reached & ~body & _joined(terrain, objective.region, ground))


@lru_cache(maxsize=32)
def _joined(terrain: Terrain, seeds: Region, ground: Region) -> Region:
    return terrain.flood(seeds, ground)
