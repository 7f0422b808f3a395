"""The order overlay: draws drafted orders, known enemy orders, and the order that a click would give."""

from collections.abc import Iterator
from functools import cached_property

from game.grid.geometry import Region, Square, neighbours
from game.model.orders import Fire, Order, Watch
from game.model.snapshots import Figure
from game.tactics.forecast import aim_square
from game.tactics.line_of_sight import field_of_fire
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.sprites.tokens import unit_token, vehicle_token
from game.ui.play.cursor import Cursor
from game.ui.play.overlays.offscreen import draw_indicators
from game.ui.play.preview.position import draw_danger
from game.ui.play.selection import ClickPreview, Selection
from game.ui.play.tools import tool_for
from game.ui.play.tools.base import DrawContext, figure_centre
from game.ui.play.tools.retreat import RetreatTool

_ARRIVAL_OPACITY = 0.6
_MOST_IN_FULL = 18


class OrderOverlay:
    def __init__(self, desk: Selection) -> None:
        self._selection, self._draft, self._view = desk, desk.draft, desk.view

    @cached_property
    def _enemy_fire(self) -> Region:
        ahead, region = self._draft.forecast(), 0
        for enemy in ahead.enemies:
            region |= field_of_fire(ahead, enemy) if enemy.able and not enemy.off_guard else 0
        return region

    def draw_under(self, pen: Pen, preview: ClickPreview, fields_of_fire: bool) -> None:
        if fields_of_fire:
            pen.fill(self._enemy_fire, theme.BAD, 0.3, 0.12)
        else:
            if tool := self._selection.tool:
                tool.underlay(pen)
            for draw in preview.readout.under:
                draw(pen)
        pen.fill(self._draft.blast_zone, theme.BAD, 0.22)
        pen.outline(self._draft.blast_zone, theme.BAD, 1.5)
        for order, on in self._sketches(pen, preview):
            if order.move:
                tool_for(order.move).sketch(on, order.move)
            if order.retreat:
                RetreatTool.sketch(on, order.retreat)

    def draw_over(self, pen: Pen, preview: ClickPreview, cursor: Cursor) -> None:
        desk = self._selection
        for box in cursor.pointers.values():
            pen.labels.keep_clear(box)
        sketches = list(self._sketches(pen, preview))
        for order, on in sketches:
            _draw_destination(on, order)
        if sum(bool(order.move) or aim_square(self._view, order) is not None for order, _ in sketches) > _MOST_IN_FULL:
            sketches = [(order, on) for order, on in sketches if self._concerns_selected(order)]
        for order, on in sketches:
            if order.action:
                tool_for(order.action).sketch(on, order.action)
        self._draw_dangers(pen, [order for order, _ in sketches])
        draw_indicators(pen, self._view, cursor.pointers, cursor.square)
        self._draw_selection_ring(pen, desk.unit)
        for square in desk.armed.pins if desk.armed else ():
            pen.ring(middle(square), 0.3, theme.GOLD, 3)
        if pointed := cursor.square:
            self._draw_cursor(pen, pointed, bool(preview.readout.refusal))
        for draw in preview.readout.over:
            draw(pen)

    def _sketches(self, pen: Pen, preview: ClickPreview) -> Iterator[tuple[Order, DrawContext]]:
        """The order that a click would give comes last, in gold, and in place of the one that it would replace."""
        view, draft, wished = self._view, self._draft, preview.order
        for order in (*self._declared_orders(), *draft.effective_orders):
            if not (wished and order.unit == wished.unit):
                colour = theme.side_colour(view.units[order.unit].side)
                yield order, DrawContext(pen, view, draft.forecast(), order.unit, colour)
        if wished:
            yield wished, DrawContext(pen, view, draft.after_order(wished), wished.unit, theme.GOLD)

    def _draw_dangers(self, pen: Pen, orders: list[Order]) -> None:
        """A dot on each dangerous step, and a tag on each path's worst. The readout tags the selected unit's."""
        draft, view = self._draft, self._view
        moves = {o.unit: draft.danger(o.unit, o.move) for o in orders if o.move and o.unit in draft.prompt.units}
        for order in orders:
            if order.retreat and order.unit in draft.prompt.units:
                moves[order.unit] = moves.get(order.unit, []) + draft.retreat_danger(order)
        tagged = {step.square for step in moves.get(self._selection.selected, ())}
        for unit, steps in moves.items():
            size = view.size_of(view.units[unit])
            draw_danger(pen, steps, False, size)
            worst = max(steps, key=lambda step: step.chance, default=None)
            if worst and tagged.isdisjoint((worst.square, *neighbours(worst.square))):
                tagged.add(worst.square)
                draw_danger(pen, [worst], True, size)

    def _concerns_selected(self, order: Order) -> bool:
        """Whether to draw it in a large battle, where every line of fire at once would hide the board."""
        selected = self._selection.selected
        involved = order.unit == selected or selected in getattr(order.action, "targets", ())
        return involved or not isinstance(order.action, Fire | Watch | None)

    def _declared_orders(self) -> list[Order]:
        """The declared orders of the known units that are not being ordered now."""
        others = {unit.id for unit in self._view.units.values() if unit.up} - set(self._draft.prompt.units)
        return [order for order in self._draft.entry.declared_orders(self._view) if order.unit in others]

    def _draw_selection_ring(self, pen: Pen, figure: Figure) -> None:
        at, radius = figure_centre(self._view, figure), 0.66 * self._view.size_of(figure)
        pen.ring(at, radius + 1.5 * pen.scale / pen.size, theme.INK, 5)
        pen.ring(at, radius, theme.TEXT, 2)

    def _draw_cursor(self, pen: Pen, square: Square, refused: bool) -> None:
        pen.outline([square], theme.BAD if refused else theme.TEXT, 2)
        if refused and not self._draft.figure_at(square):
            x, y = middle(square)
            for way in (-0.18, 0.18):
                pen.line([(x - 0.18, y - way), (x + 0.18, y + way)], theme.BAD, 2)


def _draw_destination(on: DrawContext, order: Order) -> None:
    """Draws a translucent token where the figure will end its move."""
    pen, unit, moved = on.pen, on.now.units[order.unit], on.then.units[order.unit]
    vehicle, degrees = on.then.vehicle_of(moved), moved.position.facing * 45
    if vehicle and order.move:
        degrees = vehicle.position.facing * 45
        pen.stamp(vehicle_token(vehicle, on.now.catalogue, degrees, pen.size), on.end(), _ARRIVAL_OPACITY)
    elif not vehicle and moved.position != unit.position:
        pen.keep_clear(on.end())
        opacity = 1 if moved.square == unit.square else _ARRIVAL_OPACITY
        pen.stamp(unit_token(moved, on.now.catalogue, degrees, pen.size), on.end(), opacity)
