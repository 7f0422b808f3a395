"""Harm: what the blows and conditions in a talent's preview are worth, whoever deals them."""

from collections.abc import Iterable
from math import fsum

from game.bots.utility.analysis.situation import DISABLING, Situation
from game.model.snapshots import Unit
from game.tactics.talents.effect import EffectPreview


def points_lost(effects: Iterable[EffectPreview]) -> dict[int, float]:
    """By unit, counting no more than it has."""
    found: dict[int, float] = {}
    for each in effects:
        if each.harm:
            most = max(1, each.unit.health.points)
            mean = fsum(min(points, most) * float(chance) for points, chance in each.harm.damage.items())
            found[each.unit.id] = min(most, found.get(each.unit.id, 0.0) + mean)
    return found


def loss_of(situation: Situation, unit: Unit, effects: Iterable[EffectPreview]) -> float:
    """What these effects cost the unit's own side. Restored health, and an escape, count against that."""
    own, weights = [each for each in effects if each.unit.id == unit.id], situation.profile.talent
    points = min(points_lost(own).get(unit.id, 0.0), situation.points_left(unit))
    left = situation.worth(unit) * (1 - points / situation.points(unit) / 2)
    loss = points * situation.point_value(unit) if unit.up else 0.0
    for each in own:
        if each.condition and unit.up and not unit.has(each.condition):
            share = weights.lost_turn * unit.able if each.condition in DISABLING else situation.action.lingering
            loss += float(each.condition_chance) * share * left
        if each.effect == "revive":
            loss -= situation.worth(unit) * (1 + each.points / unit.health.full) / 2
        elif each.effect == "heal":
            loss -= situation.worth(unit) * (each.points / unit.health.full + weights.lost_turn * (not unit.able))
        elif each.effect == "escape":
            loss -= situation.worth(unit)
        elif each.effect in ("pin", "expose", "push") and not situation.hostile(unit.side):
            loss += weights.lost_turn * left / 2
    return loss


def gain_from(situation: Situation, effects: Iterable[EffectPreview], friendly_fire: float = 1.0) -> float:
    """To this side."""
    effects = list(effects)
    total = 0.0
    for unit in {each.unit.id: each.unit for each in reversed(effects)}.values():
        loss = loss_of(situation, unit, effects)
        total += loss if situation.hostile(unit.side) else -loss * (friendly_fire if loss > 0 else 1)
    return total
