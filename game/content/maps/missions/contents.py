"""The units, vehicles and ground that a mission can come to have, once its triggers have fired."""

from collections.abc import Collection, Iterable

from game.content.checks.consistency import check_known
from game.content.io.names import canonical
from game.content.maps.square_checks import Problems
from game.content.schema.catalogue import Trooper
from game.content.schema.goal_forms import GoalForm
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import Arrive, ChangeTerrain, ParkVehicle
from game.grid.terrain import Terrain
from game.grid.tiles import WALKABLE


def troopers_of(scenario: Scenario, sides: Collection[int], later: bool = True) -> list[Trooper]:
    found = [unit for side in sides if side < len(scenario.squads) for unit in scenario.troopers(side).values()]
    arrivals = (action for trigger in scenario.triggers for action in trigger.do if isinstance(action, Arrive))
    return found + [unit for arrival in arrivals if later and arrival.side in sides for unit in arrival.squad.units]


def vehicle_types(scenario: Scenario) -> list[str]:
    actions = [action for trigger in scenario.triggers for action in trigger.do]
    squads = [*scenario.squads, *(action.squad for action in actions if isinstance(action, Arrive))]
    later = [action.type for action in actions if isinstance(action, ParkVehicle)]
    return [each.type for each in scenario.vehicles] + later + [name for squad in squads for name in squad.vehicles]


def candidates(form: GoalForm, side: int | None, scenario: Scenario, later: bool = True) -> tuple[str, list[str]]:
    """What a side's goal can name: the word for it, and the names. `later` counts those who arrive."""
    match form.targets:
        case "tasks":
            return "task", [task.title for task in scenario.field.tasks]
        case "items":
            return "item", [item.title for item in scenario.items if item.title]
        case "vehicles":
            return "vehicle on this map", vehicle_types(scenario)
    sides = range(len(scenario.field.sides))
    team = sides if side is None else scenario.field.allies_of(side)
    if form.targets == "enemies":
        enemies = [other for other in sides if other not in team or side is None]
        return "enemy unit", [unit.name for unit in troopers_of(scenario, enemies, later)]
    if form.targets == "captives":
        return "captive of this team", [unit.name for unit in troopers_of(scenario, team, later) if unit.captive]
    return "unit of this team", [unit.name for unit in troopers_of(scenario, team, later)]


def unknown_name(what: str, name: str, known: Iterable[str], *place: str | int) -> Problems:
    """As `check_known`, in any letter case."""
    spellings = {canonical(each): each for each in known}
    if canonical(name) not in spellings:
        yield from check_known(what, name, list(spellings.values()), *place)


def opened_terrain(scenario: Scenario) -> Terrain:
    """The terrain with every way that a trigger can open."""
    terrain = scenario.field.terrain
    changes = (action for trigger in scenario.triggers for action in trigger.do if isinstance(action, ChangeTerrain))
    opened = {s: change.tile for change in changes if change.tile in WALKABLE for s in change.area if s in terrain}
    return terrain.changed(opened) if opened else terrain
