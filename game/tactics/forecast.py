"""Forecast: the battle's state after known orders have been carried out as declared."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from typing import cast

from game.grid.geometry import Direction, Square, bearing
from game.grid.tiles import STANDABLE, Tile
from game.model.action import role_of
from game.model.copying import replace
from game.model.orders import Drive, Feat, IllegalOrder, Move, Order, Spring, Strike
from game.model.pinning import Suppress
from game.model.snapshots import Unit, Vehicle
from game.model.state import BattleState
from game.model.stunts import Dive, Jump, Tackle
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.action_rules import checks, foresees
from game.tactics.combat.pinning import foresee_release
from game.tactics.movement.driving import after_drive, clear_run, coasting
from game.tactics.movement.walking import after_move, move_path, obstacles
from game.tactics.status import species_of


def aim_square(field: BattleState, order: Order) -> Square | None:
    """The square that an order's action points at."""
    aim: int | tuple[int, ...] | None = getattr(order.action, order.action.aims_at, None) if order.action else None
    if order.action is None or aim is None:
        return None
    if (role := role_of(order.action, order.action.aims_at)) and role.holds == "square":
        return cast(Square, aim)
    id = aim if isinstance(aim, int) else next(iter(aim), None)
    target = None if id is None else field.figure(id) or field.markers.get(id)
    return target.square if target else None


def facing_for(field: BattleState, start: Square, order: Order) -> Direction | None:
    """The order's own facing, or else towards what it aims at."""
    aim = aim_square(field, order)
    return order.facing if order.facing is not None or aim in (None, start) or aim is None else bearing(start, aim)


def apply_movement(field: BattleState, order: Order) -> None:
    """Move and turn the order's unit, or its vehicle and crew, on a field that the caller owns."""
    unit = field.units[order.unit]
    if isinstance(order.move, Drive):
        if vehicle := field.vehicle_of(unit):
            apply_drive(field, vehicle, order.move, order.facing)
        return
    end = (unit.square, *move_path(order.move))[-1] if order.move else unit.square
    facing = facing_for(field, end, order)
    if order.move:
        unit = after_move(field, unit, order.move, facing)
    if order.retreat:
        # The two parts are one walk, not the two moves that would make a run.
        unit = replace(unit, tempo=replace(unit.tempo, effort="slow"), conduct=replace(unit.conduct, origin=None))
    if facing is not None and facing != unit.position.facing:
        unit = replace(unit, position=replace(unit.position, facing=facing))
    if field.map.house and unit.square != field.units[unit.id].square:
        foresee_release(field, unit.id)
    field.units[unit.id] = unit


def apply_drive(field: BattleState, vehicle: Vehicle, drive: Drive, facing: Direction | None = None) -> None:
    """A vehicle is taken to stop at the first obstacle."""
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


def comes_first(order: Order) -> bool:
    """Wrestling and leaps come before all other actions."""
    action = order.action
    if isinstance(action, Tackle | Jump | Dive):
        return True
    return action == Feat("break-free") or (isinstance(action, Strike) and action.style == "wrestle")


def is_pin(order: Order) -> bool:
    """A side pins in its own movement: before those who declared later move, and before any attack."""
    return isinstance(order.action, Suppress)


def is_covering_fire(field: BattleState, order: Order) -> bool:
    """A gunner who stays put pins before its side moves, and any other gunner afterwards."""
    return is_pin(order) and order.move is None and field.units[order.unit].aboard is None


def movement_steps(field: BattleState, orders: Sequence[Order]) -> list[tuple[Order, bool]]:
    """One side's movement in the order of play. Each step is an order, and whether its pin or its move is played."""
    early = [order for order in orders if is_covering_fire(field, order)]
    late = [order for order in orders if is_pin(order) and order not in early]
    return [*((o, True) for o in early), *((o, False) for o in orders), *((o, True) for o in late)]


def open_doors(field: BattleState, path: Iterable[Square]) -> None:
    if doors := [square for square in path if field.terrain[square] is Tile.DOOR]:
        field.terrain = field.terrain.changed(dict.fromkeys(doors, Tile.OPEN_DOOR))


