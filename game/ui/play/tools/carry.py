"""Tools for taking items, carrying the fallen and withdrawing."""

from typing import Self

from game.grid.geometry import Square
from game.language import mark, markc, tr, trc
from game.model.components import LooseItem
from game.model.orders import Action, Carry, PutDown, Take, Withdraw
from game.model.view import View
from game.tactics.legality.choices import mission_actions
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.tools.base import Priority
from game.ui.play.tools.context import ContextTool
from game.words.figures import figure_name
from game.words.log.missions import item_title


def _describe(view: View, action: Action) -> tuple[str, str, str]:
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


def _place(view: View, action: Action, unit: int) -> Square | None:
    id = action.marker if isinstance(action, Take) else action.target if isinstance(action, Carry) else unit
    piece = view.markers.get(id) or view.units.get(id)
    return piece.square if piece else None


class CarryTool(ContextTool):
    """For the items and fallen friends in reach. It shares the key of Use."""

    name, kinds = "use", (Take, Carry, PutDown)
    describe, place = staticmethod(_describe), staticmethod(_place)

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        field = draft.after_order(draft.base_order(unit))
        return [
            cls.of(draft, unit, field, action, Priority.CHIEF if isinstance(action, Take) else Priority.USUAL)
            for action in mission_actions(field, field.units[unit])
            if isinstance(action, cls.kinds)
        ]


class WithdrawTool(ContextTool):
    name, kinds, label = "withdraw", (Withdraw,), markc("order", "Withdraw")
    tip = mark("Leave the battle for good, from one of the dotted squares of the side's own edge.")
    standing, action = Priority.RARE, Withdraw()
    describe, place = staticmethod(_describe), staticmethod(_place)

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        tool, view = cls(draft, unit), draft.view
        # Units often start on their edge, where the button would only be in the way.
        if view.turn > 1:
            tool.standing = Priority.MINOR
        return [tool] if view.map.withdrawal else []
