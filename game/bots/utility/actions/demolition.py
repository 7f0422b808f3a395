"""Demolition options: shooting, hacking or blowing up what bars the way, or what a goal wants destroyed."""

from collections.abc import Iterator
from math import inf

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.goals.breaching import breaching_charges, breaching_weapons, turns_to_break
from game.bots.utility.analysis.goals.routes import WALLS, within_reach
from game.bots.utility.analysis.maps.arrays import FAR, cell, indices, square_of
from game.bots.utility.analysis.maps.cover import in_sight_of
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, at_any_pace
from game.bots.utility.analysis.vehicles.pursuit import pursuit, wanted_wrecked
from game.grid.geometry import DIRECTIONS, METRES_PER_SQUARE, Region, Square, beside, metres_between, metres_squared
from game.grid.tiles import STANDABLE
from game.language import tr
from game.language.names import tile_name
from game.model.components import Charge
from game.model.orders import Action, Fire, Launch, Plant
from game.model.snapshots import Vehicle
from game.tactics.actions.demolish import Demolish
from game.tactics.combat.explosives import blast_radius, blast_structure
from game.tactics.ground import ordered_fuel_area
from game.tactics.status import species_of
from game.words.figures import figure_name


@proposes
def demolition_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, objective, field = survey.situation, survey.objective, survey.situation.field
    barrier, value = survey.way.barrier, situation.action.breach * max(1.0, objective.haste)
    patient = situation.quiet and field.turn <= situation.place.patience * field.map.turn_limit
    chase = pursuit(situation, objective) if survey.unit.aboard else None
    if chase and (quarry := field.vehicles.get(chase.target or 0)) and quarry.id in wanted_wrecked(situation):
        # It is getting away, so this may be the last shot at it.
        yield from _against(survey, quarry.square, quarry, 2 * situation.action.task * objective.haste)
    elif barrier and objective.forces and not (patient and barrier in situation.unlocking):
        yield from _against(survey, barrier, None, value)
    elif objective.structure:
        yield from _against(survey, objective.structure, None, situation.action.task * objective.haste)
    elif objective.target is not None and (vehicle := field.vehicles.get(objective.target)):
        square = min(vehicle.squares, key=lambda square: metres_squared(survey.square, square))
        yield from _against(survey, square, vehicle, situation.action.task * objective.haste)
    elif objective.forces and situation.skill.finesse and not situation.quiet:
        yield from _short_cut(survey)


def _short_cut(survey: PositionSurvey) -> Iterator[ActionOption]:
    """Breach the wall that saves most of the way, if that is quicker than running round."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    metres, run = survey.way.metres, species_of(field, unit).run
    here, found = int(metres[cell(terrain, survey.square)]), []
    if not unit.on_foot or not survey.objective.near + run < here < FAR or turns_to_break(field, unit, 1) == inf:
        return
    walls, ground = terrain.where(WALLS), terrain.where(STANDABLE)
    for way in DIRECTIONS[::2]:
        behind = terrain.shift(terrain.shift(survey.stands.region, way) & walls, way) & ground
        ends = indices([behind]) if behind else metres[:0]
        for end in ends[metres.take(ends) < here - run].tolist():
            beyond = square_of(terrain, end)
            walk = metres_between(survey.square, beyond)
            if (saved := here - walk - metres.item(end)) > run:
                found.append((-saved, walk, beside(beyond, way.turned(4))))
    for lost, _, wall in sorted(found)[:1]:
        # Whoever breaks it has its move as well, so the first turn of the work is free.
        if (gain := -lost - run * (turns_to_break(field, unit, field.structure_left(wall)) - 1)) > 0:
            yield from _against(survey, wall, None, gain * situation.place.progress * survey.objective.haste)


def _against(survey: PositionSurvey, square: Square, vehicle: Vehicle | None, value: float) -> Iterator[ActionOption]:
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    left = (vehicle.hull.points if vehicle else field.structure_left(square)) - _about_to_take(survey, square)
    if left <= 0:
        return
    name = figure_name(field, vehicle.id) if vehicle else tile_name(terrain[square])
    touching, sight = within_reach(terrain, square), in_sight_of(terrain, square)
    action: Action
    weapons = list(breaching_weapons(field, unit, vehicle is not None))
    fuel = 0 if vehicle else ordered_fuel_area(field, Demolish(square))
    if fuel and _traps_a_friend(survey, fuel):
        weapons = []
    # Only one who has no gun holes a drum from inside its blast.
    shunned = fuel if any(field.catalogue.weapons[arm.name].use != "melee" for arm, *_ in weapons) else 0
    for arm, power, shots, points in weapons:
        melee = field.catalogue.weapons[arm.name].use == "melee"
        if not (melee and vehicle):
            action = Fire((vehicle.id,) * shots, arm.name, power) if vehicle else Demolish(square, arm.name, power)
            metres = situation.profile.metres.cruise if vehicle else situation.profile.metres.guard
            where = touching if melee else sight & terrain.disc(square, metres)
            worth = at_any_pace(value * (1 + min(1.0, points / left)) / 3)
            yield ActionOption(
                action,
                tr("Breaking up the {name}", name=name) if vehicle else tr("Breaking down the {name}", name=name),
                worth,
                where & ~shunned,
            )
    friends = survey.posts
    captives = terrain.region(friend.square for friend in situation.others(unit) if not friend.able)
    for explosive, count, points in () if unit.conduct.threw else breaching_charges(field, unit, left):
        blast = terrain.disc(square, blast_radius(explosive, count) + METRES_PER_SQUARE)
        worth = at_any_pace(value * min(1.0, 2 * points / left))
        if explosive.use == "missile":
            if not blast & friends:
                action = Launch(explosive.name, square, vehicle.id if vehicle else None)
                where = sight & ~terrain.grow(terrain.grow(blast))
                yield ActionOption(
                    action,
                    tr("Launching a {explosive} at the {name}", explosive=tr(explosive.title), name=name),
                    worth,
                    where,
                )
        elif not blast & captives and not situation.planned(Plant):
            action = Plant(explosive.name, square, 1, count)
            yield ActionOption(
                action,
                tr("Setting a {explosive} against the {name}", explosive=tr(explosive.title), name=name),
                worth,
                touching,
            )


def _traps_a_friend(survey: PositionSurvey, blast: Region) -> bool:
    """One who has yet to be given its order will step out."""
    situation = survey.situation
    staying = (friend for friend in situation.others(survey.unit) if friend.id in situation.orders or friend.tempo.gone)
    return any(situation.terrain.has(blast, friend.square) for friend in staying)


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
