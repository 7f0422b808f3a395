"""Draws what is known of each enemy's move. Each of the four cases has a shape of its own, and words."""

from collections.abc import Container
from typing import Literal

from pygame import Vector2

from game.language import tr
from game.model.orders import Drive, Move, Watch
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.forecast import declared_orders
from game.tactics.preview.cases import unseen_move
from game.ui import theme
from game.ui.board.art import side_paints, sprite
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.play.orders.entry import is_passenger
from game.ui.play.tools.base import figure_centre

Intent = Literal["moves", "stays", "goes-on-unseen", "not-seen"]


def enemy_intents(view: View, ahead: View) -> dict[int, Intent]:
    """Empty where units take turns. `ahead` is the forecast. A passenger goes where its driver does."""
    declared, found = {order.unit for order in declared_orders(view)}, dict[int, Intent]()
    for enemy in view.enemies:
        if is_passenger(enemy) or not enemy.able:
            continue
        if unseen := unseen_move(view, enemy.id):
            found[enemy.id] = "not-seen" if unseen == "undeclared" else "goes-on-unseen"
        elif enemy.id in declared:
            found[enemy.id] = "stays" if ahead.units[enemy.id].square == enemy.square else "moves"
    return found


def draw_intents(pen: Pen, view: View, intents: dict[int, Intent], focus: Container[int]) -> None:
    """Of the orders not seen, which may be all, only the first on screen and those in focus are put in words."""
    shown = (id for id in intents if pen.camera.square_at(pen.camera.centre_of(view.units[id].square)))
    first = next((id for id in shown if intents[id] == "not-seen"), None)
    for id, intent in intents.items():
        _draw_intent(pen, view, view.units[id], intent, worded=intent != "not-seen" or id == first or id in focus)


def _draw_intent(pen: Pen, view: View, enemy: Unit, intent: Intent, worded: bool) -> None:
    """A move that is seen whole needs no more than its path and its ghost."""
    if intent == "moves":
        return
    at, size = figure_centre(view, enemy), view.size_of(enemy)
    colour, icon = theme.mix(theme.side_colour(enemy.side), theme.TEXT, 0.45), f"orders/{intent}"
    badge = sprite(icon, max(round(16 * pen.scale), pen.size * 3 // 8), side_paints(enemy.side))
    pen.labels.keep_clear(pen.stamp(badge, (at[0] + 0.46 * size, at[1] + 0.2 * size)))
    if intent == "goes-on-unseen":
        at, words = _draw_way_out(pen, view, enemy), tr("goes on unseen")
    elif intent == "stays":
        words = tr("stays, watching") if isinstance(view.declared[enemy.id].order.action, Watch) else tr("stays")
    else:
        words = tr("order not seen")
    if worded:
        pen.label(words, at, colour, 11, rank=Rank.INTENT)


def _draw_way_out(pen: Pen, view: View, enemy: Unit) -> theme.Point:
    """Chevrons that fade, in place of a ghost. Returns where the path is lost."""
    move, size = view.declared[enemy.id].order.move, view.size_of(enemy)
    points = [
        figure_centre(view, enemy),
        *(middle(step, size) for step in (move.path if isinstance(move, Move | Drive) else ())),
    ]
    end = points[-1]
    if len(points) > 1:
        way = (Vector2(end) - points[-2]).normalize()
        x, y = Vector2(end) + way * 0.3
        degrees = round(Vector2(1, 0).angle_to(way))
        pen.stamp(sprite("orders/unseen-way", pen.size, side_paints(enemy.side), degrees, 1.5), (x, y))
        pen.keep_clear((x, y))
        end = x, y
    return end
