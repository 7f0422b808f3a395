"""Boarding options: when to get into a vehicle, take its wheel, or get out."""

from collections.abc import Iterator

from game.bots.utility.actions.ramming import ram_targets
from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.enemies import tie_break_order
from game.bots.utility.analysis.goals.routes import distance_map_to, within_reach
from game.bots.utility.analysis.maps.arrays import (
    OPEN,
    cell,
    union,
)
from game.bots.utility.analysis.planning.assignment import objective_of
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, at_any_pace
from game.bots.utility.analysis.vehicles.pursuit import pursuit
from game.bots.utility.analysis.vehicles.roads import bars_the_way, chase, road_to, turns_saved, would_walk
from game.grid.geometry import (
    Square,
    within,
)
from game.language import tr
from game.model.orders import Board, Leave
from game.model.snapshots import Vehicle
from game.tactics.combat.modifiers import vehicle_pace
from game.tactics.combat.weapons import mounted_guns
from game.tactics.legality.actions import free_seat
from game.tactics.legality.choices import vehicle_exits
from game.tactics.movement import driving
from game.tactics.movement.walking import hazards
from game.words.figures import figure_name


@proposes
def vehicle_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit = survey.situation, survey.unit
    if vehicle := situation.field.vehicle_of(unit):
        yield from _aboard(survey, vehicle)
        return
    for _, vehicle in sorted(situation.field.vehicles.items()):
        yield from _boarding(survey, vehicle)


def _aboard(survey: PositionSurvey, vehicle: Vehicle) -> Iterator[ActionOption]:
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    objective, here, crew = survey.objective, terrain.bit(survey.square), field.crew(vehicle.id)
    driver = driving.driver_of(field, vehicle)
    road = road_to(situation, vehicle, objective)
    arrived = road.metres[cell(terrain, vehicle.square)] <= situation.profile.metres.alight
    value = at_any_pace(situation.action.task)
    if driver is None and not arrived and not situation.planned(Board):
        yield ActionOption(Board(vehicle.id), tr("Taking the wheel"), value, here)
        return
    if driver and driver.able and pursuit(situation, objective_of(situation, driver)):
        return
    armed = [rider for rider in crew if any(gun.loaded for gun in mounted_guns(field, rider))]
    needed = unit in armed or (unit is driver and armed and not (arrived and objective.prize))
    if needed or vehicle_pace(field, vehicle) == "quick":
        return
    idle = not vehicle.motion.speed and not vehicle.motion.moved and unit is driver and situation.prompt.allowance.fresh
    walks = would_walk(situation, unit, vehicle, objective)
    stranded = idle or walks or driver is None or not driver.able
    if not stranded and unit is driver and (_has_prey(survey, vehicle) or bars_the_way(situation, vehicle, objective)):
        return
    if unit is driver and not walks and chase(situation, vehicle, ram_targets(situation, unit, objective)):
        return
    # An exit counts those who ride into it.
    if not stranded and (not arrived or (objective.exit and not road.on_foot)):
        return
    barred = situation.reserved | hazards(field)
    if free := tie_break_order(field, (s for s in vehicle_exits(field, unit) if not terrain.has(barred, s))):
        metres = distance_map_to(field, objective.region, free[0], terrain.region(vehicle.squares)).metres
        square = min(free, key=lambda square: (metres[cell(terrain, square)], _exposure(survey, square)))
        yield ActionOption(Leave(square), tr("Getting out, to go on by foot"), value, here)


def _has_prey(survey: PositionSurvey, vehicle: Vehicle) -> bool:
    """Whether a driver who is better at the wheel than with a gun, and in no hurry, may yet get to ram someone."""
    unit, metres = survey.unit, survey.situation.profile.metres.cruise
    near = any(foe.unit.on_foot and within(survey.square, foe.square, metres) for foe in survey.foes)
    skilled = all(unit.sheet.level("piloting") > gun.level for gun in survey.guns)
    return near and skilled and vehicle.motion.speed > 0 and survey.objective.haste <= 1


def _exposure(survey: PositionSurvey, square: Square) -> int:
    return sum(bool(foe.cover_map.cover[cell(survey.situation.terrain, square)] == OPEN) for foe in survey.foes)


def _boarding(survey: PositionSurvey, vehicle: Vehicle) -> Iterator[ActionOption]:
    """For a long journey that the vehicle can make, or to work a gun that nobody has."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    far, guns = situation.profile.metres.ride, () if "gun" in vehicle.hull.broken else vehicle.hull.guns
    walk = int(survey.way.metres[cell(terrain, unit.square)]) - survey.objective.near
    journey, in_the_way = walk > far and unit.sheet.level("piloting"), survey.way.parked == vehicle.id
    if not (guns or journey or in_the_way) or vehicle.wrecked or vehicle.motion.speed:
        return
    seat, action = free_seat(field, vehicle), Board(vehicle.id)
    where = union(within_reach(terrain, square) for square in vehicle.squares)
    hostile = any(field.hostile(unit.side, rider.side) for rider in field.crew(vehicle.id))
    if seat is None or hostile or not where & survey.stands.region or action in situation.planned(Board):
        return
    title = figure_name(field, vehicle.id)
    if in_the_way and seat == 0:
        yield ActionOption(
            action, tr("Moving the {title} out of the way", title=title), at_any_pace(situation.action.task), where
        )
    if 0 < seat <= len(guns) and guns[seat - 1].loaded:
        yield ActionOption(
            action, tr("Manning the {title}'s gun", title=title), at_any_pace(situation.action.task), where
        )
    if seat or not journey or (saved := walk - road_to(situation, vehicle, survey.objective).on_foot) <= far:
        return
    if not situation.skill.dismounts or turns_saved(situation, unit, vehicle, survey.objective) > 0:
        value = at_any_pace(situation.place.progress * survey.objective.haste * saved)
        yield ActionOption(action, tr("Taking the {thing}", thing=title), value, where)
