"""Bring on units and vehicles: in their area, or as near to it as there is room."""

from collections.abc import Sequence
from dataclasses import replace

from game.battle.effects.placement import nearest, taken_squares
from game.battle.world import World
from game.content.schema.catalogue import Trooper
from game.content.schema.scenario import FIRST_VEHICLE, IDS_A_SIDE, ParkedVehicle
from game.content.schema.triggers import Arrive, ParkVehicle, TriggerAction
from game.content.vocabulary import MAX_UNITS
from game.grid.geometry import Direction, Region, bearing
from game.grid.tiles import CLEAR
from game.model.components import Aboard, Position
from game.model.mission import Announced, Arrived
from game.model.snapshots import Figure, Unit, Vehicle
from game.tactics.movement.driving import drivable
from game.tactics.spawn import new_unit, new_vehicle, with_own_name


def announce(world: World, action: TriggerAction) -> None:
    """Tell of an action that is due next turn, if it is an arrival that asks for that."""
    if isinstance(action, Arrive | ParkVehicle) and action.announce and world.turn < world.map.turn_limit:
        world.tell_teams(action.to or range(len(world.views)), Announced(action.side, world.turn + 1, action.area))


def bring_vehicle(world: World, action: ParkVehicle) -> None:
    _spawn(world, action.side, _vehicles(world, action, (action.type,)), 1)


def bring_squad(world: World, action: Arrive) -> None:
    if action.side in world.mission.conceded:
        return
    squad, terrain = action.squad, world.terrain
    troopers = squad.units[: max(0, MAX_UNITS - len(world.units))]
    vehicles = _vehicles(world, action, squad.vehicles if troopers else ())
    seats, taken = _seats(world, troopers, vehicles), taken_squares(world) | _covered(world, vehicles)
    first = _next_id(world, action.side * IDS_A_SIDE + 1 + 2 * MAX_UNITS, (action.side + 1) * IDS_A_SIDE)
    units: list[Unit] = []
    for place, trooper in enumerate(troopers):
        if place in seats:
            position = next(vehicle.position for vehicle in vehicles if vehicle.id == seats[place].vehicle)
        elif square := nearest(
            world, terrain.region([trooper.at] if trooper.at else action.area), terrain.where(CLEAR) & ~taken
        ):
            taken |= terrain.bit(square)
            position = Position(
                square, _facing(world, action) if trooper.facing is None else trooper.facing, trooper.prone
            )
        else:
            continue
        unit = new_unit(world, first + len(units), action.side, trooper, position)
        units.append(replace(with_own_name(unit, [*world.units.values(), *units]), aboard=seats.get(place)))
    _spawn(world, action.side, [*vehicles, *units], len(squad.units) + len(squad.vehicles))


def _spawn(world: World, side: int | None, figures: Sequence[Figure], wanted: int) -> None:
    arrival = Arrived(side, tuple(figure.id for figure in figures), wanted - len(figures))
    world.spawn(*figures)
    world.tell_teams(() if side is None else (side,), arrival)


def _next_id(world: World, first: int, end: int) -> int:
    return max((id + 1 for id in (*world.units, *world.vehicles) if first <= id < end), default=first)


def _facing(world: World, action: Arrive | ParkVehicle) -> Direction:
    x, y = action.area[len(action.area) // 2]
    middle = world.terrain.width - 1, world.terrain.height - 1
    return bearing((2 * x, 2 * y), middle) if action.facing is None else action.facing


def _covered(world: World, vehicles: list[Vehicle]) -> Region:
    return world.terrain.region(square for vehicle in vehicles for square in vehicle.squares)


def _vehicles(world: World, action: Arrive | ParkVehicle, kinds: tuple[str, ...]) -> list[Vehicle]:
    terrain, block = world.terrain, FIRST_VEHICLE + (0 if action.side is None else action.side + 1) * IDS_A_SIDE
    first, found = _next_id(world, block + MAX_UNITS, block + IDS_A_SIDE), list[Vehicle]()
    for kind in kinds[: max(0, MAX_UNITS - len(world.vehicles))]:
        parked = ParkedVehicle(type=kind, at=action.area[0], heading=_facing(world, action), side=action.side)
        vehicle = new_vehicle(world.catalogue, first + len(found), parked)
        free = terrain.where(drivable(world, vehicle) & CLEAR) & ~taken_squares(world) & ~_covered(world, found)
        if at := nearest(world, terrain.region(action.area), terrain.corners(free, vehicle.chassis.size)):
            found.append(replace(vehicle, position=replace(vehicle.position, square=at)))
    return found


def _seats(world: World, troopers: tuple[Trooper, ...], vehicles: list[Vehicle]) -> dict[int, Aboard]:
    """By place in the squad. All ride who can, and the best pilots drive."""
    catalogue = world.catalogue
    riders = [at for at, unit in enumerate(troopers) if not unit.at and catalogue.species[unit.species].size != "huge"]
    riders.sort(key=lambda at: -troopers[at].skills.get("piloting", 0))
    seats = sorted((seat, v.id) for v in vehicles for seat in range(len(catalogue.vehicles[v.chassis.type].seats)))
    return {rider: Aboard(id, seat) for rider, (seat, id) in zip(riders, seats, strict=False)}
