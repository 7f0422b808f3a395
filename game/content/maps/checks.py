"""Scenario validation, for map files and for the scenarios inside records alike."""

from collections.abc import Iterable, Iterator, Sized
from itertools import chain, islice

from game.content.checks.consistency import check_known, faults_from, squad_faults
from game.content.errors import ContentError, Fault
from game.content.io.names import quoted
from game.content.io.validation import KeyPath, limit_faults
from game.content.maps.missions.checks import mission_problems
from game.content.maps.missions.contents import opened_terrain
from game.content.maps.schema import MAX_MAP_ENTRIES
from game.content.maps.square_checks import far_corner, misplaced, no_such_side, unreachable
from game.content.problems import Problem, nested_in
from game.content.schema.catalogue import Catalogue, Squad, Trooper
from game.content.schema.scenario import Battlefield, ParkedVehicle, Scenario, Task
from game.content.vocabulary import MAX_MAP_SIZE, MAX_SIDES, MAX_UNITS
from game.grid.geometry import Region, Square, footprint, neighbours
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, STANDABLE, WALKABLE, Tile

Problems = Iterator[Problem]

_MARKS = frozenset(tile.value for tile in Tile)
# A locked door can be shot open.
_PASSABLE = WALKABLE | {Tile.LOCKED_DOOR, Tile.BARRED_DOOR}


def scenario_faults(scenario: Scenario, file: str) -> list[Fault]:
    """Every reason why a battle could not be fought in this scenario."""
    found = list(scenario_problems(scenario)) or list(deployment_problems(scenario))
    faults = faults_from(iter(found), file)
    for index, squad in enumerate(scenario.squads[:MAX_SIDES]):
        faults += squad_faults(squad, scenario.catalogue, file, ("sides", index, "squad"))
    if own := tuple(unit.trooper for unit in scenario.units):
        faults += squad_faults(Squad(name="units", title="Units", units=own), scenario.catalogue, file)
    return limit_faults(faults)


def require_playable(scenario: Scenario) -> None:
    """Raises ContentError with all of `scenario_faults`."""
    if faults := scenario_faults(scenario, scenario.field.name):
        raise ContentError(*faults)


def scenario_problems(scenario: Scenario) -> Problems:
    """Every problem but lack of room for the squads, which does not stop a map from being viewed."""
    field, catalogue = scenario.field, scenario.catalogue
    lists: dict[str, Sized] = {"vehicles": scenario.vehicles, "mines": scenario.mines, "tasks": field.tasks}
    lists |= {"goals": field.goals + scenario.hidden_goals, "triggers": scenario.triggers, "items": scenario.items}
    lists |= {"labels": field.labels, "exits": field.exits}
    if key := next((key for key, entries in lists.items() if len(entries) > MAX_MAP_ENTRIES[key]), None):
        yield (key,), f"may have at most {MAX_MAP_ENTRIES[key]}, and has {len(lists[key])}"
        return
    if cause := _grid_problem(scenario):
        yield ("grid",), cause
        return
    for name in field.structure:
        yield from check_known("terrain", name, catalogue.numbers.structure, "structure", name)
    for index, side in enumerate(field.sides):
        yield from misplaced(("sides", index, "starts"), "the start", side.starts, field.terrain, frozenset(Tile))
    yield from _teams_and_areas(field)
    yield from _units(scenario)
    if (units := len(scenario.units) + sum(len(squad.units) for squad in scenario.squads)) > MAX_UNITS:
        yield ("sides",), f"the squads have {units} units between them; the limit is {MAX_UNITS}"
    yield from _vehicles(scenario)
    yield from _mines(scenario)
    terrain = opened_terrain(scenario)
    ground = [_reachable_from(terrain, _origins(scenario, side), _PASSABLE) for side in range(len(field.sides))]
    for index, task in enumerate(field.tasks):
        yield from nested_in(("tasks", index), _task(task, scenario, ground))
    yield from mission_problems(scenario, ground)


