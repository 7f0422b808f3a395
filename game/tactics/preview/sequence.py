"""What is certain to happen between the end of movement and one unit's action."""

from collections.abc import Sequence
from itertools import takewhile

from game.grid.geometry import bearing
from game.grid.tiles import Tile
from game.model.components import Aboard, Position
from game.model.copying import replace
from game.model.orders import Board, Leave, Move, Order, Spring, Strike, UseDoor
from game.model.snapshots import Figure
from game.model.stunts import Shove
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics import stunts
from game.tactics.action_rules import foresees
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import best_blow, spring_strike
from game.tactics.combat.pinning import foresee_release
from game.tactics.forecast import (
    apply_drive,
    comes_first,
    declared_orders,
    facing_for,
    follow_order,
    forecast,
    is_pin,
    melee_target,
    open_doors,
)
from game.tactics.movement.driving import coasting, driver_of
from game.tactics.status import holding


def earlier_orders(view: View, orders: Sequence[Order], order: Order) -> list[Order]:
    """The known orders whose attacks come before this one's. `orders` are the side's own, this one among them."""
    if is_pin(order) or not rulebook_of(view).declares_orders:
        return []
    ranked = sorted([*orders, *reversed(declared_orders(view))], key=lambda each: not comes_first(each))
    return ranked[: ranked.index(order)]


def at_action(view: View, moved: View, orders: Sequence[Order], order: Order, upset: Order | None = None) -> View:
    """A copy of `moved`, the forecast after all known moves, as it is when this order's action begins.

    Shoves are taken to fail and demolitions to work, except for that of the order `upset`.
    """
    field = moved.copy()
    for each in (*declared_orders(view), *orders):
        if isinstance(each.move, Move):
            open_doors(field, each.move.path)
        if (each.action or each.move) and (held := holding(view, view.units[each.unit])):
            field.units[held.id] = replace(field.units[held.id], held=None)
        if isinstance(each.move, Spring) and field.units[each.unit].square == each.move.square:
            # An enemy lands before the side's own units have moved.
            _apply_free_blow(field, free_blow(moved if each in orders else forecast(view), each))
    if rulebook_of(view).declares_orders:
        for vehicle in sorted(view.vehicles.values(), key=lambda vehicle: vehicle.id):
            driver = driver_of(view, vehicle)
            if vehicle.motion.speed and not vehicle.wrecked and not (driver and driver.able):
                apply_drive(field, vehicle, coasting(field, vehicle))
        # A side pins before any attack. `moved` holds the pins of those who declared earlier.
        for each in takewhile(lambda each: each != order, (each for each in orders if is_pin(each))):
            _apply_action(field, each, upset=False)
    for each in earlier_orders(view, orders, order):
        if not is_pin(each):
            _apply_action(field, each, each == upset)
        if each.retreat:
            open_doors(field, each.retreat.path)
            follow_order(field, Order(each.unit, each.retreat, field.units[each.unit].position.facing))
    return field


def after_actions(view: View, moved: View, orders: Sequence[Order]) -> View:
    """A copy of `moved` as the side's own actions leave it, which is how wind-ups will find it."""
    field = moved.copy()
    for order in orders:
        _apply_action(field, order, upset=False)
    return field


def _apply_free_blow(field: View, blow: Attack | None) -> None:
    """It turns the springer to its target, and puts the two in melee."""
    if blow:
        unit, target = field.units[blow.attacker.id], blow.target
        foe = melee_target(blow.field, Order(unit.id, action=Strike(target.id)))
        position = replace(unit.position, facing=bearing(unit.square, target.square))
        field.units[unit.id] = replace(unit, position=position, tempo=replace(unit.tempo, foe=foe))


def _apply_action(field: View, order: Order, upset: bool) -> None:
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
        case Shove() as shove if upset and not stunts.shove_problem(field, unit, shove):
            field.terrain = field.terrain.changed(stunts.shoved_tiles(field, unit, shove))
        case Board(id) if id in field.vehicles and not unit.aboard:
            seats = {rider.aboard.seat for rider in field.crew(id) if rider.aboard}
            seat = min(set(range(len(seats) + 1)) - seats)
            unit = replace(unit, position=field.vehicles[id].position, aboard=Aboard(id, seat))
    field.units[unit.id] = unit
    if order.action and field.map.house:
        foresee_release(field, unit.id)
    if not upset and (foresee := foresees.get(type(order.action))):
        foresee(field, unit, order.action)


def free_blow(field: View, order: Order) -> Attack | None:
    """The blow that a spring gives, on a field where it has landed."""
    unit = field.units[order.unit]
    strike = spring_strike(field, unit, order.action.target if isinstance(order.action, Strike) else 0)
    foes = [other for other in field.units.values() if other.up and field.hostile(unit.side, other.side)]
    marks: list[Figure] = [*(foe for foe in foes if not foe.has("captive")), *filter(None, map(field.vehicle_of, foes))]
    return best_blow(field, unit, strike, marks) if strike else None
