"""Melee options: striking, wrestling and disarming."""

from collections.abc import Iterator

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.enemies import KnownEnemy, tie_break_order
from game.bots.utility.analysis.estimates import PACES, mean_damage
from game.bots.utility.analysis.goals.routes import within_reach
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, Situation, at_any_pace
from game.grid.geometry import Square
from game.language import mark, tr
from game.model.copying import replace
from game.model.orders import Feat, Strike
from game.model.refusals import Refusal
from game.model.snapshots import Unit, Vehicle
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import has_room, may_strike, melee_attack, strikes_per_turn, striking
from game.tactics.combat.weapons import shots_allowed
from game.tactics.status import holding

_VERBS = {
    "blow": mark("Striking at {name}"),
    "wrestle": mark("Wrestling with {name}"),
    "disarm": mark("Trying to disarm {name}"),
}


@proposes
def melee_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    if not may_strike(situation.field, unit) or unit.aboard:
        return
    if unit.held:
        yield ActionOption(Feat("break-free"), tr("Struggling to break free"), at_any_pace(1.0), survey.stands.region)
        return
    if holding(situation.field, unit):
        return
    field, weapons = situation.field, situation.field.catalogue.weapons
    blades = [arm.name for arm in unit.kit.arms if weapons[arm.name].use == "melee" and shots_allowed(field, unit, arm)]
    # With a loaded gun and no blade, a unit fights hand to hand only if the enemy is already there.
    keen = blades or unit.sheet.level("martial-arts") or not any(gun.shots for gun in survey.guns)
    region = survey.stands.region if keen else terrain.bit(unit.square)
    for foe in survey.foes if terrain.grow(region) & situation.foe_squares else ():
        where = foe.seen and within_reach(terrain, foe.square) & region
        if where and has_room(field, unit, foe.unit, striking(situation.orders.values(), foe.unit.id)):
            squares = tie_break_order(situation.view, terrain.squares(where))
            square = unit.square if unit.square in squares else squares[0]
            strikes = [Strike(foe.target.id, name) for name in dict.fromkeys([*blades, ""])]
            strikes += [Strike(foe.target.id, "", "wrestle"), Strike(foe.target.id, "", "disarm")]
            options = (_priced(situation, unit, square, foe, action) for action in strikes)
            yield max(options, key=lambda option: option.values)._replace(where=where)


def _priced(situation: Situation, unit: Unit, square: Square, foe: KnownEnemy, action: Strike) -> ActionOption:
    # One who starts next to its enemy pins it.
    staying = 1.0 if square == unit.square else situation.chance_to_stay(foe)
    worth = situation.point_value(foe.target) * situation.action.melee * staying
    points = []
    for pace in PACES:
        there = replace(unit, position=replace(unit.position, square=square), tempo=replace(unit.tempo, effort=pace))
        attack = melee_attack(situation.field, there, foe.target, action)
        if isinstance(attack, Refusal):
            return ActionOption(action, str(attack), at_any_pace(0.0), 0)
        points.append(min(_points(situation, attack, foe, action), situation.points_left(foe.target)))
    values = points[0] * worth, points[1] * worth, points[2] * worth
    harms = ((foe.target.id, points[1] * staying),)
    return ActionOption(action, tr(_VERBS[action.style], name=foe.name), values, 0, harms)


def _points(situation: Situation, attack: Attack, foe: KnownEnemy, action: Strike) -> float:
    """What a turn of this is worth, counted as damage."""
    target, faces, weights = attack.target, attack.trial.faces, situation.action
    chance = faces.percent / 100
    if isinstance(target, Vehicle):
        return chance * weights.fitting * target.hull.points * bool(action.weapon)
    if action.style == "wrestle":
        return chance * hold_worth(situation, foe, attack.attacker) * (action not in situation.planned(Strike))
    if action.style == "disarm":
        # It will pick the weapon up again, and so loses no more than one likely attack.
        spared = _menace(situation, foe, attack.attacker) * weights.staying
        armed = len(target.kit.arms) == 1 and target.able
        return chance * min(weights.disarming * target.health.points, spared) * armed
    damage = mean_damage(situation.field, target, faces, attack.blow, target.health.points)
    damage += chance * situation.effect_points(target, attack.blow.source)
    return damage * strikes_per_turn(attack.attacker, action, situation.field)


def hold_worth(situation: Situation, foe: KnownEnemy, unit: Unit) -> float:
    """In points of damage. A hold takes the holder out of the fight too, so it pays only with friends to spare."""
    if len(situation.others(unit)) < len(situation.foes) or foe.unit.held or not foe.unit.able:
        return 0.0
    return min(situation.action.disabling * foe.unit.health.points, _menace(situation, foe, unit))


def _menace(situation: Situation, foe: KnownEnemy, unit: Unit) -> float:
    """The points that an enemy's volley would deal if all of it hit, or that its blow is likely to."""
    if foe.gun:
        return situation.volley_points(foe.gun, unit)
    weapons = situation.field.catalogue.weapons
    blade = next((arm.name for arm in foe.unit.kit.arms if weapons[arm.name].use == "melee"), "")
    blow = melee_attack(situation.field, foe.unit, unit, Strike(unit.id, blade))
    return blow.harm.mean if isinstance(blow, Attack) else 0.0
