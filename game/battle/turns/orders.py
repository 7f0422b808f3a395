"""Turns each part of an order into work for the processors, and plays it out."""

from collections.abc import Generator

from game.battle.ecs.scheduler import Ticks
from game.battle.requests import Acting, Driving, Moving
from game.battle.turns.failures import check_move, has_excuse
from game.battle.world import World
from game.model.components import Motion, Position
from game.model.orders import Action, Drive, Move, Order, Strike
from game.tactics.forecast import facing_for
from game.tactics.movement import driving


def move(world: World, order: Order) -> Generator[None, None, bool]:
    """Whether the unit got where it was sent."""
    since, unit, way = len(world.journal.entries), world.units[order.unit], order.move
    if way is None:
        return unit.able
    possible = unit.able and not unit.held and isinstance(way, Drive) == (unit.aboard is not None)
    if possible and not isinstance(way, Drive):
        favourite = order.action.target if isinstance(order.action, Strike) else 0
        yield from world.scheduler.play(Moving(way, order.facing, favourite), on=unit.id)
    elif possible and isinstance(way, Drive) and unit.aboard:
        yield from world.scheduler.play(Driving(way, order.facing), on=unit.aboard.vehicle)
    check_move(world, unit.id, way, since)
    now = world.units.get(unit.id)
    if not (possible and now and now.able) or has_excuse(world, unit.id, since):
        return False
    return not isinstance(way, Move) or (now.square == (now.square, *way.path)[-1] and now.position.prone <= way.prone)


def face(world: World, order: Order) -> None:
    unit = world.units[order.unit]
    facing = facing_for(world.views[unit.side], unit.square, order)
    if facing is not None and unit.able and not unit.held:
        world.update(unit.id, Position, facing=facing)


def act(world: World, id: int, action: Action) -> Generator[None, None, bool]:
    """Whether it was done."""
    since, able = len(world.journal.entries), id in world.units and world.units[id].able
    if able:
        yield from world.scheduler.play(Acting(action), on=id)
    return able and not has_excuse(world, id, since)


def coast(world: World, id: int) -> Ticks:
    """After a unit's move: the vehicle whose wheel it has, if it did not drive it."""
    unit = world.units.get(id)
    if unit and unit.aboard and unit.at_wheel:
        yield from coast_vehicle(world, unit.aboard.vehicle)


def coast_vehicle(world: World, id: int) -> Ticks:
    """A vehicle that nobody has driven this turn runs straight on, braking."""
    vehicle = world.vehicles[id]
    if not vehicle.wrecked and not vehicle.motion.moved and vehicle.motion != Motion():
        yield from world.scheduler.play(Driving(driving.coasting(world, vehicle)), on=id)


def coast_all(world: World) -> Ticks:
    for id, _ in world.entities.each(Motion):
        yield from coast_vehicle(world, id)
