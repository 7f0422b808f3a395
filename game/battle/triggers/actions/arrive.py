"""Bring on units and vehicles: in their area, or as near to it as there is room."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import shake_256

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
from game.tactics.spawn import new_unit, new_vehicle, numbered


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
    ids = _free_ids(world, action, range(action.side * IDS_A_SIDE + 1 + 2 * MAX_UNITS, (action.side + 1) * IDS_A_SIDE))
    shared = _shared_names(world)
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
        unit = new_unit(world, next(ids), action.side, trooper, position)
        if trooper.name in shared:
            unit = numbered(unit, unit.id % IDS_A_SIDE)
        units.append(replace(unit, aboard=seats.get(place)))
    _spawn(world, action.side, [*vehicles, *units], len(squad.units) + len(squad.vehicles))


def _spawn(world: World, side: int | None, figures: Sequence[Figure], wanted: int) -> None:
    arrival = Arrived(side, tuple(figure.id for figure in figures), wanted - len(figures))
    world.spawn(*figures)
    world.tell_teams(() if side is None else (side,), arrival)


def _free_ids(world: World, action: Arrive | ParkVehicle, block: range) -> Iterator[int]:
    """From a random start, so that an id does not count those who came before. It uses none of the battle's dice."""
    key = f"{world.dice.seed}:{world.turn}:{block.start}:{action.area[0]}"
    start = int.from_bytes(shake_256(key.encode()).digest(16), "big") % len(block)
    return (id for id in (*block[start:], *block[:start]) if world.figure(id) is None)


def _shared_names(world: World) -> set[str]:
    """Those that the map could give to two units. Who has really come so far is a secret, so it plays no part."""
    names = Counter(unit.sheet.listed_name for id, unit in world.units.items() if id % IDS_A_SIDE <= 2 * MAX_UNITS)
    for trigger in world.script.triggers:
        for action in trigger.do:
            if isinstance(action, Arrive):
                names.update([unit.name for unit in action.squad.units] * (2 if trigger.repeat else 1))
    return {name for name, count in names.items() if count > 1}


def _facing(world: World, action: Arrive | ParkVehicle) -> Direction:
    x, y = action.area[len(action.area) // 2]
    middle = world.terrain.width - 1, world.terrain.height - 1
    return bearing((2 * x, 2 * y), middle) if action.facing is None else action.facing


def _covered(world: World, vehicles: list[Vehicle]) -> Region:
    return world.terrain.region(square for vehicle in vehicles for square in vehicle.squares)


def _vehicles(world: World, action: Arrive | ParkVehicle, kinds: tuple[str, ...]) -> list[Vehicle]:
    terrain, block = world.terrain, FIRST_VEHICLE + (0 if action.side is None else action.side + 1) * IDS_A_SIDE
    ids, found = _free_ids(world, action, range(block + MAX_UNITS, block + IDS_A_SIDE)), list[Vehicle]()
    for kind in kinds[: max(0, MAX_UNITS - len(world.vehicles))]:
        parked = ParkedVehicle(type=kind, at=action.area[0], heading=_facing(world, action), side=action.side)
        vehicle = new_vehicle(world.catalogue, next(ids), parked)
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
