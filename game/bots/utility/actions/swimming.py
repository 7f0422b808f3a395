"""Swimming: a unit in deep water makes for the nearest shore."""

from game.bots.utility.analysis.enemies import tie_break_order
from game.bots.utility.analysis.situation import ChosenOrder, Situation
from game.language import tr
from game.model.orders import Move, Order
from game.model.snapshots import Unit
from game.tactics.legality.orders import refusal
from game.tactics.movement.swimming import strokes_to_shore


def swim_for(situation: Situation, unit: Unit) -> ChosenOrder:
    for square in tie_break_order(situation.view, strokes_to_shore(situation.field, unit)):
        order = Order(unit.id, Move((square,)))
        if refusal(situation.view, situation.prompt, [order]) is None:
            return ChosenOrder(order, tr("Swimming for the shore"))
    return ChosenOrder(Order(unit.id), tr("Treading water"))
