"""A vehicle's move, step by step; and getting in and out."""

from dataclasses import replace

from game.battle.systems import conditions, hazards, movement, ramming, reaction
from game.battle.world import World
from game.grid.geometry import Direction, Square, bearing, footprint
from game.model.components import Aboard, Component, Motion, Position
from game.model.orders import Board, Drive, Leave
from game.tactics.legality.actions import free_seat
from game.tactics.movement import driving


def drive(world: World, id: int, order: Drive, facing: Direction | None = None) -> None:
    vehicle = world.vehicles[id]
    planned = driving.after_drive(world, vehicle, order, facing)
    world.put(id, planned.motion)
    if not order.path:
        if planned.position != vehicle.position:
            _carry(world, id, planned.position)
        return
    for rider in world.crew(id):
        movement.stand_down(world, rider.id)
    path, metres, met = list(order.path), planned.motion.speed, set[int]()
    route = world.terrain.region(square for corner in path for square in footprint(corner, vehicle.chassis.size))
    steered = _steered(world, id)
    while path and not world.vehicles[id].wrecked:
        vehicle, end = world.vehicles[id], path.pop(0)
        heading = bearing(vehicle.square, end)
        metres -= driving.step_metres(world, heading)
        if metres < 0:
            return
        walls = driving.barriers(world, vehicle, vehicle.square, end)
        other = None if walls else driving.vehicle_ahead(world, vehicle, end)
        if walls or other:
            if not ramming.collide(world, id, heading, walls, other) or _still_barred(world, id, end):
                _stop(world, id)
                return
            metres //= 2
            world.amend(id, Motion, speed=vehicle.motion.speed // 2, swerved=True, jolted=True)
        ahead = footprint(end, vehicle.chassis.size)
        if not ramming.clear_the_way(world, id, ahead, route, met):
            _stop(world, id)
            return
        _carry(world, id, Position(end, heading))
        hazards.trip_mines(world, ahead)
        reaction.fire_on(world, id)
        if steered and not _steered(world, id):
            path, steered = list(driving.straight_on(world, end, heading, metres)), False


def _steered(world: World, id: int) -> bool:
    driver = driving.driver_of(world, world.vehicles[id])
    return driver is not None and driver.able


def _still_barred(world: World, id: int, end: Square) -> bool:
    """A broken hull leaves a hole, not a road; and another vehicle may stand behind a wall."""
    vehicle = world.vehicles[id]
    return bool(driving.barriers(world, vehicle, vehicle.square, end) or driving.vehicle_ahead(world, vehicle, end))


def _stop(world: World, id: int) -> None:
    vehicle = world.vehicles[id]
    if not vehicle.wrecked:
        world.amend(id, Motion, speed=0, straight=Motion().straight)


def _carry(world: World, id: int, position: Position) -> None:
    parts: list[tuple[int, Component]] = [(each, position) for each in (id, *(rider.id for rider in world.crew(id)))]
    world.put_together(parts)


def coast(world: World, id: int) -> None:
    """A vehicle that nobody has driven this turn runs straight on, braking."""
    vehicle = world.vehicles[id]
    if not vehicle.wrecked and not vehicle.motion.moved and vehicle.motion != Motion():
        drive(world, id, driving.coasting(world, vehicle))


def coast_all(world: World) -> None:
    for id, _ in world.entities.each(Motion):
        coast(world, id)


def board(world: World, id: int, action: Board) -> None:
    unit, vehicle = world.units[id], world.vehicles[action.vehicle]
    seat = free_seat(world, vehicle)
    if seat is None:
        return
    title = world.catalogue.title(vehicle.chassis.type)
    world.deed("board", id, f"boards the {title}" if seat else f"takes the controls of the {title}")
    conditions.cure(world, id, "braced")
    chassis = replace(vehicle.chassis, side=unit.side)
    world.put_together([(vehicle.id, chassis), (id, Aboard(vehicle.id, seat)), (id, vehicle.position)])


def leave(world: World, id: int, action: Leave) -> None:
    unit = world.units[id]
    world.deed("leave", id, "gets out")
    position = Position(action.square, bearing(unit.square, action.square))
    world.put_together([(id, position), (id, replace(unit.tempo, pace="slow", effort="slow"))], ((id, Aboard),))
    hazards.tread(world, id, unit.square)
