"""Order validation: whether an answer to a prompt is legal, judged from the side's own view alone."""

from collections.abc import Sequence
from typing import get_args

from game.grid.geometry import Direction, metres_between
from game.grid.tiles import CLEAR
from game.model.copying import replace
from game.model.orders import (
    Action,
    Board,
    Cover,
    Drive,
    Fire,
    Gait,
    IllegalOrder,
    Move,
    Order,
    Prompt,
    Reload,
    Spring,
    Strike,
    Withdraw,
    require,
)
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.stunts import Dive, Jump, Tackle, TimedBlow
from game.model.talents import UseTalent, WindingUp
from game.model.view import View
from game.rules.registry import rulebook_of
from game.rules.rulebook import ActionCost
from game.tactics.action_rules import checks
from game.tactics.combat.long_actions import turns_needed
from game.tactics.environment import spring_range
from game.tactics.forecast import after_declared, apply_movement, pinned_by, with_coasting
from game.tactics.legality.actions import action_refusal
from game.tactics.legality.deployment import check_placements
from game.tactics.line_of_sight import line_to_square
from game.tactics.movement.driving import check_drive
from game.tactics.movement.jolts import too_rough
from game.tactics.movement.retreat import metres_left
from game.tactics.movement.walking import check_move, move_path, obstacles, path_metres
from game.tactics.status import swimming
from game.tactics.withdrawal import burden_of

_GAITS = get_args(Gait)


def check_orders(view: View, prompt: Prompt, orders: Sequence[Order], declared: View | None = None) -> None:
    """Raises IllegalOrder, which names the unit and the reason, unless all of the orders are legal.

    `declared` is `after_declared` for these orders, from a caller that keeps it.
    """
    _check_shape(view, prompt, orders)
    if any(order.concede for order in orders):
        require(not prompt.deploying, "concede-too-early")
        require(list(orders) == [Order(orders[0].unit, concede=True)], "concede-alone")
        return
    if prompt.deploying:
        check_placements(view, prompt, orders)
        return
    ahead = declared.copy() if declared else after_declared(view, orders)
    order = None
    try:
        for order in orders:
            _check_effort(view, prompt, order)
            _check_movement(view, ahead, order)
            apply_movement(ahead, with_coasting(ahead, order) if rulebook_of(view).declares_orders else order)
        for order in orders:
            if order.action:
                _check_declared_action(view, ahead, order.unit, order.action)
        for order in orders:
            if order.retreat:
                _check_retreat(view, ahead, order, order.retreat)
    except IllegalOrder as refused:
        unit = order.unit if order else None
        raise IllegalOrder(refused.refusal, unit, view.name_of(unit)) from None


def refusal(view: View, prompt: Prompt, orders: Sequence[Order]) -> str | None:
    """Why these orders would be refused; None if they are legal."""
    try:
        check_orders(view, prompt, orders)
    except IllegalOrder as refused:
        return str(refused)
    return None


def _check_shape(view: View, prompt: Prompt, orders: Sequence[Order]) -> None:
    ordered = set()
    for order in orders:
        if not isinstance(order, Order):
            raise IllegalOrder(Refusal.of("not-an-order", order=repr(order)))
        well_formed = (
            (order.move is None or isinstance(order.move, Move | Spring | Drive))
            and (order.facing is None or isinstance(order.facing, Direction))
            and (order.action is None or type(order.action) in checks)
            and (order.retreat is None or isinstance(order.retreat, Move))
            and (not isinstance(order.move, Move) or order.move.gait in _GAITS)
        )
        if not well_formed:
            raise IllegalOrder(Refusal.of("malformed-order", order=repr(order)))
        if order.unit not in prompt.units:
            require(order.unit in view.units and view.units[order.unit].side == prompt.side, "not-own-unit")
            raise IllegalOrder(Refusal.of("not-its-go", name=view.name_of(order.unit)))
        if order.unit in ordered:
            raise IllegalOrder(Refusal.of("two-orders", name=view.name_of(order.unit)), order.unit)
        ordered.add(order.unit)


def action_cost(field: BattleState, order: Order) -> ActionCost:
    move, action = order.move, order.action
    effort = ActionCost()
    if isinstance(move, Move) and order.unit in field.units and swimming(field, field.units[order.unit]):
        # One stroke takes the whole turn, as a sprint does.
        effort = ActionCost("sprint")
    elif isinstance(move, Move):
        effort = ActionCost(move.gait if move.path else "stance")
    elif move:
        effort = ActionCost("drive" if isinstance(move, Drive) else "walk")
    if action is None:
        return ActionCost(action="micro") if order.facing is not None and not move else effort
    return ActionCost(effort.gait, "whole" if takes_whole_turn(field, action) else action.cost())


def takes_whole_turn(field: BattleState, action: Action) -> bool:
    return action.cost() == "whole" or turns_needed(field, action) > 1


def _check_effort(view: View, prompt: Prompt, order: Order) -> None:
    effort, unit = action_cost(view, order), view.units[order.unit]
    # A free act leaves the allowance fresh, but rules out whatever takes the whole turn.
    untouched = prompt.allowance == rulebook_of(view).allowance(unit.sheet)
    if order.move and swimming(view, unit):
        require(isinstance(order.move, Move) and not order.action, "swimmer")
        require(untouched, "swim-whole-turn")
    if effort.gait == "sprint":
        after_free_act = prompt.allowance.fresh and not untouched
        require(not (effort.action or after_free_act), "sprint-alone")
    if effort.action == "whole" or isinstance(order.action, Cover):
        require(not order.move, "whole-turn-still")
    if effort.action == "whole":
        require(untouched and unit.conduct.origin is None, "whole-turn")
    if effort.gait == "drive":
        require(prompt.allowance.fresh, "drive-first")
    if effort.gait in ("run", "dodge", "sprint") or (effort.gait == "walk" and unit.conduct.origin):
        reloading = unit.conduct.reloaded or isinstance(order.action, Reload)
        require(not reloading, "reload-running")
    rulebook_of(view).spend(prompt.allowance, effort)


