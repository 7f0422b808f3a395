"""Deployment rules: what a side may place before turn 1, and where.

A placement is an `Order` for a unit or a vehicle, whose `Move` has one square: where it is to stand.
"""

from collections.abc import Sequence

from game.grid.geometry import Direction, Region, Square, footprint
from game.grid.tiles import CLEAR
from game.model.components import Position
from game.model.copying import replace
from game.model.orders import IllegalOrder, Move, Order, Prompt
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.model.view import View
from game.tactics.movement.driving import drivable


def placement(id: int, square: Square, facing: Direction | None = None, prone: bool = False) -> Order:
    """The order that deploys a unit, or a vehicle with its crew, on a square: for a vehicle, its top left one."""
    return Order(id, Move((square,), prone=prone), facing)


def placed_position(figure: Figure, order: Order) -> Position:
    now, move = figure.position, order.move
    facing = now.facing if order.facing is None else order.facing
    if not isinstance(move, Move):
        return replace(now, facing=facing)
    return Position(move.path[-1] if move.path else now.square, facing, move.prone)


def deployment_squares(field: BattleState, side: int, figure: Figure) -> Region:
    """Where a figure fits wholly inside its side's area, whoever else stands there."""
    terrain = field.terrain
    ground = terrain.where(drivable(field, figure) if isinstance(figure, Vehicle) else CLEAR)
    return terrain.corners(terrain.region(field.map.sides[side].deploy) & ground, field.size_of(figure))


def after_placements(view: View, orders: Sequence[Order]) -> View:
    """A copy of the view with these placements made."""
    placed = view.copy()
    for order in orders:
        if figure := placed.figure(order.unit):
            position = placed_position(figure, order)
            for each in (figure, *placed.crew(figure.id)):
                placed.place(replace(each, position=position))
    return placed


def check_placements(view: View, prompt: Prompt, orders: Sequence[Order]) -> None:
    """Raises IllegalOrder. They are made all at once, so two units may change places."""
    placed = after_placements(view, orders)
    standing: list[Figure] = [*(unit for unit in placed.units.values() if unit.on_foot), *placed.vehicles.values()]
    occupants: dict[Square, list[int]] = {}
    for each in standing:
        for square in footprint(each.square, placed.size_of(each)):
            occupants.setdefault(square, []).append(each.id)
    for order in orders:
        if (figure := view.figure(order.unit)) and (cause := _refusal(view, prompt.side, figure, order, occupants)):
            raise IllegalOrder(cause, figure.id, view.name_of(figure.id))


def _refusal(view: View, side: int, figure: Figure, order: Order, occupants: dict[Square, list[int]]) -> Refusal | None:
    move = order.move or Move()
    if order.action or not isinstance(move, Move) or len(move.path) > 1:
        return Refusal("only-placement")
    if move.prone and not isinstance(figure, Unit):
        return Refusal("prone-vehicle")
    corner = placed_position(figure, order).square
    squares = footprint(corner, view.size_of(figure))
    if not set(squares).issubset(view.map.sides[side].deploy):
        return Refusal("outside-deployment")
    if not view.terrain.has(deployment_squares(view, side, figure), corner):
        return Refusal("cannot-stand")
    other = next((id for square in squares for id in occupants[square] if id != figure.id), None)
    return None if other is None else Refusal.of("unit-in-way", name=view.name_of(other))
