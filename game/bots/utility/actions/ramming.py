"""Ramming: when a driver should go after enemies on foot, and which way to face for it."""

from game.bots.utility.analysis.estimates import guns_of
from game.bots.utility.analysis.goals.objectives import Objective
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import DIRECTIONS, METRES_PER_SQUARE, Direction, Region, footprint
from game.model.snapshots import Unit, Vehicle
from game.tactics.movement import driving


def ram_targets(situation: Situation, unit: Unit, objective: Objective) -> Region:
    """The enemies about the goal, for a lone driver with time to spare who drives better than it shoots."""
    spare = objective.haste <= 1 and situation.thrift > situation.place.patience
    skilled = all(unit.sheet.level("piloting") > gun.level for gun in guns_of(situation.field, unit))
    alone = unit.aboard and len(situation.field.crew(unit.aboard.vehicle)) == 1
    if objective.exit or not (objective.prize and spare and skilled and alone and unit.able):
        return 0
    near = situation.terrain.disc(situation.anchor(unit), situation.profile.metres.ride)
    about_goal = objective.region
    for _ in range(situation.profile.metres.hunt // METRES_PER_SQUARE):
        about_goal = situation.terrain.grow(about_goal)
    near &= about_goal
    return near & situation.terrain.region(foe.square for foe in situation.foes if foe.unit.on_foot)


def targets_ahead(situation: Situation, vehicle: Vehicle, way: Direction, targets: Region) -> int:
    """How many stand on or beside the clear run that a vehicle has that way."""
    field, terrain = situation.field, situation.terrain
    path = driving.straight_on(field, vehicle.square, way, driving.vehicle_type(field, vehicle).acceleration)
    run = driving.clear_run(field, vehicle, path)[vehicle.chassis.size :]
    swept = terrain.region(square for step in run for square in footprint(step, vehicle.chassis.size))
    return (terrain.grow(swept) & targets).bit_count()


def ram_heading(situation: Situation, vehicle: Vehicle, targets: Region) -> Direction | None:
    """The way to face for a run from a standstill; None if no run passes a target."""
    ways = map(vehicle.position.facing.turned, DIRECTIONS) if targets else ()
    passed = {way: count for way in ways if (count := targets_ahead(situation, vehicle, way, targets))}
    return max(passed, key=passed.__getitem__, default=None)
