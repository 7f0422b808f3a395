"""The units, vehicles and ground that a mission can come to have, once its triggers have fired."""

from collections.abc import Collection, Iterable

from game.content.checks.consistency import check_known
from game.content.io.names import canonical
from game.content.maps.square_checks import Problems
from game.content.schema.catalogue import Trooper
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import Arrive, ChangeTerrain, ParkVehicle
from game.grid.terrain import Terrain
from game.grid.tiles import WALKABLE


def troopers_of(scenario: Scenario, sides: Collection[int]) -> list[Trooper]:
    found = [unit for side in sides if side < len(scenario.squads) for unit in scenario.troopers(side).values()]
    arrivals = (action for trigger in scenario.triggers for action in trigger.do if isinstance(action, Arrive))
    return found + [unit for arrival in arrivals if arrival.side in sides for unit in arrival.squad.units]


def vehicle_types(scenario: Scenario) -> list[str]:
    actions = [action for trigger in scenario.triggers for action in trigger.do]
    squads = [*scenario.squads, *(action.squad for action in actions if isinstance(action, Arrive))]
    later = [action.type for action in actions if isinstance(action, ParkVehicle)]
    return [each.type for each in scenario.vehicles] + later + [name for squad in squads for name in squad.vehicles]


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
