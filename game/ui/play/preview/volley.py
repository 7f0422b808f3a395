"""Readout blocks for a whole volley: the target's health, the other settings, and what the misses risk."""

from fractions import Fraction
from math import isclose

from game.model.orders import Fire, Order
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.tactics.combat.long_actions import ship_risk
from game.tactics.movement.driving import vehicle_type
from game.tactics.preview.cases import unseen_move
from game.tactics.preview.volley import friendly_fire_chance, friends_near, ship_damage_chance
from game.ui import theme
from game.ui.play.advice import ADVICE
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.orders.fire_settings import FireSetting, best_setting, fire_settings
from game.ui.play.preview.conditions import if_it_stays
from game.ui.play.preview.odds import chance_colour, drop_verb, names_of
from game.ui.play.preview.readout import Block, Detail, Stat, Subhead, percent
from game.words.rulebooks import health_name

_COUNTED = "It counts armour, jams, and the known attacks that come first."
_DROP_TIP = f"The chance that this order takes the target out. {_COUNTED}"
_MEAN_TIP = f"What this order takes from the target on average, with misses as 0. {_COUNTED}"
_MOST_OTHERS = 3


def health_line(view: View, figure: Figure) -> Stat:
    if isinstance(figure, Unit):
        name, points, full = health_name(view), figure.health.points, figure.health.full
    else:
        name, points, full = "Hull", figure.hull.points, vehicle_type(view, figure).hull
    body = f", Body {figure.health.body}" if isinstance(figure, Unit) and figure.health.full_body else ""
    label, tip = f"{view.name_of(figure.id)}: {name.lower()}", "What the target has left."
    return Stat(label, f"{points}/{full}{body}", tip, share=max(0, points) / full)


def outcome_blocks(draft: OrderDraft, order: Order) -> list[Block]:
    """For each target: its health, and the expected damage and the chance to drop it with the whole order."""
    found, blocks = draft.attack_preview(order), list[Block]()
    passed = {attack.target.id for step in found.passing for attack in step.attacks}
    for figure in {attack.target.id: attack.target for attack in found.attacks}.values():
        odds, condition = draft.turn_odds.of(order, figure.id), if_it_stays(draft.view, figure.id)
        if figure.id in passed and unseen_move(draft.view, figure.id):
            condition = " while it is in sight"
        if draft.turn_odds.outpaced and odds.happens:
            odds = odds._replace(mean=odds.mean / odds.happens, drop=odds.drop / odds.happens)
            condition = f"{condition} and is attacked" if condition.startswith(" if") else " if it is attacked there"
        blocks += [Subhead(condition.strip().capitalize())] if condition else []
        blocks.append(health_line(found.field, figure))
        blocks.append(Stat("Expected damage", f"{float(odds.mean):.1f}", _MEAN_TIP))
        blocks.append(Stat(f"{drop_verb(figure)} it", percent(odds.drop), _DROP_TIP, chance_colour(odds.drop)))
    return blocks


def _setting_line(view: View, setting: FireSetting) -> Stat:
    fire, weapon = setting.fire, view.catalogue.weapons.get(setting.fire.weapon)
    label = "Burst" if fire.burst else f"{len(fire.targets)} shots" if fire.targets[1:] else "1 shot"
    label += f", power {setting.power}" if weapon and weapon.settings > 1 else ""
    mean, drop = f"{float(setting.odds.mean):.1f}", percent(setting.odds.drop)
    tip = f"It would do {mean} on average, and drop the target {drop} of the time."
    if weapon and setting.cost:
        tip += f" It spends {setting.cost} {'rounds' if weapon.feed == 'rounds' else 'SEU'}."
    tip += "" if setting.sensible else " That is too much of the ammunition for a click to choose it."
    return Stat(label, f"{mean} · {drop}", tip, theme.MUTED)


def other_setting_blocks(draft: OrderDraft, order: Order, part: Fire) -> list[Block]:
    """A few of the other ways to fire at one target: the usual, the best, a burst, and the strongest."""
    if len(set(part.targets)) != 1 or not (settings := fire_settings(draft, order, part)):
        return []
    telling = [settings[0], best_setting(settings), *(each for each in settings if each.fire.burst), settings[-1]]
    others = [each for each in settings if each in telling and each.fire != part][:_MOST_OTHERS]
    own = [each for each in settings if each.fire == part]
    if not others:
        return []
    # These leave out what comes first. Where that matters, the order's own setting is listed to compare them with.
    if own and isclose(own[0].odds.mean, draft.turn_odds.of(order, part.targets[0]).mean, abs_tol=0.05):
        heading, listed = Subhead("Instead: damage · drop"), others
    else:
        heading, listed = Subhead("If it fired alone: damage · drop"), own + others
    return [Detail((heading, *(_setting_line(draft.view, each) for each in listed)))]


def ship_chance(draft: OrderDraft, order: Order) -> Fraction:
    """The risk to the ship after this order, and those drafted before it."""
    place = next((at for at, other in enumerate(draft.orders) if other.unit == order.unit), len(draft.orders))
    firing = (each for each in (*draft.orders[:place], order) if isinstance(each.action, Fire))
    return ship_damage_chance(draft.view, draft.view.misses, (draft.attack_preview(each).attacks for each in firing))


def risk_blocks(draft: OrderDraft, order: Order) -> list[Block]:
    view, attacks, blocks = draft.view, draft.attack_preview(order).attacks, list[Block]()
    if friends := [id for attack in attacks for id in friends_near(attack)]:
        tip = "The chance that a miss strikes a friend beside the target, if every shot is fired."
        blocks.append(
            Stat(f"Hits {names_of(view, friends, 2)}", percent(friendly_fire_chance(attacks)), tip, theme.BAD)
        )
    if view.map.ship:
        now, then = ship_risk(view, view.misses)[0], ship_chance(draft, order)
        tip = f"The chance of ship damage at the turn's end: {percent(now)} now, and this much if every shot of this "
        tip += "order and of those given before it is fired. The enemy's misses add to it."
        blocks.append(Stat("Ship damage", percent(then), tip, theme.BAD if then else theme.MUTED))
    return blocks


def fire_warnings(draft: OrderDraft, order: Order) -> list[str]:
    view, attacks = draft.view, draft.attack_preview(order).attacks
    if not attacks:
        return ["It will get no shot at the target, on its way or at its end."]
    hopeless = [attack.target.id for attack in attacks if not attack.chance]
    return [f"It cannot hit {names_of(view, hopeless)} (0%)."] if hopeless else []


def ship_warnings(draft: OrderDraft, order: Order) -> list[str]:
    view, attacks = draft.view, draft.attack_preview(order).attacks
    adds_risk = view.map.ship and ship_damage_chance(view, 0, [attacks]) and ship_risk(view, view.misses)[0] < 1
    if adds_risk and (risk := ship_chance(draft, order)) * 100 >= ADVICE.likely_ship_damage:
        return [f"Its misses make ship damage likely ({percent(risk)})."]
    return []
