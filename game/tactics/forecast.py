"""Forecast: the battle's state after known orders have been carried out as declared."""

from collections.abc import Iterable, Sequence

from game.grid.geometry import Direction, Square, bearing
from game.model.copying import replace
from game.model.orders import Cover, Demolish, Drive, Fire, Launch, Order, Plant, Strike, Throw
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.movement.driving import after_drive, clear_run, coasting
from game.tactics.movement.walking import after_move
from game.tactics.status import species_of


def aim_square(field: BattleState, order: Order) -> Square | None:
    """The square that an order's action points at."""
    match order.action:
        case Fire(targets=(id, *_)) | Strike(target=id) | Tackle(id) if target := field.figure(id):
            return target.square
        case Cover(square) | Demolish(square) | Throw(_, square) | Launch(_, square) | Plant(_, square):
            return square
        case Jump(square) | Dive(square) | Shove(square) | Snatch(square):
            return square
    return None


def facing_for(field: BattleState, start: Square, order: Order) -> Direction | None:
    """The order's own facing, or else towards what it aims at."""
    aim = aim_square(field, order)
    return order.facing if order.facing is not None or aim in (None, start) or aim is None else bearing(start, aim)


def apply_movement(field: BattleState, order: Order) -> None:
    """Move and turn the order's unit, or its vehicle and crew, on a field that the caller owns."""
    unit = field.units[order.unit]
    if isinstance(order.move, Drive):
        _drive(field, unit, order.move, order.facing)
        return
    if order.move:
        unit = after_move(field, unit, order.move)
    if order.retreat:
        # The two parts are one walk, not the two moves that would make a run.
        unit = replace(unit, tempo=replace(unit.tempo, effort="slow"), conduct=replace(unit.conduct, origin=None))
    facing = facing_for(field, unit.square, order)
    if facing is not None and facing != unit.position.facing:
        unit = replace(unit, position=replace(unit.position, facing=facing))
    field.units[unit.id] = unit


def _drive(field: BattleState, driver: Unit, drive: Drive, facing: Direction | None) -> None:
    """A vehicle is taken to stop at the first obstacle."""
    if vehicle := field.vehicle_of(driver):
        run = clear_run(field, vehicle, drive.path)
        moved = after_drive(field, vehicle, Drive(run), facing)
        if run != drive.path:
            moved = replace(moved, motion=replace(moved.motion, speed=0))
        field.vehicles[vehicle.id] = moved
        for unit in field.crew(vehicle.id):
            field.units[unit.id] = replace(unit, position=moved.position)


def with_coasting(field: BattleState, order: Order) -> Order:
    """A driver who gives no route lets a moving vehicle run straight on."""
    unit = field.units[order.unit]
    vehicle = field.vehicle_of(unit)
    if order.move is None and vehicle and vehicle.motion.speed and unit.at_wheel:
        return replace(order, move=coasting(field, vehicle))
    return order


def melee_target(field: BattleState, order: Order) -> int | None:
    """The neighbour with whom an order to strike puts its unit in melee."""
    unit = field.units[order.unit]
    foe = field.units.get(order.action.target) if isinstance(order.action, Strike) else None
    engaged = foe and unit.on_foot and foe.on_foot and field.terrain.in_reach(unit.square, foe.square)
    return foe.id if foe and engaged else None


def pinned_by(field: BattleState, unit: Unit, declared: Sequence[Order]) -> Unit | None:
    """The enemy next to this unit who has declared melee on it."""
    if unit.aboard or species_of(field, unit).spring:
        return None
    for order in declared:
        if isinstance(order.action, Strike) and order.action.target == unit.id:
            enemy = field.units.get(order.unit)
            if enemy and enemy.able and field.terrain.in_reach(enemy.square, unit.square):
                return enemy
    return None


def after_declared(view: View, answers: Sequence[Order]) -> View:
    """A copy of the view after the declared moves that it knows of, but for those that `answers` will pin."""
    ahead = view.copy()
    if view.phase == "orders" and rulebook_of(view).declares_orders:
        declared = [known.order for known in view.declared.values() if known.order.unit in view.units]
        strikes = [order for order in (*declared, *answers) if isinstance(order.action, Strike)]
        for order in strikes:
            striker, foe = ahead.units[order.unit], melee_target(view, order)
            if foe is not None:
                ahead.units[order.unit] = replace(striker, tempo=replace(striker.tempo, foe=foe))
        for order in declared:
            pinned = strikes and pinned_by(view, view.units[order.unit], strikes)
            apply_movement(ahead, replace(order, move=None) if pinned else order)
    return ahead


def forecast(view: View, orders: Iterable[Order] = ()) -> View:
    """A copy of the view after the declared moves that it knows of, and then after these orders.

    Where sides declare, attacks come after all movement, so this is the field on which to preview them.
    """
    orders = tuple(orders)
    ahead = after_declared(view, orders)
    for order in orders:
        apply_movement(ahead, order)
    return ahead
