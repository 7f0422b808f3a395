"""Turns each part of an order into a request for the processors."""

from game.battle.ecs.scheduler import Steps, StepsTo
from game.battle.requests import Acting, Driving, Walking
from game.battle.turns.failures import check_move
from game.battle.world import World
from game.model.components import Motion, Position
from game.model.orders import Action, Drive, Move, Order, Spring, Strike
from game.tactics.forecast import facing_for
from game.tactics.movement import driving


def move(world: World, order: Order) -> StepsTo[bool]:
    """Whether the unit got where it was sent."""
    since = len(world.journal.entries)
    arrived = yield from _move(world, order)
    if order.move:
        check_move(world, order.unit, order.move, since)
    return arrived


def _move(world: World, order: Order) -> StepsTo[bool]:
    unit = world.units[order.unit]
    if not unit.able or (unit.held and order.move):
        return False
    match order.move:
        case Move() | Spring() if unit.aboard is None:
            favourite = order.action.target if isinstance(order.action, Strike) else 0
            yield unit.id, (walking := Walking(order.move, order.facing, favourite))
            return walking.arrived
        case Drive() if unit.aboard:
            yield unit.aboard.vehicle, Driving(order.move, order.facing)
            return unit.id in world.units and world.units[unit.id].able
    return order.move is None


def face(world: World, order: Order) -> None:
    unit = world.units[order.unit]
    facing = facing_for(world.views[unit.side], unit.square, order)
    if facing is not None and unit.able and not unit.held:
        world.update(unit.id, Position, facing=facing)


def act(id: int, action: Action) -> StepsTo[bool]:
    """Whether it was done."""
    yield id, (acting := Acting(action))
    return acting.done


def coast(world: World, id: int) -> Steps:
    """After a unit's move: the vehicle whose wheel it has, if it did not drive it."""
    unit = world.units.get(id)
    if unit and unit.aboard and unit.at_wheel:
        yield from coast_vehicle(world, unit.aboard.vehicle)


def coast_vehicle(world: World, id: int) -> Steps:
    """A vehicle that nobody has driven this turn runs straight on, braking."""
    vehicle = world.vehicles[id]
    if not vehicle.wrecked and not vehicle.motion.moved and vehicle.motion != Motion():
        yield id, Driving(driving.coasting(world, vehicle))


def coast_all(world: World) -> Steps:
    for id, _ in world.entities.each(Motion):
        yield from coast_vehicle(world, id)
