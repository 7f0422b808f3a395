"""Stunt options: jumping a gap, diving for cover, tackling, toppling cover, snatching a weapon and timed blows."""

from collections.abc import Iterator
from functools import lru_cache

from game.bots.utility.actions.melee import hold_worth
from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.enemies import KnownEnemy, tie_break_order
from game.bots.utility.analysis.estimates import STILL, accuracy, mean_damage
from game.bots.utility.analysis.goals.routes import within_reach
from game.bots.utility.analysis.maps.arrays import FAR, cell, range_bands
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, at_any_pace, standing_still
from game.grid.geometry import DIRECTIONS, METRES_PER_SQUARE, Square, beside
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, Tile
from game.language import tr
from game.model.copying import replace
from game.model.snapshots import Unit, Vehicle
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle, TimedBlow
from game.rules.damage import DamageSpec
from game.tactics import stunts
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import melee_component_chance
from game.tactics.combat.weapons import shots_allowed
from game.tactics.environment import under_gravity
from game.tactics.movement.driving import speed_band
from game.tactics.movement.walking import hazards
from game.tactics.preview.stunts import passing_blow
from game.tactics.status import holding, species_of
from game.words.figures import figure_name

_WATER = frozenset({Tile.WATER})
_CHASMS = frozenset({Tile.WATER, Tile.VOID})


@proposes
def stunt_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    unit = survey.unit
    if unit.on_foot and not unit.held and not holding(survey.situation.field, unit):
        for propose in (_jumps, _dives, _tackles, _topples, _snatches, _timed_blows):
            yield from propose(survey)


def _standing_at(unit: Unit, square: Square) -> Unit:
    """The unit once it has gone there."""
    if square == unit.square:
        return unit
    conduct = replace(unit.conduct, origin=unit.conduct.origin or unit.square)
    return replace(unit, position=replace(unit.position, square=square, prone=False), conduct=conduct)


def _chance(survey: PositionSurvey, unit: Unit, stunt: stunts.CheckedStunt) -> float:
    return float(stunts.stunt_roll(survey.situation.field, unit, stunt).faces.chance)


