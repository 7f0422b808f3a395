"""Optional labels on the board: each unit's name, and the icon of its order."""

from collections.abc import Iterable, Sequence

from game.language import proper
from game.model.orders import Move, Order
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.tactics.dying import turns_to_live
from game.ui import theme
from game.ui.board.animation_state import Pose
from game.ui.board.art import side_paints, sprite
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.words.log.casualties import clock_text

_MIN_SQUARE = 18
_NAME_SIZE, _NAME_WIDTH = 11, 84
_ICONS = {
    "fire": "fire", "demolish": "fire", "launch": "fire", "watch": "watch", "cover": "watch", "throw": "throw",
    "plant": "throw", "strike": "strike", "aid": "aid", "reload": "reload",
}  # fmt: skip


def order_icon(order: Order) -> str:
    """The drawing in orders.svg for an order's action, or else for its move. Empty if it has neither."""
    if order.action:
        return _ICONS.get(order.action.kind, "other")
    if isinstance(order.move, Move):
        return "prone" if order.move.prone else "move" if order.move.gait == "walk" else "run"
    return "" if order.move is None else "drive" if order.move.kind == "drive" else "run"


def draw_order_icons(pen: Pen, view: View, shown: Sequence[tuple[Figure, Pose]], drafted: Iterable[Order]) -> None:
    """For the orders that the side knows of, and those that it is giving. A vehicle shows its driver's."""
    if pen.size < _MIN_SQUARE:
        return
    orders = {id: declared.order for id, declared in view.declared.items()} | {order.unit: order for order in drafted}
    for figure, pose in shown:
        crew = [figure] if isinstance(figure, Unit) else [unit for unit in view.crew(figure.id) if unit.at_wheel]
        for unit in crew:
            if unit.up and unit.id in orders and (icon := order_icon(orders[unit.id])):
                reach = 0.38 * view.size_of(figure)
                picture = sprite(f"orders/{icon}", round(pen.size * 0.46), side_paints(unit.side))
                pen.stamp(picture, (pose.at[0] + reach, pose.at[1] + reach * 0.6 - pose.lift))


def draw_clocks(pen: Pen, view: View) -> None:
    """How long each of the fallen has to live."""
    for unit in () if view.outcome else view.units.values():
        if turns := turns_to_live(unit):
            pen.keep_clear(middle(unit.square))
            pen.ring(middle(unit.square), 0.5, theme.BAD, 2)
            pen.label(clock_text(view, unit, turns), middle(unit.square), theme.BAD, rank=Rank.THREAT)


def draw_names(pen: Pen, shown: Sequence[tuple[Figure, Pose]]) -> None:
    for figure, pose in shown if pen.size >= _MIN_SQUARE else ():
        if isinstance(figure, Unit):
            draw_name(pen, figure, pose.at)


def short_name(name: str) -> str:
    return theme.fit(name, _NAME_SIZE, _NAME_WIDTH, True)


def draw_name(pen: Pen, unit: Unit, at: theme.Point) -> None:
    colour = theme.mix(theme.side_colour(unit.side), theme.TEXT, 0.6)
    pen.label(short_name(proper(unit.sheet.name)), at, colour, _NAME_SIZE, rank=Rank.NAME, style="plate")
