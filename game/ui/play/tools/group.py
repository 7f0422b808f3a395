"""The group move tool: one click sends several units towards a square, however far off."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from game.grid.geometry import Square, neighbours, within
from game.grid.tiles import DOORS
from game.language import mark, markc, proper, tr
from game.model.orders import Gait, IllegalOrder, Move, Order
from game.tactics.movement.walking import barrier
from game.ui import theme
from game.ui.board.pen import Pen
from game.ui.play.orders.journeys import Leg, can_march
from game.ui.play.preview.journey import add_group_risk, add_onward
from game.ui.play.preview.readout import Note, Readout
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting
from game.ui.play.tools.move import MoveTool
from game.words.figures import figure_name

_NEAR = 12


class GroupMoveTool(OrderTool[Move]):
    name, label, about = "group", markc("order", "Group"), "move"
    standing = Priority.MINOR
    tip = mark("Send this unit, and the others on foot that have no order, to a square. They keep together.")
    hint, lacking = mark("Click where the group is to go"), mark("Nobody is left to move with it.")

    @cached_property
    def gait(self) -> Setting[Gait | None]:
        options: dict[Gait | None, str] = {
            None: tr("usual"),
            "run": tr("run"),
            "sprint": tr("sprint"),
            "walk": tr("walk"),
        }
        tip = tr("The quickest gait that they may use. They usually run, and among guards they walk.")
        return Setting("manner", tr("Gait"), options, tip)

    @cached_property
    def near(self) -> Setting[bool]:
        options = {False: tr("all"), True: tr("within {metres} m", metres=_NEAR)}
        return Setting("amount", tr("Who"), options, tr("Take only those near this unit, to split a squad."))

    def settings(self) -> list[Setting[Any]]:
        return [self.gait, self.near]

    @cached_property
    def _followers(self) -> list[int]:
        """The side's other units that are free to move."""
        view, draft = self.view, self.draft
        own = (unit.id for unit in view.friends)
        units = (view.units[id] for id in (draft.unordered if draft.entry.merges_orders else own) if id != self.id)
        return [unit.id for unit in units if can_march(view, unit)]

    @cached_property
    def obstacle(self) -> str:
        if not self._followers:
            return self.lack
        steps = (Order(self.id, Move((square,))) for square in self.candidates())
        return f"{proper(self.unit.sheet.name)}: {tr(MoveTool.lacking)}" if all(map(self.draft.refusal, steps)) else ""

    def candidates(self) -> Iterable[Square]:
        return (square for square in neighbours(self.view.units[self.id].square) if square in self.view.terrain)

    def legs(self, square: Square) -> list[Leg]:
        """Those who have had their go set off in the next turn."""
        units, leader, gait = self.view.units, self.view.units[self.id].square, self.value(self.gait)
        near = (id for id in self._followers if not self.value(self.near) or within(leader, units[id].square, _NEAR))
        group, by_unit = [self.id, *near], self.draft.prompt.by_unit
        later = [id for id in group[1:] if by_unit and units[id].tempo.gone]
        if square not in self._journeys:
            legs = self.planner.legs(group, square, gait, [id for id in group if id not in later])
            self._journeys[square] = legs + [Leg(id, None, leg.destination, ()) for id in later for leg in legs[:1]]
        return self._journeys[square]

    @cached_property
    def _journeys(self) -> dict[Square, list[Leg]]:
        return {}

    def propose(self, square: Square) -> Order:
        """The selected unit's part."""
        legs, unit = self.legs(square), self.view.units[self.id]
        if not legs:
            nearer = tr("{name} can get no nearer to that square.", name=proper(unit.sheet.name))
            raise IllegalOrder(barrier(self.view, unit, square) or nearer)
        return Order(self.id, next((leg.move for leg in legs if leg.unit == self.id), None))

    def order_at(self, square: Square) -> Order:
        """Unchecked, since it may end where another of the group stands now."""
        return self.propose(square)

    def readout(self, square: Square) -> Readout:
        legs, view = self.legs(square), self.view
        orders = [Order(leg.unit, leg.move) for leg in legs if leg.move]
        names = ", ".join(figure_name(view, leg.unit) for leg in legs)
        where = tr("Up to the door") if view.terrain[square] in DOORS else tr("To {x},{y}", x=square[0], y=square[1])
        readout = Readout(tr("Group move"), where, blocks=[Note(names, theme.TEXT)])
        add_onward(readout, view, legs)
        if self.planner.watched:
            add_group_risk(readout, view, legs)
        if not self.draft.entry.merges_orders:
            readout.blocks.append(Note(tr("Each moves when its go comes, until a new enemy is seen or one is hurt.")))
        exposed = (order.unit for order in orders if order.move and self.draft.danger(order.unit, order.move))
        readout.warnings += [tr("{name} may be fired on along the way.", name=figure_name(view, id)) for id in exposed]
        readout.over.insert(0, partial(self._draw, orders=orders))
        return readout

    def _draw(self, pen: Pen, orders: list[Order]) -> None:
        for order in orders:
            if isinstance(order.move, Move):
                colour = theme.side_colour(self.unit.side)
                MoveTool.sketch(DrawContext(pen, self.view, self.view, order.unit, colour), order.move)
