"""What is certain to happen between the end of movement and one unit's action."""

from collections.abc import Sequence

from game.grid.tiles import Tile
from game.model.components import Aboard, Position
from game.model.copying import replace
from game.model.orders import Board, Leave, Move, Order, Strike, UseDoor
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.action_rules import foresees
from game.tactics.forecast import (
    apply_drive,
    comes_first,
    declared_orders,
    facing_for,
    follow_order,
    melee_target,
    open_doors,
)
from game.tactics.movement.driving import coasting, driver_of
from game.tactics.status import holding


def earlier_orders(view: View, orders: Sequence[Order], order: Order) -> list[Order]:
    """The known orders whose actions come before this one's. `orders` are the side's own, this one among them."""
    if not rulebook_of(view).declares_orders:
        return []
    ranked = sorted([*orders, *reversed(declared_orders(view))], key=lambda each: not comes_first(each))
    return ranked[: ranked.index(order)]


def at_action(view: View, moved: View, orders: Sequence[Order], order: Order) -> View:
    """A copy of `moved`, the forecast after all known moves, as it is when this order's action begins."""
    field = moved.copy()
    for each in (*declared_orders(view), *orders):
        if isinstance(each.move, Move):
            open_doors(field, each.move.path)
        if (each.action or each.move) and (held := holding(view, view.units[each.unit])):
            field.units[held.id] = replace(field.units[held.id], held=None)
    if rulebook_of(view).declares_orders:
        for vehicle in sorted(view.vehicles.values(), key=lambda vehicle: vehicle.id):
            driver = driver_of(view, vehicle)
            if vehicle.motion.speed and not vehicle.wrecked and not (driver and driver.able):
                apply_drive(field, vehicle, coasting(field, vehicle))
    for each in earlier_orders(view, orders, order):
        _apply_action(field, each)
        if each.retreat:
            open_doors(field, each.retreat.path)
            follow_order(field, Order(each.unit, each.retreat, field.units[each.unit].position.facing))
    return field


def _apply_action(field: View, order: Order) -> None:
    """The effects that need no roll and bear on the odds of others."""
    unit = field.units[order.unit]
    if (facing := facing_for(field, unit.square, replace(order, facing=None))) is not None and not unit.held:
        unit = replace(unit, position=replace(unit.position, facing=facing))
    match order.action:
        case Strike() if (foe := melee_target(field, order)) is not None:
            unit = replace(unit, tempo=replace(unit.tempo, foe=foe))
        case Leave(square):
            unit = replace(unit, position=Position(square, unit.position.facing), aboard=None)
        case UseDoor(square):
            shut = field.terrain[square] is Tile.DOOR
            field.terrain = field.terrain.changed({square: Tile.OPEN_DOOR if shut else Tile.DOOR})
        case Board(id) if id in field.vehicles and not unit.aboard:
            seats = {rider.aboard.seat for rider in field.crew(id) if rider.aboard}
            seat = min(set(range(len(seats) + 1)) - seats)
            unit = replace(unit, position=field.vehicles[id].position, aboard=Aboard(id, seat))
    field.units[unit.id] = unit
    if foresee := foresees.get(type(order.action)):
        foresee(field, unit, order.action)
