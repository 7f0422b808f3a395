"""Readout blocks for a whole volley: the target's health, the other settings, and what the misses risk."""

from fractions import Fraction
from math import isclose

from game.language import mark, number, tr, trn
from game.language.names import mid_sentence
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
from game.ui.play.preview.conditions import proviso
from game.ui.play.preview.odds import chance_colour, drop_label, names_of
from game.ui.play.preview.readout import Block, Detail, Need, Stat, Subhead, percent
from game.words.figures import figure_name
from game.words.rulebooks import health_name

_COUNTED = mark("It counts armour, jams, and the known attacks that come first.")
_DROP_TIP = mark("The chance that this order takes the target out.")
_MEAN_TIP = mark("What this order takes from the target on average, with misses as 0.")
_HEADINGS = {
    None: ("", mark("If it is attacked there")),
    "stays": (mark("If it stays"), mark("If it stays and is attacked")),
    "as-now": (mark("As it is now"), mark("If it is attacked there")),
    "stops": (mark("If it stops in sight"), mark("If it stops in sight and is attacked")),
    "passes": (mark("While it is in sight"), mark("If it is attacked there")),
}
"""By what the odds hang on; and again for when the enemy may stop the attack first."""
_MOST_OTHERS = 3


def health_line(view: View, figure: Figure) -> Stat:
    if isinstance(figure, Unit):
        name, points, full = health_name(view), figure.health.points, figure.health.full
    else:
        name, points, full = tr("Hull"), figure.hull.points, vehicle_type(view, figure).hull
    body = (
        ", " + tr("Body {body}", body=figure.health.body)
        if isinstance(figure, Unit) and figure.health.full_body
        else ""
    )
    label, tip = f"{figure_name(view, figure.id)}: {mid_sentence(name)}", tr("What the target has left.")
    return Stat(label, f"{points}/{full}{body}", tip, share=max(0, points) / full)


def outcome_blocks(draft: OrderDraft, order: Order) -> list[Block]:
    """For each target: its health, and the expected damage and the chance to drop it with the whole order."""
    found, blocks = draft.attack_preview(order), list[Stat | Subhead]()
    passed = {attack.target.id for step in found.passing for attack in step.attacks}
    for figure in {attack.target.id: attack.target for attack in found.attacks}.values():
        odds = draft.turn_odds.of(order, figure.id)
        passes = figure.id in passed and unseen_move(draft.view, figure.id)
        heading, if_attacked = _HEADINGS["passes" if passes else proviso(draft.view, figure.id)]
        if draft.turn_odds.outpaced and odds.happens:
            odds = odds._replace(mean=odds.mean / odds.happens, drop=odds.drop / odds.happens)
            heading = if_attacked
        blocks += [Subhead(tr(heading))] if heading else []
        blocks.append(health_line(found.field, figure))
        blocks.append(Stat(tr("Expected damage"), number(float(odds.mean), 1), f"{tr(_MEAN_TIP)} {tr(_COUNTED)}"))
        tip = f"{tr(_DROP_TIP)} {tr(_COUNTED)}"
        blocks.append(Stat(drop_label(figure), percent(odds.drop), tip, chance_colour(odds.drop)))
    return [block._replace(need=Need.OUTCOME) for block in blocks]


def _setting_line(view: View, setting: FireSetting) -> Stat:
    fire, weapon = setting.fire, view.catalogue.weapons.get(setting.fire.weapon)
    label = tr("Burst") if fire.burst else trn("{count} shot", "{count} shots", len(fire.targets))
    if weapon and weapon.settings > 1:
        label = tr("{title}, power {power}", title=label, power=setting.power)
    mean, drop = number(float(setting.odds.mean), 1), percent(setting.odds.drop)
    tip = tr("It would do {mean} on average, and drop the target {drop} of the time.", mean=mean, drop=drop)
    if weapon and setting.cost:
        rounds = trn("It spends {count} round.", "It spends {count} rounds.", setting.cost)
        tip += " " + (rounds if weapon.feed == "rounds" else tr("It spends {cost} SEU.", cost=setting.cost))
    tip += "" if setting.sensible else " " + tr("That is too much of the ammunition for a click to choose it.")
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
        heading, listed = Subhead(tr("Instead: damage · drop")), others
    else:
        heading, listed = Subhead(tr("If it fired alone: damage · drop")), own + others
    return [Detail((heading, *(_setting_line(draft.view, each) for each in listed)))]


def ship_chance(draft: OrderDraft, order: Order) -> Fraction:
    """The risk to the ship after this order, and those drafted before it."""
    place = next((at for at, other in enumerate(draft.orders) if other.unit == order.unit), len(draft.orders))
    firing = (each for each in (*draft.orders[:place], order) if isinstance(each.action, Fire))
    return ship_damage_chance(draft.view, draft.view.misses, (draft.attack_preview(each).attacks for each in firing))


def risk_blocks(draft: OrderDraft, order: Order) -> list[Block]:
    view, attacks, blocks = draft.view, draft.attack_preview(order).attacks, list[Block]()
    if friends := [id for attack in attacks for id in friends_near(attack)]:
        tip = tr("The chance that a miss strikes a friend beside the target, if every shot is fired.")
        blocks.append(
            Stat(
                tr("Hits {names}", names=names_of(view, friends, 2)),
                percent(friendly_fire_chance(attacks)),
                tip,
                theme.BAD,
            )
        )
    if view.map.ship:
        now, then = ship_risk(view, view.misses)[0], ship_chance(draft, order)
        tip = tr(
            "The chance of ship damage at the turn's end: {chance} now, and this much if every shot of this "
            "order and of those given before it is fired. The enemy's misses add to it.",
            chance=percent(now),
        )
        blocks.append(Stat(tr("Ship damage"), percent(then), tip, theme.BAD if then else theme.MUTED))
    return blocks


def fire_warnings(draft: OrderDraft, order: Order) -> list[str]:
    view, attacks = draft.view, draft.attack_preview(order).attacks
    if not attacks:
        return [tr("It will get no shot at the target, on its way or at its end.")]
    hopeless = [attack.target.id for attack in attacks if not attack.chance]
    return [tr("It cannot hit {names} (0%).", names=names_of(view, hopeless))] if hopeless else []


def ship_warnings(draft: OrderDraft, order: Order) -> list[str]:
    view, attacks = draft.view, draft.attack_preview(order).attacks
    adds_risk = view.map.ship and ship_damage_chance(view, 0, [attacks]) and ship_risk(view, view.misses)[0] < 1
    if adds_risk and (risk := ship_chance(draft, order)) * 100 >= ADVICE.likely_ship_damage:
        return [tr("Its misses make ship damage likely ({chance}).", chance=percent(risk))]
    return []
