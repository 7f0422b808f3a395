"""What the player should be asked about before orders are played."""

from collections.abc import Iterator

from game.model.orders import Order
from game.tactics.combat.shots import targetable
from game.tactics.combat.weapons import ready_gun, weapons_of
from game.tactics.forecast import with_coasting
from game.ui.play.orders.draft import Draft
from game.ui.play.tools import tool_for
from game.ui.play.tools.base import parts_of


def blunders(draft: Draft) -> list[str]:
    ending = draft.prompt.by_unit and not draft.orders
    orders = [with_coasting(draft.view, Order(draft.prompt.units[0]))] if ending else draft.in_force
    found = [(order, words) for order in orders for words in _warnings(draft, order)]
    if ending or not draft.prompt.by_unit:
        found += [(order, words) for order in orders for words in _omissions(draft, order)]
    return [f"{draft.view.name_of(order.unit)}: {words}" for order, words in found]


def _warnings(draft: Draft, order: Order) -> list[str]:
    return [words for part in parts_of(order) for words in tool_for(part).warnings(draft, order, part)]


def _omissions(draft: Draft, order: Order) -> Iterator[str]:
    """What is wrong with how the unit's turn ends."""
    field = draft.ahead()
    unit = field.units[order.unit]
    spare = any(arm.clips and not arm.loaded for arm in weapons_of(field, unit))
    if spare and not (order.action or order.move or ready_gun(field, unit)):
        yield "Its gun is empty, and it is not reloading."
    if targetable(field, unit) and field.terrain.has(draft.doomed, unit.square):
        yield "It will be in the blast of a live charge."