def deployment_problems(scenario: Scenario) -> Problems:
    """Starts that cannot be stood on, and squads that their part of the map cannot hold."""
    field, terrain = scenario.field, scenario.field.terrain
    parked = terrain.region(chain.from_iterable(_squares(vehicle, scenario.catalogue) for vehicle in scenario.vehicles))
    ground = [_reachable_from(terrain, side.starts, WALKABLE) for side in field.sides]
    unplaced = (sum(not unit.at for unit in scenario.troopers(side).values()) for side in range(len(field.sides)))
    on_foot = [max(0, count - _crew(scenario, side)) for side, count in enumerate(unplaced)]
    posts = terrain.region(unit.at for _, unit in _listed_units(scenario) if unit.at and unit.at in terrain)
    for index, side in enumerate(field.sides):
        if blocked := list(misplaced(("sides", index, "starts"), "the start", side.starts, terrain, STANDABLE)):
            yield from blocked
            continue
        needed = sum(units for units, other in zip(on_foot, ground, strict=True) if other & ground[index])
        room = (ground[index] & terrain.where(CLEAR) & ~parked & ~posts).bit_count()
        if room < needed:
            cause = f"no room for the squads: side {index + 1}'s ground has {room} free squares for {needed} units"
            yield ("sides", index), cause


def _grid_problem(scenario: Scenario) -> str:
    rows = scenario.field.rows
    if not (0 < len(rows) <= MAX_MAP_SIZE and 0 < len(rows[0]) <= MAX_MAP_SIZE):
        return f"a map has from 1 to {MAX_MAP_SIZE} rows and columns"
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            return f"row {y + 1} has {len(row)} squares, but the first has {len(rows[0])}"
        if strange := set(row) - _MARKS:
            return f"row {y + 1} has the unknown character {quoted(min(strange))}"
    if len(scenario.squads) != len(scenario.field.sides):
        return f"there are {len(scenario.field.sides)} sides, but squads for {len(scenario.squads)}"
    return ""


def _reachable_from(terrain: Terrain, starts: Iterable[Square], tiles: frozenset[Tile]) -> Region:
    return terrain.flood(terrain.region(starts), terrain.where(tiles))


def _squares(vehicle: ParkedVehicle, catalogue: Catalogue) -> tuple[Square, ...]:
    kind = catalogue.vehicles.get(vehicle.type)
    return footprint(vehicle.at, kind.size if kind else 1)


def _crew(scenario: Scenario, side: int) -> int:
    return sum(vehicle.crew for vehicle in scenario.vehicles if vehicle.side == side)


def _origins(scenario: Scenario, side: int) -> list[Square]:
    posts = (unit.at for unit in scenario.troopers(side).values() if unit.at and unit.at in scenario.field.terrain)
    return [*scenario.field.sides[side].starts, *posts]


def _teams_and_areas(field: Battlefield) -> Problems:
    terrain = field.terrain
    if len(field.allies_of(0)) == len(field.sides):
        yield ("sides", len(field.sides) - 1, "team"), "every side is in the same team, so there is nobody to fight"
    for index, side in enumerate(field.sides):
        place = ("sides", index, "deploy")
        if not side.deploy:
            continue
        if outside := list(misplaced(place, "the area's corner", [far_corner(side.deploy)], terrain, frozenset(Tile))):
            yield from outside
            continue
        area = terrain.region(side.deploy) & terrain.where(CLEAR)
        if not area:
            yield place, "the area has no square that a unit can stand on"
        enemies = (field.sides[other] for other in range(index) if other not in field.allies_of(index))
        for x, y in islice(terrain.squares(area & terrain.region(s for each in enemies for s in each.deploy)), 1):
            yield place, f"the square {x},{y} is also in an enemy's area"