def declared_orders(view: View) -> list[Order]:
    """The known orders that are still to be played, in the order of movement."""
    if view.phase != "orders" or not rulebook_of(view).declares_orders:
        return []
    known = (declared.order for declared in view.declared.values() if declared.order.unit in view.units)
    return sorted(known, key=lambda order: view.units[order.unit].tempo.initiative)


def before_movement(view: View, answers: Sequence[Order]) -> tuple[View, list[Order]]:
    """A copy of the view as movement begins, and the declared orders without the moves that are pinned."""
    ahead, played = view.copy(), []
    if view.phase != "orders" or not rulebook_of(view).declares_orders:
        return ahead, []
    declared = declared_orders(view)
    strikes = [order for order in (*declared, *answers) if isinstance(order.action, Strike)]
    for order in strikes:
        striker, foe = ahead.units[order.unit], melee_target(view, order)
        if foe is not None:
            ahead.units[order.unit] = replace(striker, tempo=replace(striker.tempo, foe=foe))
    for order in declared:
        walks = isinstance(order.move, Move) and order.move.path
        if strikes and walks and pinned_by(view, view.units[order.unit], strikes):
            order = replace(order, move=None)
        if order.move is None:
            apply_movement(ahead, order)
        played.append(order)
    return ahead, played


def follow_order(field: BattleState, order: Order) -> None:
    """Make a declared move as play will. A mover stops where its way is blocked, and has not yet turned to attack."""
    order, unit = with_coasting(field, order), field.units[order.unit]
    if order.move is None:
        return
    if isinstance(move := order.move, Move) and move.path:
        steps = open_steps(field, unit, move.path)
        count = next((count for count in range(len(steps), 0, -1) if _can_stop(field, unit, steps[count - 1])), 0)
        if count < len(move.path):
            squares = (unit.square, *steps)
            facing = bearing(*squares[-2:]) if steps else None
            order = Order(unit.id, Move(steps[:count], move.gait), facing)
    elif isinstance(move, Spring) and not _can_stop(field, unit, move.square):
        return
    apply_movement(field, replace(order, action=None))


def open_steps(field: BattleState, unit: Unit, path: tuple[Square, ...]) -> tuple[Square, ...]:
    """A path as far as the first enemy or vehicle on it."""
    blocked = obstacles(field, unit, set(path))
    return tuple(takewhile(lambda square: not field.terrain.has(blocked, square), path))


def _can_stop(field: BattleState, unit: Unit, square: Square) -> bool:
    return field.terrain[square] in STANDABLE and ((there := field.occupant(square)) is None or there.id == unit.id)


def after_declared(view: View, answers: Sequence[Order]) -> View:
    """A copy of the view as the side is about to move: after the known moves and pins, and its own covering fire.

    `answers` are the side's orders. A blow among them may stop a declared move.
    """
    ahead, declared = before_movement(view, answers)
    for order, pins in declared_steps(view, declared):
        (foresee_pin if pins else follow_order)(ahead, order)
    for order in answers if rulebook_of(view).declares_orders else ():
        if is_covering_fire(view, order):
            with suppress(IllegalOrder):  # They may not have been checked yet.
                checks[Suppress](ahead, ahead.units[order.unit], order.action)
                foresee_pin(ahead, order)
    return ahead


def declared_steps(view: View, declared: Sequence[Order]) -> list[tuple[Order, bool]]:
    """The `movement_steps` of each side in turn."""
    sides = groupby(declared, lambda order: view.units[order.unit].tempo.initiative)
    return [step for _, orders in sides for step in movement_steps(view, list(orders))]


def foresee_pin(field: BattleState, order: Order) -> None:
    foresee_release(field, order.unit)
    with suppress(IllegalOrder):  # Its weapon may be one that this side has not seen.
        foresees[Suppress](field, field.units[order.unit], order.action)


def forecast(view: View, orders: Iterable[Order] = ()) -> View:
    """A copy of the view after the declared moves that it knows of, and then after these orders.

    Where sides declare, attacks come after all movement, so this is the field on which to preview them.
    """
    orders = tuple(orders)
    ahead = after_declared(view, orders)
    for order in orders:
        apply_movement(ahead, order)
    return ahead
