"""Readout blocks for the known attacks on the side's figures."""

from game.language import tr
from game.model.orders import Order
from game.tactics.preview.incoming import Incoming
from game.ui import theme
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.readout import Block, Note, Subhead
from game.words.figures import figure_name
from game.words.threats import drop_text, harm_text, incoming_lines


def incoming_blocks(draft: OrderDraft, id: int) -> list[Block]:
    """What the tag on a figure stands for."""
    if incoming := draft.incoming_fire().by_target.get(id):
        return [Subhead(tr("Known attacks")), *map(Note, incoming_lines(draft.view, incoming))]
    return []


def incoming_change_blocks(draft: OrderDraft, order: Order) -> list[Block]:
    """The harm to its own unit, and to each friend for whom it differs, with the order and without."""
    before, after = draft.incoming_fire().by_target, draft.incoming_fire(order).by_target
    blocks: list[Block] = []
    for id in dict.fromkeys((*before, *after)):
        name, was, now = figure_name(draft.view, id), _summary(before.get(id)), _summary(after.get(id))
        if was != now:
            blocks.append(Note(tr("{name}: {now}, instead of {was}.", name=name, now=now, was=was), theme.TEXT))
        elif id == order.unit and order != draft.order_of(id):
            blocks.append(Note(tr("{name}: still {now}.", name=name, now=now), theme.GOLD))
    return [Subhead(tr("Known attacks")), *blocks] if blocks else []


def _summary(incoming: Incoming | None) -> str:
    return f"{harm_text(incoming)} ({drop_text(incoming)})" if incoming else tr("no known attack")
