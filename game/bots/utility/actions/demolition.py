"""Demolition options: shooting, hacking or blowing up what bars the way, or what a goal wants destroyed."""

from collections.abc import Iterator

from game.bots.utility.analysis.breaching import breaching_charges, breaching_weapons
from game.bots.utility.analysis.cover import in_sight_of
from game.bots.utility.analysis.exposure import PositionSurvey
from game.bots.utility.analysis.routes import within_reach
from game.bots.utility.analysis.situation import ActionOption, at_any_pace
from game.grid.geometry import METRES_PER_SQUARE, Square, metres_squared
from game.model.components import Charge
from game.model.orders import Action, Demolish, Fire, Launch, Plant
from game.model.snapshots import Vehicle
from game.tactics.combat.explosives import blast_radius, blast_structure


def demolition_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, objective, field = survey.situation, survey.objective, survey.situation.field
    barrier, value = survey.way.barrier, situation.action.breach * max(1.0, objective.haste)
    patient = situation.quiet and field.turn <= situation.place.patience * field.map.turn_limit
    if barrier and objective.forces and not (patient and barrier in situation.unlocking):
        yield from _against(survey, barrier, None, value)
    elif objective.structure:
        yield from _against(survey, objective.structure, None, situation.action.task * objective.haste)
    elif objective.target is not None and (vehicle := field.vehicles.get(objective.target)):
        square = min(vehicle.squares, key=lambda square: metres_squared(survey.square, square))
        yield from _against(survey, square, vehicle, situation.action.task * objective.haste)


def _against(survey: PositionSurvey, square: Square, vehicle: Vehicle | None, value: float) -> Iterator[ActionOption]:
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    left = (vehicle.hull.points if vehicle else field.structure_left(square)) - _about_to_take(survey, square)
    if left <= 0:
        return
    name = field.name_of(vehicle.id) if vehicle else terrain[square].label
    beside, sight = within_reach(terrain, square), in_sight_of(terrain, square)
    action: Action
    for arm, power, shots, points in breaching_weapons(field, unit, vehicle is not None):
        melee = field.catalogue.weapons[arm.name].use == "melee"
        if not (melee and vehicle):
            action = Fire((vehicle.id,) * shots, arm.name, power) if vehicle else Demolish(square, arm.name, power)
            where = beside if melee else sight & terrain.disc(square, situation.profile.metres.guard)
            worth = at_any_pace(value * (1 + min(1.0, points / left)) / 3)
            yield ActionOption(action, f"Breaking {'up' if vehicle else 'down'} the {name}", worth, where)
    friends = terrain.region(situation.anchor(friend) for friend in situation.others(unit))
    captives = terrain.region(friend.square for friend in situation.others(unit) if not friend.able)
    for explosive, count, points in () if unit.conduct.threw else breaching_charges(field, unit, left):
        blast = terrain.disc(square, blast_radius(explosive, count) + METRES_PER_SQUARE)
        worth = at_any_pace(value * min(1.0, 2 * points / left))
        if explosive.use == "missile":
            if not blast & friends:
                action = Launch(explosive.name, square, vehicle.id if vehicle else None)
                where = sight & ~terrain.grow(terrain.grow(blast))
                yield ActionOption(action, f"Launching a {explosive.title} at the {name}", worth, where)
        elif not blast & captives and not situation.planned(Plant):
            action = Plant(explosive.name, square, 1, count)
            yield ActionOption(action, f"Setting a {explosive.title} against the {name}", worth, beside)


def _about_to_take(survey: PositionSurvey, square: Square) -> int:
    """The points that the charges already set will take off it."""
    field = survey.situation.field
    near = within_reach(field.terrain, square) | field.terrain.bit(square)
    charges = [m.thing for m in field.markers.values() if field.terrain.has(near, m.square)]
    charges += [
        Charge(plant.item, plant.count, survey.unit.side, True)
        for plant in survey.situation.planned(Plant)
        if isinstance(plant, Plant) and plant.square == square
    ]
    return sum(blast_structure(field, charge) for charge in charges if isinstance(charge, Charge))
