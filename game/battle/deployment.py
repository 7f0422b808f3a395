"""Deployment: sets a scenario's forces, mines and tasks on the board."""

from dataclasses import replace

from game.battle.effects.burdens import lay_out
from game.battle.effects.placement import nearest, taken_squares
from game.battle.world import World
from game.content.errors import ContentError, Fault
from game.content.schema.catalogue import Trooper
from game.content.schema.scenario import FIRST_VEHICLE, IDS_A_SIDE, ParkedVehicle, Scenario, Side
from game.grid.geometry import Direction, Region, bearing
from game.grid.tiles import CLEAR
from game.model.components import Aboard, Mine, Position, TaskProgress
from game.model.events import REFEREE, Group, Sighted
from game.model.snapshots import Figure, Snapshot
from game.tactics.combat.explosives import default_thrower
from game.tactics.legality.deployment import deployment_squares
from game.tactics.spawn import new_unit, new_vehicle, with_own_name


def deploy(world: World, scenario: Scenario, asking: bool = False) -> tuple[Group, ...]:
    """Raises ContentError if there is no room.

    If `asking`, it gives the sides that may now rearrange their forces, each with what it may place.
    """
    crews: list[list[tuple[int, int]]] = [[] for _ in scenario.squads]
    forces = [scenario.troopers(side) for side in range(len(scenario.squads))]
    posts = world.terrain.region(trooper.at for force in forces for trooper in force.values() if trooper.at)
    for id, parked in enumerate(scenario.vehicles, FIRST_VEHICLE):
        _add(world, new_vehicle(world.catalogue, id, parked))
        if parked.side is not None:
            crews[parked.side].append((id, parked.crew))
    for side, squad in enumerate(scenario.squads):
        for id, kind in enumerate(squad.vehicles, FIRST_VEHICLE + (side + 1) * IDS_A_SIDE):
            if parked_near := _park(world, side, kind, posts):
                _add(world, new_vehicle(world.catalogue, id, parked_near))
                crews[side].append((id, 1 + len(world.catalogue.vehicles[kind].guns)))
    for side, force in enumerate(forces):
        _place_units(world, side, force, crews[side], posts, asking)
    groups = (Group(side, 0, _movable(world, side, force)) for side, force in enumerate(forces) if asking)
    deploying = tuple(group for group in groups if group.units)
    world.fog.memory.blind = bool(deploying)
    world.fog.rebuild()
    for mine in scenario.mines:
        id = world.add_marker(mine.at, Mine(mine.type, mine.side), source=default_thrower(world))
        _make_known(world, id, list(world.allies_of(mine.side)))
    for index, task in enumerate(scenario.field.tasks):
        id = world.add_marker(task.at, TaskProgress(index, (0,) * len(world.views)))
        _make_known(world, id, list(range(len(world.views))))
    for item in scenario.items:
        lay_out(world, item)
    return deploying


def _movable(world: World, side: int, units: dict[int, Trooper]) -> tuple[int, ...]:
    """Those that stand in the side's area, but for captives and units whose square the map gives."""
    free = (world.units[id] for id, unit in units.items() if not (unit.at or unit.captive))
    figures: list[Figure] = [unit for unit in free if unit.on_foot]
    figures += [vehicle for vehicle in world.vehicles.values() if vehicle.side == side]
    return tuple(each.id for each in figures if world.terrain.has(deployment_squares(world, side, each), each.square))


def _add(world: World, piece: Snapshot) -> None:
    world.add_entity(piece)
    world.journal.tell(REFEREE, Sighted(piece))


def _make_known(world: World, id: int, sides: list[int]) -> None:
    for side in sides:
        if id not in world.views[side].markers:
            world.fog.memory.reveal(side, world.markers[id])


def _facing(world: World, side: Side) -> Direction:
    if side.facing is not None:
        return side.facing
    count, terrain = len(side.starts), world.terrain
    doubled = 2 * sum(x for x, _ in side.starts), 2 * sum(y for _, y in side.starts)
    return bearing(doubled, ((terrain.width - 1) * count, (terrain.height - 1) * count))


def _park(world: World, side: int, kind: str, posts: Region) -> ParkedVehicle | None:
    """In the side's area, or else beside its start on nobody's starting square. None where there is no room."""
    terrain, size = world.terrain, world.catalogue.vehicles[kind].size
    starts = terrain.region(square for each in world.map.sides for square in each.starts)
    corners = terrain.corners(terrain.where(CLEAR) & ~taken_squares(world) & ~starts & ~posts, size)
    around = terrain.region(world.map.sides[side].starts)
    for direction in (Direction.WEST, Direction.NORTH) * (size - 1):
        around |= terrain.shift(around, direction)
    area = terrain.region(world.map.sides[side].deploy) & terrain.where(CLEAR) & ~taken_squares(world) & ~posts
    inside = terrain.corners(area, size)
    at = nearest(world, around, inside & corners or inside or corners)
    return at and ParkedVehicle(type=kind, at=at, heading=_facing(world, world.map.sides[side]), side=side)


def _seats(world: World, units: dict[int, Trooper], crews: list[tuple[int, int]]) -> dict[int, Aboard]:
    """By unit: the best pilots drive, the best gunners ride next to them, and a VIP rides too."""
    catalogue, seats = world.catalogue, {}
    waiting = [place for place, unit in units.items() if not unit.at and catalogue.species[unit.species].size != "huge"]
    wanted = [
        (seat, id)
        for id, count in crews
        for seat in range(min(count, len(catalogue.vehicles[world.vehicles[id].chassis.type].seats)))
    ]
    for seat, id in sorted(wanted)[: len(waiting)]:
        if seat == 0:
            best = max(waiting, key=lambda place: (units[place].skills.get("piloting", 0), not units[place].vip, place))
        else:
            best = max(waiting, key=lambda place: (units[place].skills.get("gunnery", 0), units[place].vip, place))
        waiting.remove(best)
        seats[best] = Aboard(id, seat)
    return seats


def _place_units(
    world: World, side: int, units: dict[int, Trooper], crews: list[tuple[int, int]], posts: Region, confined: bool
) -> None:
    terrain, start = world.terrain, world.map.sides[side]
    seats, facing = _seats(world, units, crews), _facing(world, start)
    others = terrain.region(s for each in world.map.sides if each is not start for s in each.starts)
    area = terrain.region(start.deploy)
    starts = [square for square in start.starts if terrain.has(area, square) or not (confined and area)]
    escorts = (goal for goal in world.script.goals.values() if goal.form.unnamed == "vip" and not goal.targets)
    escorted = any(goal.side in (None, side) for goal in escorts)
    for id, trooper in units.items():
        if id == min(units) and escorted and not any(unit.vip for unit in units.values()):
            trooper = trooper.model_copy(update={"vip": True})
        if id in seats:
            position = world.vehicles[seats[id].vehicle].position
        else:
            free, around = terrain.where(CLEAR) & ~taken_squares(world) & ~posts, terrain.region(start.starts)
            square = trooper.at or next((square for square in starts if terrain.has(free, square)), None)
            square = square or nearest(world, around, free & area or free & ~others) or nearest(world, around, free)
            if square is None:
                raise ContentError(Fault(world.map.name, f"side {side + 1}", "there is no room for its squad"))
            position = Position(square, facing if trooper.facing is None else trooper.facing, trooper.prone)
        unit = with_own_name(new_unit(world, id, side, trooper, position), world.units.values())
        _add(world, replace(unit, aboard=seats.get(id)))
