"""The group move tool: one click sends several units towards a square, however far off."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from game.grid.geometry import Square, neighbours, within
from game.model.orders import Gait, IllegalOrder, Move, Order
from game.tactics.status import swimming
from game.ui import theme
from game.ui.board.pen import Pen
from game.ui.play.orders.group import GroupOrder
from game.ui.play.preview.readout import Note, Readout
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting
from game.ui.play.tools.move import MoveTool

_NEAR = 12


class GroupMoveTool(OrderTool[Move]):
    name, label, about = "group", "Group", "move"
    standing = Priority.MINOR
    tip = "Send this unit, and the others on foot that have no order, towards a square. They halt on contact."
    hint, lacking = "Click where the group is to go", "Nobody is left to move with it."

    gait = Setting[Gait](
        "manner", "Gait", {"run": "run", "sprint": "sprint", "walk": "walk"}, "The quickest gait that they may use."
    )
    near = Setting(
        "amount", "Who", {False: "all", True: f"within {_NEAR} m"}, "Take only those near this unit, to split a squad."
    )

    def settings(self) -> list[Setting[Any]]:
        return [self.gait, self.near]

    @cached_property
    def _followers(self) -> list[int]:
        """The side's other units that are free to move."""
        view, draft = self.view, self.draft
        waiting = (unit.id for unit in view.units.values() if unit.side == view.side and not unit.tempo.gone)
        units = (view.units[id] for id in (draft.unordered if draft.entry.merges_orders else waiting) if id != self.id)
        ready = (unit for unit in units if unit.on_foot and unit.awake and not unit.off_guard)
        return [unit.id for unit in ready if not (unit.has("captive") or swimming(view, unit))]

    @cached_property
    def obstacle(self) -> str:
        if not self._followers:
            return f"{self.unit.sheet.name}: {self.lacking}"
        steps = (Order(self.id, Move((square,))) for square in self.candidates())
        return f"{self.unit.sheet.name}: {MoveTool.lacking}" if all(map(self.draft.refusal, steps)) else ""

    def candidates(self) -> Iterable[Square]:
        return (square for square in neighbours(self.view.units[self.id].square) if square in self.view.terrain)

    def group_order(self, square: Square) -> GroupOrder:
        units, leader = self.view.units, self.view.units[self.id].square
        others = (id for id in self._followers if not self.value(self.near) or within(leader, units[id].square, _NEAR))
        return GroupOrder.given(self.view, (self.id, *others), square, self.value(self.gait))

    def moves(self, square: Square) -> list[Order]:
        group = self.group_order(square)
        if self.draft.entry.merges_orders:
            return group.orders(self.draft, group.units)
        first = self.propose(square)
        return [first, *group.orders(self.draft, group.units[1:], after=first)]

    def propose(self, square: Square) -> Order:
        """The selected unit's move, were it the first to go."""
        alone = self.group_order(square).orders(self.draft, (self.id,))
        if not alone:
            raise IllegalOrder(f"{self.unit.sheet.name} can get no nearer to that square.")
        return alone[0]

    def readout(self, square: Square) -> Readout:
        orders = self.moves(square)
        names = ", ".join(self.view.name_of(order.unit) for order in orders)
        readout = Readout("Group move", f"Towards {square[0]},{square[1]}", blocks=[Note(names, theme.TEXT)])
        if not self.draft.entry.merges_orders:
            readout.blocks.append(Note("Each moves when its go comes, until a new enemy is seen or one is hurt."))
        exposed = (order.unit for order in orders if order.move and self.draft.danger(order.unit, order.move))
        readout.warnings += [f"{self.view.name_of(id)} may be fired on along the way." for id in exposed]
        readout.over.append(partial(self._draw, orders=orders))
        return readout

    def _draw(self, pen: Pen, orders: list[Order]) -> None:
        for order in orders:
            if isinstance(order.move, Move):
                colour = theme.side_colour(self.unit.side)
                MoveTool.sketch(DrawContext(pen, self.view, self.view, order.unit, colour), order.move)
