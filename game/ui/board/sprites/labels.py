"""Optional labels on the board: each unit's name, and the icon of its order."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pygame import Rect, Surface

from game.model.orders import Move, Order
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.ui import theme
from game.ui.board.animation_state import Pose
from game.ui.board.art import side_paints, sprite
from game.ui.board.pen import Pen

_MIN_SQUARE = 18
_NAME_SIZE, _NAME_WIDTH = 10, 64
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


@lru_cache(maxsize=256)
def _name_tag(name: str, side: int, scale: float) -> Surface:
    size, colour = int(_NAME_SIZE * scale), theme.mix(theme.side_colour(side), theme.TEXT, 0.6)
    words = theme.render_text(theme.fit(name, size, round(_NAME_WIDTH * scale), True), size, colour, True)
    tag = Surface((words.width + size // 2, round(size * 1.25)))
    tag.fill(theme.INK)
    tag.blit(words, words.get_rect(center=tag.get_rect().center))
    return tag


def draw_names(pen: Pen, shown: Sequence[tuple[Figure, Pose]]) -> None:
    """Below each unit, or else to a side or above: wherever the name covers no figure and no other name."""
    if pen.size < _MIN_SQUARE:
        return
    bodies = [Rect(0, 0, pen.size, pen.size).move_to(center=pen.pixel(pose.at)) for _, pose in shown]
    taken = [body.scale_by(0.8) for body in bodies]
    for (figure, _), body in zip(shown, bodies, strict=True):
        if isinstance(figure, Unit):
            tag = _name_tag(figure.sheet.name, figure.side, pen.scale)
            below = tag.get_rect(midtop=(body.centerx, body.bottom + pen.size // 10))
            beside = tag.get_rect(midleft=body.midright).move(2, 0), tag.get_rect(midright=body.midleft).move(-2, 0)
            places = below, *beside, tag.get_rect(midbottom=body.midtop)
            if free := next((place for place in places if place.collidelist(taken) < 0), None):
                taken.append(free)
                pen.surface.blit(tag, free)
