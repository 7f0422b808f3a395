"""An overlay of declared orders, so that a spectator can tell what is about to happen."""

from itertools import pairwise

from game.grid.geometry import Square, bearing, footprint
from game.model import orders
from game.model.components import Position
from game.model.snapshots import Unit
from game.model.view import View
from game.ui import theme
from game.ui.board.animation.events import place_of
from game.ui.board.camera import middle
from game.ui.board.pen import Pen


def draw_declared_orders(pen: Pen, view: View, selected: int | None) -> None:
    """Moves show until they are made. Targets show while orders are given, and for the selected unit."""
    for unit in view.units.values():
        declared = view.declared.get(unit.id)
        area = unit.readiness.area if unit.readiness else None
        if unit.up and declared and view.initiative and view.phase in ("orders", "movement"):
            _draw_order(pen, view, unit, declared.order, view.phase == "orders" or unit.id == selected)
            area = declared.order.action.centre if isinstance(declared.order.action, orders.Cover) else area
        if unit.up and area:
            squares = footprint((area[0] - 1, area[1] - 1), 3)
            pen.fill(squares, theme.side_colour(unit.side), 0.14)
            pen.outline(squares, theme.side_colour(unit.side), 1.5)


def rest_of_path(path: tuple[Square, ...], position: Position) -> tuple[Square, ...]:
    """What a mover has yet to walk. Where a path crosses itself, the way that it faces tells which visit this is."""
    for steps, (before, square) in enumerate(pairwise(path), 2):
        if square == position.square and bearing(before, square) == position.facing:
            return path[steps:]
    return path[1:] if path[0] == position.square else path


def _draw_order(pen: Pen, view: View, unit: Unit, order: orders.Order, with_targets: bool) -> None:
    colour, size = theme.side_colour(unit.side), view.size_of(unit)
    end = middle(unit.square, size)
    path = () if order.move is None else (order.move.square,) if order.move.kind == "spring" else order.move.path
    if path and not unit.tempo.gone:
        rest = rest_of_path(path, unit.position) if view.phase == "movement" else path
        points = [end, *(middle(square, size) for square in rest)]
        pen.arrow(points, colour, 2)
        end = points[-1]
    if order.retreat and order.retreat.path:
        pen.arrow([end, *map(middle, order.retreat.path)], colour, 2, dashed=True)
    if not with_targets:
        return
    match order.action:
        case orders.Fire(targets):
            for target in filter(None, (place_of(view, id) for id in dict.fromkeys(targets))):
                pen.arrow([end, target], colour, 1, dashed=True, short=0.55)
        case orders.Throw(square=square) | orders.Launch(square=square):
            pen.arc(end, middle(square), theme.GOLD, 1)
