"""Orders on the board: the side's own, the enemy's known ones, and the one that a click would give."""

from functools import cached_property

from game.grid.geometry import Region, Square
from game.model.orders import Cover, Order
from game.model.pieces import Figure, Unit
from game.model.view import View
from game.tactics.sighting import field_of_fire
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.tokens import unit_token, vehicle_token
from game.ui.play.cursor import Cursor
from game.ui.play.desk import Desk, Preview
from game.ui.play.pointers import draw_pointers
from game.ui.play.prospects import draw_danger
from game.ui.play.tools import tool_for
from game.ui.play.tools.tool import Sketch, parts_of, point_of

_OUTLINE_OPACITY = 0.6


class Drawings:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._draft, self._view = desk, desk.draft, desk.view

    @cached_property
    def _enemy_fire(self) -> Region:
        ahead, region = self._draft.ahead(), 0
        for enemy in ahead.enemies:
            region |= field_of_fire(ahead, enemy) if enemy.able else 0
        return region

    def under(self, pen: Pen, preview: Preview, fields_of_fire: bool) -> None:
        if fields_of_fire:
            pen.fill(self._enemy_fire, theme.BAD, 0.3, 0.12)
            pen.outline(self._enemy_fire, theme.BAD, 1.5)
            return
        if tool := self._desk.tool:
            tool.underlay(pen)
        pen.fill(self._draft.doomed, theme.BAD, 0.22)
        pen.outline(self._draft.doomed, theme.BAD, 1.5)
        for draw in preview.readout.under:
            draw(pen)

    def over(self, pen: Pen, preview: Preview, cursor: Cursor) -> None:
        draft, desk, ahead = self._draft, self._desk, self._draft.ahead()
        draw_pointers(pen, self._view, cursor.pointers, cursor.square)
        for order in self._declared():
            self._sketch(pen, order, ahead)
        for order in draft.in_force:
            if not (preview.order and order.unit == desk.selected):
                self._sketch(pen, order, ahead)
                if order.move:
                    draw_danger(pen, draft.danger(order.unit, order.move), order.unit == desk.selected)
        self._ring(pen, desk.unit)
        if preview.order:
            self._sketch(pen, preview.order, draft.after(preview.order), theme.GOLD)
        for square in desk.armed.pins if desk.armed else ():
            pen.ring(middle(square), 0.3, theme.GOLD, 3)
        if square := cursor.square:
            self._cursor(pen, square, bool(preview.readout.refusal))
        for draw in preview.readout.over:
            draw(pen)

    def _declared(self) -> list[Order]:
        """Where units take turns, only an area that is still covered outlasts its go."""
        orders = [known.order for known in self._view.declared.values() if known.order.unit in self._view.units]
        orders = [
            order for order in orders if self._view.units[order.unit].up and order.unit not in self._draft.prompt.units
        ]
        if self._draft.prompt.by_unit:
            return [Order(order.unit, action=order.action) for order in orders if isinstance(order.action, Cover)]
        return orders

    def _sketch(self, pen: Pen, order: Order, then: View, colour: theme.Colour | None = None) -> None:
        view = self._view
        unit, moved = view.units[order.unit], then.units[order.unit]
        on = Sketch(pen, view, then, order.unit, colour or theme.side_colour(unit.side))
        vehicle, degrees = then.vehicle_of(moved), moved.position.facing * 45
        if vehicle and order.move:
            degrees = vehicle.position.facing * 45
            pen.stamp(vehicle_token(vehicle, view.catalogue, degrees, pen.size), on.end(), _OUTLINE_OPACITY)
        elif not vehicle and moved.position != unit.position:
            opacity = 1 if moved.square == unit.square else _OUTLINE_OPACITY
            pen.stamp(unit_token(moved, view.catalogue, degrees, pen.size), on.end(), opacity)
        for part in parts_of(order):
            tool_for(part).sketch(on, part)

    def _ring(self, pen: Pen, figure: Figure) -> None:
        vehicle = self._view.vehicle_of(figure) if isinstance(figure, Unit) else figure
        at, radius = point_of(self._view, figure), 0.66 * (vehicle.chassis.size if vehicle else 1)
        pen.ring(at, radius + 1.5 * pen.scale / pen.size, theme.INK, 5)
        pen.ring(at, radius, theme.TEXT, 2)

    def _cursor(self, pen: Pen, square: Square, refused: bool) -> None:
        pen.outline([square], theme.BAD if refused else theme.TEXT, 2)
        if refused and not self._draft.figure_at(square):
            x, y = middle(square)
            for way in (-0.18, 0.18):
                pen.line([(x - 0.18, y - way), (x + 0.18, y + way)], theme.BAD, 2)
