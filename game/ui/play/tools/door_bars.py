"""Barring a door, and forcing the bar."""

from typing import Self

from game.grid.geometry import Square, bearing, neighbours
from game.language import tr
from game.model.orders import Order
from game.model.view import View
from game.rules.rolls import SkillRoll
from game.tactics.actions.door_bars import BarDoor, ForceDoor, force_roll
from game.tactics.legality.actions import action_refusal
from game.ui.board.camera import middle
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import roll_blocks
from game.ui.play.preview.readout import Readout
from game.ui.play.tools.base import DrawContext, OrderTool, Priority
from game.words.log.events import direction_name


def _effect(action: BarDoor | ForceDoor) -> str:
    if isinstance(action, BarDoor):
        return tr("Nobody passes until the bar is forced or the door is broken down.")
    return tr("A Strength check breaks the bar. The door then opens as a unit walks in.")


class DoorBarTool(OrderTool[BarDoor | ForceDoor]):
    """One instance for each door in reach of where the unit will stand. It shares the key of Use."""

    name, kinds = "use", (BarDoor, ForceDoor)
    action: BarDoor | ForceDoor

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        tools, field = [], draft.after_order(draft.base_order(unit))
        actor = field.units[unit]
        for square in neighbours(actor.square):
            way = direction_name(bearing(actor.square, square))
            for action in (BarDoor(square), ForceDoor(square)):
                if action_refusal(field, actor, action) is None:
                    tool, bars = cls(draft, unit), isinstance(action, BarDoor)
                    tool.action, tool.label, tool.tip = action, cls.words(field, action), _effect(action)
                    tool.long_label = tr("Bar {way} door", way=way) if bars else tr("Force {way} door", way=way)
                    tool.standing = Priority.USUAL if bars else Priority.CHIEF
                    tools.append(tool)
        return tools

    def propose(self, square: Square) -> Order:
        return self.with_action(self.action)

    @staticmethod
    def words(view: View, part: BarDoor | ForceDoor) -> str:
        return tr("Bar door") if isinstance(part, BarDoor) else tr("Force door")

    @staticmethod
    def sketch(on: DrawContext, part: BarDoor | ForceDoor) -> None:
        on.arrow([on.end(), middle(part.square)], 2, short=0.2)
        on.pen.outline([part.square], on.colour, 1.5)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: BarDoor | ForceDoor) -> Readout:
        field = draft.after_order(order)
        readout = Readout(cls.words(field, part), _effect(part))
        if isinstance(part, ForceDoor):
            readout.blocks += roll_blocks(
                field, SkillRoll(force_roll(field, field.units[order.unit])), tr("to succeed")
            )
        return readout
