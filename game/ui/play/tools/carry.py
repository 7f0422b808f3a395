"""Tools for taking items, carrying the fallen and withdrawing."""

from typing import Self

from game.grid.geometry import Square
from game.language import mark, markc, tr, trc
from game.model.components import LooseItem
from game.model.orders import Action, Carry, Order, PutDown, Take, Withdraw
from game.model.view import View
from game.tactics.legality.choices import mission_actions
from game.ui.board.camera import middle
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.readout import Readout
from game.ui.play.tools.base import DrawContext, OrderTool, Priority
from game.words.figures import figure_name
from game.words.log.missions import item_title


def _describe(view: View, action: Action) -> tuple[str, str, str]:
    """A button's label, the order in full, and what it does."""
    match action:
        case Take(marker) if marker in view.markers and isinstance(item := view.markers[marker].thing, LooseItem):
            return (
                trc("order", "Take"),
                tr("Take {item}", item=item_title(view, item)),
                tr("Take it from the ground. It needs no roll."),
            )
        case Carry(target):
            return (
                tr("Carry"),
                tr("Carry {name}", name=figure_name(view, target)),
                tr("A carrier can only walk, and is encumbered."),
            )
        case PutDown():
            return tr("Put down"), tr("Put the friend down"), tr("Lay whom it carries on its own square.")
        case Withdraw():
            return (
                tr("Withdraw"),
                tr("Withdraw"),
                tr("Leave the battle for good, with whom it carries. A mission's objects stay."),
            )
    return tr("Act"), tr("Something unseen"), ""


class CarryTool(OrderTool[Action]):
    """One instance for each item and fallen friend in reach of where the unit will stand. It shares the key of Use."""

    name, kinds = "use", (Take, Carry, PutDown)
    action: Action

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        tools, field = [], draft.after_order(draft.base_order(unit))
        for action in mission_actions(field, field.units[unit]):
            if isinstance(action, cls.kinds):
                tool = cls(draft, unit)
                tool.action, (tool.label, words, what) = action, _describe(field, action)
                tool.tip, tool.long_label = f"{words}. {what}", words
                tool.standing = Priority.CHIEF if isinstance(action, Take) else Priority.USUAL
                tools.append(tool)
        return tools

    def propose(self, square: Square) -> Order:
        return self.with_action(self.action)

    @staticmethod
    def words(view: View, part: Action) -> str:
        return _describe(view, part)[1]

    @staticmethod
    def sketch(on: DrawContext, part: Action) -> None:
        id = part.marker if isinstance(part, Take) else part.target if isinstance(part, Carry) else on.unit
        if piece := on.then.markers.get(id) or on.then.units.get(id):
            on.pen.outline([piece.square], on.colour, 1.5)
            if piece.square != on.then.units[on.unit].square:
                on.arrow([on.end(), middle(piece.square)], 2, short=0.2)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Action) -> Readout:
        return Readout(*_describe(draft.after_order(order), part)[1:])


class WithdrawTool(OrderTool[Action]):
    name, kinds, label = "withdraw", (Withdraw,), markc("order", "Withdraw")
    tip = mark("Leave the battle for good, from one of the dotted squares of the side's own edge.")
    standing = Priority.RARE

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        tool, view = cls(draft, unit), draft.view
        # Units often start on their edge, where the button would only be in the way.
        if view.turn > 1:
            tool.standing = Priority.MINOR
        return [tool] if view.map.withdrawal else []

    def propose(self, square: Square) -> Order:
        return self.with_action(Withdraw())

    words = staticmethod(CarryTool.words)
    sketch = staticmethod(CarryTool.sketch)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Action) -> Readout:
        return CarryTool.appraise(draft, order, part)
