"""What the player should be asked about before orders are played."""

from collections.abc import Iterator

from game.model.orders import Order
from game.tactics.combat.shots import targetable
from game.tactics.combat.weapons import ready_gun, weapons_of
from game.ui.play.orders.draft import Draft
from game.ui.play.tools import tool_for
from game.ui.play.tools.base import parts_of


def blunders(draft: Draft) -> list[str]:
    final = draft.entry.final_orders(draft.view, draft.prompt, draft.in_force)
    found = [(order, words) for order in draft.in_force or final for words in _warnings(draft, order)]
    found += [(order, words) for order in final for words in _omissions(draft, order)]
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
