"""Ground options: holing a drum beside the enemy, putting out a lamp, and barring or forcing a door."""

from collections.abc import Iterator

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.estimates import mean_damage
from game.bots.utility.analysis.goals.breaching import breaching_weapons
from game.bots.utility.analysis.goals.routes import within_reach
from game.bots.utility.analysis.maps.cover import in_sight_of
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, Harms, at_any_pace
from game.grid.geometry import Region, Square, within
from game.grid.light import lamp_pool
from game.grid.tiles import LAMPS, Tile
from game.language import tr
from game.model.snapshots import Unit
from game.tactics.actions.demolish import Demolish
from game.tactics.actions.door_bars import BarDoor, ForceDoor, force_roll
from game.tactics.combat import explosives
from game.tactics.combat.shots import vulnerable
from game.tactics.combat.weapons import longest_range
from game.tactics.ground import DRUMS, fuel_area, fuel_charge
from game.tactics.line_of_sight import sight_range
from game.tactics.status import species_of

_UNBARRED, _BARRED = frozenset({Tile.DOOR, Tile.OPEN_DOOR}), frozenset({Tile.BARRED_DOOR})


@proposes
def ground_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, terrain = survey.situation, survey.situation.terrain
    if survey.way.barrier and terrain[survey.way.barrier] in _BARRED and survey.objective.forces:
        yield _force(survey, survey.way.barrier)
    if situation.quiet or not survey.foes:
        return
    if terrain.where(DRUMS):
        yield from _drums(survey)
    if situation.field.map.visibility and situation.field.lit:
        yield from _lamps(survey)
    if situation.field.map.door_bars:
        yield from _bars(survey)


def _shots(
    survey: PositionSurvey, square: Square, reason: str, value: float, shunned: Region = 0, harms: Harms = ()
) -> Iterator[ActionOption]:
    """With each gun that would break it in one order, unless a friend is about to."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    if value <= 0 or any(isinstance(each, Demolish) and each.square == square for each in situation.planned(Demolish)):
        return
    sight = None if terrain.has(field.lit, square) else sight_range(field, unit, unit.square)
    for arm, power, _, points in breaching_weapons(field, unit, False):
        weapon = field.catalogue.weapons[arm.name]
        if weapon.use == "ranged" and not power and points >= field.structure_left(square):
            reach = longest_range(field, unit, weapon)
            where = in_sight_of(terrain, square) & terrain.disc(square, min(reach, sight or reach)) & ~shunned
            yield ActionOption(Demolish(square, arm.name), reason, at_any_pace(value), where, harms)


def _drums(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, field, terrain = survey.situation, survey.situation.field, survey.situation.terrain
    charge, source, weights = fuel_charge(field), explosives.default_thrower(field), situation.action
    radius, near = field.catalogue.explosives[charge.item].radius, 0
    for foe in survey.foes:
        near |= terrain.disc(foe.square, radius) if foe.seen else 0
    for drum in terrain.squares(near & terrain.where(DRUMS)):
        area = fuel_area(field, drum)
        caught = [(friend, -weights.friendly_fire) for friend in situation.others(survey.unit)]
        for foe in situation.foes:
            # Where units take turns, one who has yet to go walks out of it.
            stays = situation.book.declares_orders or foe.unit.tempo.gone or not foe.unit.able
            caught.append((foe.unit, situation.chance_to_stay(foe) * (1 if stays else weights.staying) * foe.seen))
        dealt: list[tuple[Unit, float]] = []
        for unit, weight in caught:
            if terrain.has(area, unit.square) and vulnerable(field, unit):
                faces, blow = explosives.blast_roll(field, charge, source, unit), explosives.blast_damage(field, charge)
                points = mean_damage(field, unit, faces, blow, situation.points(unit))
                dealt.append((unit, min(points, situation.points_left(unit)) * weight))
        value = sum(points * situation.point_value(unit) for unit, points in dealt) * weights.blast * weights.fuse
        harms = tuple((unit.id, points) for unit, points in dealt if points > 0)
        yield from _shots(survey, drum, tr("Holing the fuel drum"), value, area, harms)


def _lamps(survey: PositionSurvey) -> Iterator[ActionOption]:
    """Put out one that shows more friends to distant guns than it shows enemies."""
    situation, field, terrain = survey.situation, survey.situation.field, survey.situation.terrain
    friends, dark_sight = [survey.unit, *situation.others(survey.unit)], field.map.visibility or 0
    for lamp in terrain.squares(terrain.where(LAMPS)):
        pool = lamp_pool(field.map.terrain, lamp, field.numbers.ground.lamp_radius)
        shown = sum(
            any(
                foe.gun and terrain.has(foe.cover_map.sees, friend.square)
                for foe in situation.foes
                if not within(foe.square, friend.square, dark_sight)
            )
            for friend in friends
            if terrain.has(pool, friend.square)
        )
        shown -= sum(foe.seen and terrain.has(pool, foe.square) for foe in situation.foes)
        yield from _shots(survey, lamp, tr("Shooting out the lamp"), shown * situation.action.chore)


def _bars(survey: PositionSurvey) -> Iterator[ActionOption]:
    """Bar a door between the room that the side holds and an enemy who could run through it."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    doors = terrain.grow(survey.stands.region) & terrain.where(_UNBARRED)
    if not doors or not survey.objective.prize or terrain[survey.square] is not Tile.FLOOR:
        return
    room = terrain.room(survey.square)
    outside = [friend for friend in situation.others(unit) if terrain[friend.square] is not Tile.FLOOR]
    if not room & survey.objective.region or any(terrain.has(room, foe.square) for foe in survey.foes if foe.seen):
        return
    for door in terrain.squares(doors & terrain.grow(room)):
        coming = any(foe.seen and within(foe.square, door, species_of(field, foe.unit).run) for foe in survey.foes)
        shut_out = any(within(friend.square, door, species_of(field, friend).walk) for friend in outside)
        if coming and not shut_out and BarDoor(door) not in situation.planned(BarDoor):
            value = at_any_pace(situation.action.breach)
            yield ActionOption(BarDoor(door), tr("Barring the door"), value, within_reach(terrain, door) & room)


def _force(survey: PositionSurvey, door: Square) -> ActionOption:
    situation = survey.situation
    chance = float(force_roll(situation.field, survey.unit).chance)
    value = at_any_pace(chance * situation.action.breach * max(1.0, survey.objective.haste))
    return ActionOption(ForceDoor(door), tr("Forcing the door"), value, within_reach(situation.terrain, door))