def _check_movement(view: View, ahead: View, order: Order) -> None:
    unit, move = view.units[order.unit], order.move
    if move is None:
        return
    require(unit.held is None, "held")
    require(unit.get(WindingUp) is None, "winding-up")
    vehicle = view.vehicle_of(unit)
    if isinstance(move, Drive):
        if vehicle is None or not unit.at_wheel:
            raise IllegalOrder(Refusal("not-driving"))
        require(not vehicle.motion.moved, "driven-already")
        check_drive(view, vehicle, move)
        return
    require(vehicle is None, "leave-first")
    if isinstance(move, Move):
        check_move(view, unit, move)
    else:
        _check_spring(view, unit, move)
    if not (path := move_path(move)):
        return
    _check_not_pinned(view, unit)
    require(not ahead.terrain.region(path) & obstacles(ahead, unit, set(path)), "path-obstructed")
    there = ahead.occupant(path[-1])
    if there and there.id != unit.id:
        raise IllegalOrder(Refusal.of("square-claimed", name=view.name_of(there.id)))


def _check_not_pinned(view: View, unit: Unit) -> None:
    if enemy := pinned_by(view, unit, [declared.order for declared in view.declared.values()]):
        raise IllegalOrder(Refusal.of("pinned", name=enemy.sheet.name))


def _check_retreat(view: View, ahead: View, order: Order, retreat: Move) -> None:
    """Also makes the move on `ahead`, so that no two units duck to one square."""
    require(rulebook_of(view).declares_orders, "no-retreat-rule")
    still = action_cost(view, order).action == "whole" or isinstance(order.action, Cover)
    require(not still, "whole-turn-still")
    require(not isinstance(order.action, Board | Strike), "retreat-after-melee")
    require(not isinstance(order.action, Jump | Dive | Tackle | TimedBlow), "retreat-after-stunt")
    require(not isinstance(order.action, UseTalent), "retreat-after-talent")
    require(retreat.gait == "walk", "retreat-only-walk")
    left, unit = metres_left(view, view.units[order.unit], order), ahead.units[order.unit]
    _check_movement(ahead, ahead, Order(unit.id, retreat))
    metres = path_metres(view, unit.square, retreat.path)
    require(metres <= left, "retreat-too-far", metres=metres, left=left)
    apply_movement(ahead, Order(unit.id, retreat))


def _check_spring(view: View, unit: Unit, spring: Spring) -> None:
    reach = spring_range(view, unit)
    require(reach, "cannot-spring")
    require(burden_of(unit) is None, "spring-burdened")
    require(not unit.position.prone and unit.conduct.origin is None, "spring-from-still")
    require(0 < metres_between(unit.square, spring.square) <= reach, "spring-too-far", reach=reach)
    require(view.terrain[spring.square] in CLEAR, "cannot-land")
    require(
        line_to_square(view, unit, spring.square) and view.terrain.clear_line(unit.square, spring.square),
        "spring-no-line",
    )


def _check_declared_action(view: View, ahead: View, id: int, action: Action) -> None:
    unit = ahead.units[id]
    if isinstance(action, Board | Withdraw):
        _check_not_pinned(view, view.units[id])
    if not rulebook_of(view).declares_orders and too_rough(ahead, unit, action):
        raise IllegalOrder(Refusal("rough-ride"))
    problem = action_refusal(ahead, unit, action)
    if problem and not (isinstance(action, Fire) and _passes_in_sight(view, ahead, unit, action)):
        raise IllegalOrder(problem)


def _passes_in_sight(view: View, ahead: View, unit: Unit, action: Fire) -> bool:
    """Whether a named target that will end out of the line of fire can be shot somewhere on its known way."""
    declared = view.declared.get(action.targets[0]) if action.targets else None
    if declared is None or not isinstance(declared.order.move, Move):
        return False
    midway, target = ahead.copy(), ahead.units[declared.order.unit]
    for square in declared.order.move.path:
        midway.units[target.id] = replace(target, position=replace(target.position, square=square))
        if action_refusal(midway, unit, action) is None:
            return True
    return False


def in_movement_order(view: View, orders: Sequence[Order]) -> list[Order]:
    """The same orders, rearranged only so that nobody moves to where a friend still stands."""
    waiting, arranged = list(orders), []
    while waiting:
        ready = next((order for order in waiting if not _waits_for_another(view, order, waiting)), waiting[0])
        waiting.remove(ready)
        arranged.append(ready)
    return arranged


def _waits_for_another(view: View, order: Order, waiting: list[Order]) -> bool:
    path = move_path(order.move) if isinstance(order.move, Move | Spring) else ()
    for other in waiting:
        if path and other is not order and other.move:
            unit = view.units[other.unit]
            vehicle = view.vehicle_of(unit)
            if path[-1] == unit.square or (vehicle and not set(path).isdisjoint(vehicle.squares)):
                return True
    return False
