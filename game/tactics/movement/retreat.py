"""Ducking back: the part of a walk that an order keeps for after its action."""

from collections.abc import Iterable

from game.grid.geometry import Region, Square
from game.grid.tiles import CLEAR
from game.model.orders import IllegalOrder, Move, Order
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.line_of_sight import field_of_view
from game.tactics.movement.walking import gait_metres, hazards, movement_range, path_metres, plan_move


def metres_left(field: BattleState, unit: Unit, order: Order) -> int:
    """What the order's move leaves of a walk. `unit` is as it stands before that. Raises IllegalOrder."""
    move = order.move or Move(prone=unit.position.prone)
    if unit.aboard or not isinstance(move, Move) or move.gait != "walk":
        raise IllegalOrder(Refusal("retreat-after-run"))
    if move.prone:
        raise IllegalOrder(Refusal("retreat-prone"))
    return gait_metres(field, unit, "walk") - path_metres(field, unit.square, move.path)


def action_square(unit: Unit, order: Order) -> Square:
    """Where the order's retreat begins."""
    return order.move.path[-1] if isinstance(order.move, Move) and order.move.path else unit.square


def plan_retreat(field: BattleState, unit: Unit, end: Square, prone: bool = False) -> Move:
    """`unit` is as it stands when it acts. Raises IllegalOrder."""
    return Move(plan_move(field, unit, end).path, prone=prone)


def retreat_to_hiding(
    field: BattleState, unit: Unit, metres: int, enemies: Iterable[Unit], avoid: Region = 0
) -> Move | None:
    """The shortest walk to where the fewest of these enemies see it; None if no square is better than its own."""
    terrain = field.terrain
    views = [field_of_view(field, enemy) for enemy in enemies]

    def watchers(square: Square) -> int:
        showing = terrain.region((square, *terrain.leans(square)))
        return sum(bool(view & showing) for view in views)

    if not (exposed := watchers(unit.square)):
        return None
    reach = movement_range(field, unit, metres, hazards(field))
    ends = terrain.squares(reach.within(metres) & terrain.where(CLEAR) & ~avoid)
    for count, _, end in sorted((watchers(end), reach.metres(end) or 0, end) for end in ends):
        if count < exposed and not field.occupant(end):
            return Move(reach.path(end) or ())
    return None
