"""Driving: moves a vehicle and its crew along its route, one step a tick."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import overwatch
from game.battle.effects.placement import taken_squares
from game.battle.requests import Colliding, Contact, Driving, Stepped, VehicleRoute
from game.battle.world import World
from game.grid.geometry import bearing, footprint
from game.model.components import Chassis, Motion, Position
from game.tactics.movement import driving
from game.tactics.movement.jolts import Jolted


class PullingAwayProcessor(Processor):
    query = (Driving, Position, Chassis)

    def run(self, world: World, id: int, order: Driving, start: Position, chassis: Chassis) -> None:
        world.entities.drop(id, Driving)
        path, planned = order.drive.path, driving.after_drive(world, world.vehicles[id], order.drive, order.facing)
        world.put(id, planned.motion)
        for rider in world.crew(id) if path else ():
            overwatch.stand_down(world, rider.id)
        if not path and planned.position != start:
            _carry(world, id, planned.position)
        swept = world.terrain.region(square for corner in path for square in footprint(corner, chassis.size))
        world.entities.put(id, VehicleRoute(list(path), planned.motion.speed, swept, _steered(world, id)))


class DrivingProcessor(Processor):
    query = (VehicleRoute, Position, Motion)

    def run(self, world: World, id: int, route: VehicleRoute, position: Position, motion: Motion) -> None:
        vehicle, here = world.vehicles[id], position.square
        if route.steered and route.stage == "clear" and not _steered(world, id):
            route.path, route.steered = list(driving.straight_on(world, here, position.facing, route.metres)), False
        if not route.path or vehicle.wrecked:
            return _finish(world, id)
        end = route.path[0]
        heading, ahead = bearing(here, end), footprint(end, vehicle.chassis.size)
        if route.stage == "clear":
            route.metres -= driving.step_metres(world, heading)
            if route.metres < 0:
                return _finish(world, id)
        walls = driving.barriers(world, vehicle, here, end)
        other = None if walls else driving.vehicle_ahead(world, vehicle, end)
        if (walls or other) and route.stage == "clear":
            route.stage = "crashed"
            return world.entities.put(id, Colliding(heading, walls, other))
        # A broken hull leaves a hole, not a road; and another vehicle may stand behind a wall.
        if walls or other:
            return _finish(world, id, stopped=True)
        if route.stage == "crashed":
            route.metres //= 2
            world.update(id, Motion, speed=motion.speed // 2, swerved=True, jolted=True)
        if not world.terrain.region(ahead) & taken_squares(world, id):
            route.stage, route.path = "clear", route.path[1:]
            _carry(world, id, Position(end, heading))
            return world.entities.put(id, Stepped(here))
        if route.stage == "rammed":
            return _finish(world, id, stopped=True)
        route.stage = "rammed"
        for unit in world.units.values():
            if unit.on_foot and unit.square in ahead:
                world.entities.put(unit.id, Contact(id, ahead, route.swept, False if unit.id in route.met else None))
                route.met.add(unit.id)
        return None


def _steered(world: World, id: int) -> bool:
    driver = driving.driver_of(world, world.vehicles[id])
    return driver is not None and driver.able


def _finish(world: World, id: int, stopped: bool = False) -> None:
    world.entities.drop(id, VehicleRoute)
    if stopped:
        world.update(id, Motion, speed=0, straight=Motion().straight)
    if world.vehicles[id].motion.jolted and not world.rulebook.declares_orders:
        for rider in world.crew(id):
            if not rider.at_wheel:
                earlier = rider.get(Jolted)
                world.put(rider.id, Jolted(earlier.actions + 1 if earlier else 1))


def _carry(world: World, id: int, position: Position) -> None:
    world.put_all([(each, position) for each in (id, *(rider.id for rider in world.crew(id)))])