def _jumps(survey: PositionSurvey) -> Iterator[ActionOption]:
    """The jump that cuts most off the way to the objective, if that is more than a turn's walk."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    gaps = terrain.where(_WATER if field.map.ship else _CHASMS)
    if not gaps or not terrain.grow(gaps) & survey.stands.region:
        return
    longest = under_gravity(field, field.numbers.stunts.running_jump) // METRES_PER_SQUARE
    safe, metres, found = terrain.where(CLEAR) & ~hazards(field) & ~situation.reserved, survey.way.metres, []
    walk = species_of(field, unit).walk
    for way in DIRECTIONS:
        (dx, dy), over = way.step, terrain.shift(survey.stands.region, way) & gaps
        for length in range(2, longest + 1) if over else ():
            over = terrain.shift(over, way)
            for x, y in terrain.squares(over & safe):
                start = x - dx * length, y - dy * length
                before, after = metres.item(cell(terrain, start)), metres.item(cell(terrain, (x, y)))
                if after < FAR and before - after > walk:
                    found.append((after, min(before - after, 2 * situation.profile.metres.ride), start, (x, y)))
            if not (over := over & gaps):
                break
    taken = [planned.square for planned in situation.planned(Jump) if isinstance(planned, Jump)]
    for _, saved, start, end in sorted(found, key=lambda jump: (-jump[1], jump[2] != unit.square, jump[0]))[:8]:
        there, jump = _standing_at(unit, start), Jump(end)
        if end not in taken and not stunts.leap_problem(field, there, jump):
            value = saved * situation.place.progress * survey.objective.haste * _chance(survey, there, jump)
            yield ActionOption(jump, tr("Jumping the gap"), at_any_pace(value), terrain.bit(start))


def _exposure(survey: PositionSurvey, square: Square) -> float:
    """How well the enemies in sight can shoot at a square."""
    situation, place, total = survey.situation, cell(survey.situation.terrain, square), 0.0
    for foe in survey.foes:
        if foe.seen and foe.gun and foe.unit.able:
            band = range_bands(situation.terrain, foe.square, foe.gun.limits).item(place)
            total += accuracy(situation.book, foe.gun, STILL).item(band + foe.cover_map.cover.item(place))
    return total


def _dives(survey: PositionSurvey) -> Iterator[ActionOption]:
    """For one under fire who has no move left, or whose every step would draw fire."""
    situation, unit, stands = survey.situation, survey.unit, survey.stands
    here = situation.terrain.bit(unit.square)
    stuck = stands.region == here or not situation.terrain.grow(here) & ~survey.watched & stands.region & ~here
    if not stuck or unit.position.prone or not survey.incoming[0]:
        return
    loss = float(situation.loss_value(unit, survey.incoming[:1])[0]) * situation.place.danger
    # It gives up its place, and the next turn's shot from there.
    price = situation.action.chore + float(survey.prospect[0]) * situation.place.prospect
    if loss <= price or not survey.could_choose(loss - price, unit.square) or situation.planned(Dive):
        return
    if not (exposed := _exposure(survey, unit.square)):
        return
    barred = hazards(situation.field) | situation.reserved
    ends = [leap.square for leap in stunts.leaps_at_hand(situation.field, unit, Dive)]
    ends = [end for end in tie_break_order(situation.view, ends) if not situation.terrain.has(barred, end)]
    if ends:
        dive = Dive(min(ends, key=lambda end: _exposure(survey, end)))
        spared = loss * (1 - _exposure(survey, dive.square) / exposed) * _chance(survey, unit, dive)
        yield ActionOption(dive, tr("Diving for cover"), at_any_pace(spared - price), here)


def _tackles(survey: PositionSurvey) -> Iterator[ActionOption]:
    """Like any hold, it pays only with friends to spare."""
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    keen = unit.sheet.level("martial-arts") or not any(gun.shots for gun in survey.guns)
    if not keen or unit.conduct.struck is not None or len(situation.others(unit)) < len(situation.foes):
        return
    region = survey.stands.region & ~(0 if stunts.has_run_up(unit) else terrain.bit(unit.square))
    for foe in survey.foes:
        tackle = Tackle(foe.unit.id)
        if foe.seen and foe.unit.able and (where := within_reach(terrain, foe.square) & region):
            there = _standing_at(unit, tie_break_order(situation.view, terrain.squares(where))[0])
            attack = stunts.tackle_attack(situation.field, there, tackle)
            if isinstance(attack, Attack) and tackle not in situation.planned(Tackle):
                points = float(attack.chance) * hold_worth(situation, foe, there)
                worth = situation.point_value(foe.unit) * situation.action.melee * situation.chance_to_stay(foe)
                yield ActionOption(tackle, tr("Tackling {name}", name=foe.name), at_any_pace(points * worth), where)


@lru_cache(maxsize=256)
def _low_cover_by(terrain: Terrain, square: Square) -> list[tuple[Square, Square]]:
    """Each piece next to a square, with the square behind it."""
    pieces = ((beside(square, way), way) for way in DIRECTIONS)
    return [(piece, beside(piece, way)) for piece, way in pieces if terrain[piece] is Tile.LOW_COVER]


def _topples(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    for foe in survey.foes:
        pieces = _low_cover_by(terrain, foe.square) if foe.seen and foe.unit.on_foot else ()
        pieces = [(cover, start) for cover, start in pieces if terrain.has(survey.stands.region, start)]
        most = _crush(survey, foe) if pieces else 0
        for cover, start in pieces:
            if not survey.could_choose(most, start):
                continue
            there, topple = _standing_at(unit, start), Shove(cover, True)
            if (falling := stunts.toppling(field, there, cover)) and topple not in situation.planned(Shove):
                hurt = situation.hit_points(falling.victim, falling.blow) if falling.blow else 0
                points = min(hurt, situation.points_left(falling.victim)) * float(falling.chance)
                value = points * situation.point_value(falling.victim) * situation.chance_to_stay(foe)
                value = (value + situation.place.shelter) * _chance(survey, there, topple)
                yield ActionOption(
                    topple, tr("Toppling the cover on {name}", name=foe.name), at_any_pace(value), terrain.bit(start)
                )


def _crush(survey: PositionSurvey, foe: KnownEnemy) -> float:
    """The most that toppling cover on an enemy can be worth."""
    situation, hazard = survey.situation, survey.situation.field.numbers.stunts.falling_cover
    points = situation.hit_points(foe.unit, DamageSpec(hazard)) if hazard else 0
    return points * situation.point_value(foe.unit) + situation.place.shelter


def _melee_weapons(survey: PositionSurvey) -> list[str]:
    field, unit = survey.situation.field, survey.unit
    arms = (arm for arm in unit.kit.arms if field.catalogue.weapons[arm.name].use == "melee")
    return [arm.name for arm in arms if shots_allowed(field, unit, arm)]


def _snatches(survey: PositionSurvey) -> Iterator[ActionOption]:
    """For one who has nothing left to fight with, and is no better with its fists."""
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    if any(gun.shots or gun.arm.clips for gun in survey.guns) or _melee_weapons(survey):
        return
    if unit.sheet.level("martial-arts") > unit.sheet.level("melee"):
        return
    near = stunts.clutter(situation.field) & terrain.grow(terrain.bit(unit.square))
    for square in tie_break_order(
        situation.view, terrain.squares(near or stunts.clutter(situation.field) & survey.stands.region)
    )[:2]:
        value = at_any_pace(situation.action.readiness * _chance(survey, unit, Snatch(square)))
        where = within_reach(terrain, square) | terrain.bit(square)
        yield ActionOption(Snatch(square), tr("Snatching up something to hit with"), value, where)


def _timed_blows(survey: PositionSurvey) -> Iterator[ActionOption]:
    """At a vehicle that will pass where the unit stands, if the blow is worth the risk of being struck."""
    situation, unit, view = survey.situation, survey.unit, survey.situation.view
    if not any(situation.hostile(vehicle.side) for vehicle in view.vehicles.values()):
        return
    for weapon in _melee_weapons(survey)[:1]:
        blow = TimedBlow(weapon, crew=True)
        if (passing := passing_blow(view, unit, blow)) is None:
            continue
        attack, target, speed = passing.attack, passing.attack.target, passing.vehicle.motion.speed
        if isinstance(target, Vehicle):
            value = float(melee_component_chance(attack)) * situation.action.disabling * situation.worth(target)
        else:
            value = mean_damage(view, target, attack.trial.faces, attack.blow, target.health.points)
            value *= situation.point_value(target) * situation.worth(passing.vehicle)
        if passing.risk:
            points = min(situation.hit_points(unit, DamageSpec(speed_band(view, speed).ram)), unit.health.points)
            value -= float(passing.risk) * points * situation.point_value(unit) * situation.place.close_danger
        value *= 1.0 if passing.declared else situation.action.staying
        reason = tr("Waiting to strike at the passing {name}", name=figure_name(view, passing.vehicle.id))
        yield ActionOption(blow, reason, standing_still(value), situation.terrain.bit(unit.square))
