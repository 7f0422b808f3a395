"""Draws what is known of each enemy's move. Each of the four cases has a shape of its own, and words."""

from typing import Literal

from pygame import Vector2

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
from game.words import tr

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


def draw_intent(pen: Pen, view: View, enemy: Unit, intent: Intent) -> None:
    """A move that is seen whole needs no more than its path and its ghost."""
    at, size, paints = figure_centre(view, enemy), view.size_of(enemy), side_paints(enemy.side)
    colour = theme.mix(theme.side_colour(enemy.side), theme.TEXT, 0.45)
    if intent == "stays":
        watches = isinstance(view.declared[enemy.id].order.action, Watch)
        pen.stamp(sprite("orders/stays", pen.size * size, paints, span=1.3), at)
        pen.label(tr("stays, watching") if watches else tr("stays"), at, colour, 11, rank=Rank.INTENT, style="plain")
    elif intent == "not-seen":
        corner = at[0] + 0.42 * size, at[1] + 0.12 * size
        pen.labels.keep_clear(pen.stamp(sprite("orders/not-seen", round(pen.size * 0.52), paints), corner))
        pen.label(tr("order not seen"), at, colour, 11, rank=Rank.INTENT, icon="orders/not-seen", merges=True)
    elif intent == "goes-on-unseen":
        _draw_way_out(pen, view, enemy, colour)


def _draw_way_out(pen: Pen, view: View, enemy: Unit, colour: theme.Colour) -> None:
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
    pen.label(tr("goes on unseen"), end, colour, 11, rank=Rank.WARNING)
