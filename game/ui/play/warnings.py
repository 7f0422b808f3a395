"""Warnings about likely mistakes, which the player confirms before orders are played."""

from collections.abc import Iterator

from game.language import proper, tr
from game.language.names import mid_sentence
from game.model.copying import replace
from game.model.orders import Fire, Order, Throw
from game.records.session import Question
from game.tactics.combat.explosives import blast_areas, charge_for
from game.tactics.combat.shots import targetable
from game.tactics.combat.weapons import ready_gun, weapons_of
from game.tactics.preview.sequence import after_actions
from game.tactics.talents.marks import known_marks
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.talents import wind_up_warnings
from game.ui.play.preview.volley import ship_warnings
from game.ui.play.tools import tool_for
from game.ui.play.tools.base import order_parts
from game.ui.play.tools.retreat import RetreatTool
from game.words.figures import figure_name


def order_warnings(draft: OrderDraft) -> list[str]:
    final = draft.entry.final_orders(draft.view, draft.prompt, draft.effective_orders)
    found = [(order, words) for order in draft.effective_orders or final for words in _tool_warnings(draft, order)]
    found += [(order, words) for order in final for words in _end_of_turn_warnings(draft, order)]
    return list(dict.fromkeys(f"{figure_name(draft.view, order.unit)}: {words}" for order, words in found))


def first_time_warnings(draft: OrderDraft) -> dict[Question, list[str]]:
    """Those that a side needs only once in a battle."""
    firing = (order for order in draft.orders if draft.view.map.ship and isinstance(order.action, Fire))
    ship = [
        f"{figure_name(draft.view, order.unit)}: {words}" for order in firing for words in ship_warnings(draft, order)
    ]
    found: dict[Question, list[str]] = {"ship-risk": ship} if ship else {}
    if len(draft.idle) == len(draft.prompt.units) and draft.prompt.allowance.fresh:
        name = figure_name(draft.view, draft.prompt.units[0])
        idle = tr("Nobody has an order. All will stay where they are, and fire at will.")
        found["no-orders"] = [tr("{name} has done nothing in this go.", name=name) if draft.prompt.by_unit else idle]
    return found


def _tool_warnings(draft: OrderDraft, order: Order) -> list[str]:
    found = [words for part in order_parts(order) for words in tool_for(part).warnings(draft, order, part)]
    return found + (RetreatTool.warnings(draft, order, order.retreat) if order.retreat else [])


def _end_of_turn_warnings(draft: OrderDraft, order: Order) -> Iterator[str]:
    """Warnings about the state in which the unit ends its turn."""
    field = draft.forecast()
    unit = field.units[order.unit]
    spare = any(arm.clips and not arm.loaded for arm in weapons_of(field, unit))
    if spare and not (order.action or order.move or ready_gun(field, unit)):
        yield tr("Its gun is empty, and it is not reloading.")
    end = order.retreat.path[-1] if order.retreat and order.retreat.path else unit.square
    if targetable(field, unit) and field.terrain.has(draft.blast_zone, end):
        yield tr("It will be in the blast of a live charge.")
    if targetable(field, unit) and field.in_cloud("embers", end):
        yield tr("Its square catches fire as the turn ends.")
    if draft.suffocates(order, end):
        yield tr("It will end the turn without air.")
    if known_marks(field):
        then = after_actions(draft.view, field, draft.effective_orders)
        there = then.units[unit.id]
        there = replace(there, position=replace(there.position, square=end)) if order.retreat else there
        yield from wind_up_warnings(then, there)
    for ally in field.allied_units if targetable(field, unit) else ():
        declared = field.declared.get(ally.id) if ally.side != unit.side else None
        if declared and isinstance(throw := declared.order.action, Throw):
            charge = charge_for(ally, field.catalogue.explosives[throw.item], throw)
            if field.terrain.has(blast_areas(field, charge, throw.square)[0], unit.square):
                yield tr(
                    "It will be where {name} is throwing a {item}.",
                    name=proper(ally.sheet.name),
                    item=mid_sentence(tr(field.catalogue.title(throw.item))),
                )