def _listed_units(scenario: Scenario) -> Iterator[tuple[KeyPath, Trooper]]:
    for side, squad in enumerate(scenario.squads):
        yield from ((("sides", side, "squad", "units", index), unit) for index, unit in enumerate(squad.units))
    yield from ((("units", index), unit.trooper) for index, unit in enumerate(scenario.units))


def _units(scenario: Scenario) -> Problems:
    terrain = scenario.field.terrain
    for index, own in enumerate(scenario.units):
        yield from no_such_side(("units", index, "side"), own.side, scenario.field)
    taken = {square: "a vehicle" for vehicle in scenario.vehicles for square in _squares(vehicle, scenario.catalogue)}
    for place, unit in _listed_units(scenario):
        yield from misplaced((*place, "patrol"), "the waypoint", unit.patrol, terrain, WALKABLE)
        if unit.at:
            yield from misplaced((*place, "at"), "the unit", [unit.at], terrain, CLEAR)
            if unit.at in taken:
                yield (*place, "at"), f"{taken[unit.at]} already stands on {unit.at[0]},{unit.at[1]}"
            taken[unit.at] = quoted(unit.name)


def _vehicles(scenario: Scenario) -> Problems:
    field, catalogue = scenario.field, scenario.catalogue
    taken: set[Square] = set()
    for index, vehicle in enumerate(scenario.vehicles):
        here, squares, kind = ("vehicles", index), _squares(vehicle, catalogue), catalogue.vehicles.get(vehicle.type)
        yield from check_known("vehicle", vehicle.type, catalogue.vehicles, *here, "type")
        yield from no_such_side((*here, "side"), vehicle.side, field)
        footing = CLEAR | {Tile.WATER} if kind is None or kind.hover else CLEAR
        yield from misplaced((*here, "at"), "the vehicle", squares, field.terrain, footing)
        if shared := next((square for square in squares if square in taken), None):
            yield (*here, "at"), f"another vehicle already stands on {shared[0]},{shared[1]}"
        taken.update(squares)
        if vehicle.crew and vehicle.side is None:
            yield (*here, "crew"), "a vehicle with a crew needs a side"
        if kind and vehicle.crew > len(kind.seats):
            yield (*here, "crew"), f"a crew of {vehicle.crew} does not fit its {len(kind.seats)} seats"
        if kind and vehicle.speed > kind.top_speed:
            yield (*here, "speed"), f"{vehicle.speed} is above its top speed of {kind.top_speed}"


def _mines(scenario: Scenario) -> Problems:
    mines = [name for name, explosive in scenario.catalogue.explosives.items() if explosive.use == "mine"]
    for index, mine in enumerate(scenario.mines):
        yield from check_known("mine", mine.type, mines, "mines", index, "type")
        yield from no_such_side(("mines", index, "side"), mine.side, scenario.field)
        yield from misplaced(("mines", index, "at"), "the mine", [mine.at], scenario.field.terrain, STANDABLE)


def _task(task: Task, scenario: Scenario, ground: list[Region]) -> Problems:
    terrain = scenario.field.terrain
    yield from no_such_side(("side",), task.side, scenario.field)
    yield from misplaced(("at",), f"the {task.object}", [task.at], terrain, frozenset(Tile))
    if task.at in terrain:
        near = [task.at, *(square for square in neighbours(task.at) if terrain.in_reach(square, task.at))]
        workplaces = terrain.region(near) & terrain.where(STANDABLE)
        yield from unreachable(("at",), f"the {task.object}", workplaces, task.side, ground)
    for x, y in task.opens:
        if terrain[x, y] is not Tile.LOCKED_DOOR:
            yield ("opens",), f'there is no locked door ("{Tile.LOCKED_DOOR}") at {x},{y}'
    if task.explosive:
        yield from check_known("explosive", task.explosive, scenario.catalogue.explosives, "explosive")
    if bool(task.explosive) != bool(task.deadline):
        yield ("deadline",), "a bomb that goes off needs both an explosive and a deadline"
