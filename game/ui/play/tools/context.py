"""The base class of tools that need no aiming: one instance for each action that the unit has where it will stand."""

from typing import Self

from game.grid.geometry import Square
from game.model.orders import Action, Order
from game.model.view import View
from game.ui.board.camera import middle
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.readout import Readout
from game.ui.play.tools.base import DrawContext, OrderTool, Priority


class ContextTool(OrderTool[Action]):
    action: Action

    @staticmethod
    def describe(view: View, action: Action) -> tuple[str, str, str]:
        """A button's label, the order in full, and what it does."""
        raise NotImplementedError

    @staticmethod
    def place(view: View, action: Action, unit: int) -> Square | None:
        """The square of what it acts on."""
        raise NotImplementedError

    @classmethod
    def of(cls, draft: OrderDraft, unit: int, field: View, action: Action, standing: Priority) -> Self:
        tool = cls(draft, unit)
        tool.label, words, what = cls.describe(field, action)
        tool.action, tool.standing, tool.tip, tool.long_label = action, standing, f"{words}. {what}", words
        return tool

    def propose(self, square: Square) -> Order:
        return self.with_action(self.action)

    @classmethod
    def words(cls, view: View, part: Action) -> str:
        return cls.describe(view, part)[1]

    @classmethod
    def brief_words(cls, view: View, part: Action) -> str:
        return cls.describe(view, part)[0]

    @classmethod
    def sketch(cls, on: DrawContext, part: Action) -> None:
        if place := cls.place(on.then, part, on.unit):
            on.pen.outline([place], on.colour, 1.5)
            if place != on.then.units[on.unit].square:
                on.arrow([on.end(), middle(place)], 2, short=0.2)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Action) -> Readout:
        return Readout(*cls.describe(draft.after_order(order), part)[1:])
