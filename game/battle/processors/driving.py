"""Driving: moves a vehicle and its crew along its route, one step a tick."""

from game.battle.ecs.scheduler import Processor, Steps
from game.battle.effects import overwatch
from game.battle.effects.placement import taken_squares
from game.battle.requests import Colliding, Driving, Ramming, Stepped
from game.battle.world import World
from game.grid.geometry import Square, bearing, footprint
from game.model.components import Motion, Position
from game.tactics.movement import driving
from game.tactics.movement.jolts import Jolted


class DrivingProcessor(Processor):
    query = (Driving, Position, Motion)

    def run(self, world: World, id: int, request: Driving, start: Position, _: Motion) -> Steps:
        yield from self._drive(world, id, request, start)
        if id in world.vehicles and world.vehicles[id].motion.jolted and not world.rulebook.declares_orders:
            for rider in world.crew(id):
                if not rider.at_wheel:
                    earlier = rider.get(Jolted)
                    world.put(rider.id, Jolted(earlier.actions + 1 if earlier else 1))

    def _drive(self, world: World, id: int, request: Driving, start: Position) -> Steps:
        vehicle, order = world.vehicles[id], request.drive
        planned = driving.after_drive(world, vehicle, order, request.facing)
        world.put(id, planned.motion)
        if not order.path:
            if planned.position != start:
                _carry(world, id, planned.position)
            return
        for rider in world.crew(id):
            overwatch.stand_down(world, rider.id)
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
                yield id, Colliding(heading, walls, other)
                if world.vehicles[id].wrecked or _still_barred(world, id, end):
                    _stop(world, id)
                    return
                metres //= 2
                world.update(id, Motion, speed=vehicle.motion.speed // 2, swerved=True, jolted=True)
            ahead = footprint(end, vehicle.chassis.size)
            if _occupied(world, id, ahead):
                yield id, Ramming(ahead, route, met)
            if _occupied(world, id, ahead) or world.vehicles[id].wrecked:
                _stop(world, id)
                return
            _carry(world, id, Position(end, heading))
            yield id, Stepped(vehicle.square)
            if steered and not _steered(world, id):
                path, steered = list(driving.straight_on(world, end, heading, metres)), False


def _occupied(world: World, id: int, squares: tuple[Square, ...]) -> bool:
    return bool(world.terrain.region(squares) & taken_squares(world, id))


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
        world.update(id, Motion, speed=0, straight=Motion().straight)


def _carry(world: World, id: int, position: Position) -> None:
    world.put_all([(each, position) for each in (id, *(rider.id for rider in world.crew(id)))])
