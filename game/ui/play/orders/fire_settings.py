"""Fire settings: what each way of firing a gun would do to one target, and the best of them."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from game.model.orders import Fire, IllegalOrder, Order
from game.rules.registry import rulebook_of
from game.tactics.combat.weapons import (
    ammo_available,
    find_weapon,
    held_shots_for,
    is_only_shot,
    shot_cost,
    shots_allowed,
)
from game.tactics.legality.orders import action_cost
from game.tactics.preview.volley import VolleyOdds, health_of, volley_odds
from game.ui.play.advice import ADVICE
from game.ui.play.orders.draft import OrderDraft


class FireSetting(NamedTuple):
    fire: Fire
    odds: VolleyOdds
    power: int
    cost: int
    """Rounds or SEU."""
    worth: Fraction
    """From 0 to 1: the mean of the chance to drop the target and the share of its health taken."""
    sensible: bool
    """It leaves ammunition for another turn."""


def fire_settings(draft: OrderDraft, order: Order, fire: Fire) -> list[FireSetting]:
    """The legal ways to fire this gun at the order's one target: every shot, a burst, and one shot at each power."""
    target = fire.targets[0]
    plain = replace(fire, targets=(target,), power=0, burst=False)
    if (key := replace(order, action=plain)) not in draft.fire_settings:
        draft.fire_settings[key] = _compare(draft, key, plain)
    return draft.fire_settings[key]


def _compare(draft: OrderDraft, order: Order, plain: Fire) -> list[FireSetting]:
    field, unit = draft.actor(order)
    arm, target = find_weapon(field, unit, plain.weapon), plain.targets[0]
    weapon = field.catalogue.weapons[arm.name]
    usual = replace(plain, targets=(target,) * shots_allowed(field, unit, arm, aimed=plain.aimed))
    powers = (n for n in range(1, weapon.settings + 1) if n != arm.power and shots_allowed(field, unit, arm, n))
    bursts = [replace(plain, burst=True)] if weapon.bursts and not plain.aimed else []
    budget = max(weapon.clip, ammo_available(field, unit, arm)) * ADVICE.clip_share // 100
    found = []
    for group in ([usual] if usual.targets else [], bursts, [replace(plain, power=power) for power in powers]):
        if not group or draft.refusal(sample := replace(order, action=group[0])):
            continue
        attacks = draft.attack_preview(sample).attacks
        for fire in group if attacks else ():
            power = fire.power or arm.power
            # Power changes the damage and never the roll, so one preview serves every setting.
            shots = [replace(shot, blow=shot.blow._replace(power=power)) if fire.power else shot for shot in attacks]
            odds = volley_odds(shots, target, held_shots_for(field, unit, fire))
            cost = shot_cost(field, weapon, power, fire.burst) * len(fire.targets)
            worth = (odds.drop + min(Fraction(1), odds.mean / max(1, health_of(attacks[0].target)))) / 2
            if not is_only_shot(field, arm, fire.power, fire.burst, fire.aimed):
                worth = 1 - (1 - worth) ** _times_affordable(draft, sample)
            found.append(FireSetting(fire, odds, power, cost, worth, fire is usual or cost <= budget))
    return found


def _times_affordable(draft: OrderDraft, order: Order) -> int:
    """Where units take turns, plain fire can be repeated with each action, and the turn's only shot cannot."""
    book, left, times = rulebook_of(draft.view), draft.prompt.allowance, 0
    for _ in range(left.actions):
        try:
            left = book.spend(left, action_cost(draft.view, order))
        except IllegalOrder:
            break
        times += 1
    return max(1, times)


def best_setting(settings: list[FireSetting]) -> FireSetting | None:
    """Of the sensible ones that are nearly the best, the gun's usual fire, or else the cheapest."""
    sensible = [setting for setting in settings if setting.sensible] or settings[:1]
    enough = max((setting.worth for setting in sensible), default=0) * ADVICE.good_enough / 100
    good = (setting for setting in sensible if setting.worth >= enough)
    return min(good, key=lambda each: (each.fire.burst or each.fire.power > 0, each.cost), default=None)
