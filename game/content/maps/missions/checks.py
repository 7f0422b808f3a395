"""Validation of a scenario's goals, triggers, items, labels and exits."""

from game.content.checks.consistency import check_known
from game.content.maps.missions.contents import opened_terrain
from game.content.maps.missions.goal_checks import goal_problems
from game.content.maps.missions.trigger_checks import trigger_problems
from game.content.maps.square_checks import Problems, misplaced, no_such_side, off_the_map, unreachable
from game.content.problems import nested_in
from game.content.schema.scenario import PlacedItem, Scenario
from game.grid.geometry import Region
from game.grid.tiles import STANDABLE, WALKABLE


def mission_problems(scenario: Scenario, ground: list[Region]) -> Problems:
    """`ground` is where each side can walk."""
    field, terrain = scenario.field, scenario.field.terrain
    opened = opened_terrain(scenario)
    yield from goal_problems(scenario, ground, opened.where(STANDABLE))
    yield from trigger_problems(scenario, opened)
    for index, item in enumerate(scenario.items):
        yield from nested_in(("items", index), _item(item, scenario))
    for index, label in enumerate(field.labels):
        yield from off_the_map(("labels", index, "at"), (label.at,), terrain)
    for index, way in enumerate(field.exits):
        yield from no_such_side(("exits", index, "side"), way.side, field)
        place = "exits", index, "area"
        yield from off_the_map(place, way.squares, terrain) or unreachable(
            place, "the exit", terrain.region(way.squares), way.side, ground
        )


def _item(item: PlacedItem, scenario: Scenario) -> Problems:
    yield from misplaced(("at",), "the item", [item.at], scenario.field.terrain, WALKABLE)
    if bool(item.gear) == bool(item.title):
        yield ("gear",), "give either gear from the catalogue, or the name of a mission's own object"
    elif item.gear:
        yield from check_known("gear", item.gear, scenario.catalogue.gear, "gear")
    if item.count > 1 and (item.title or item.gear in scenario.catalogue.weapons | scenario.catalogue.armour):
        yield ("count",), "weapons, armour and a mission's objects lie one to an entry"
