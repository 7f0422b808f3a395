import re
from pathlib import Path

import pytest

from game.content.maps import check_map, load_map, map_names, parse_map, scenario_faults
from game.content.schema.goal_forms import GOAL_FORMS
from game.grid.paths import DijkstraMap
from tests.content.maps.fairness import is_point_symmetric, seen_at_the_start, starts_in_sight

OPEN_IN_CONTACT = {
    "dust-run": "It is a chase, with the bowser in view from the first turn.",
    "notice-to-quit": "The spotters on the hills look down on the farm, which is the reason to go out after them.",
    "stretcher-party": "It is a retreat, with the Coil already at the bearers' heels.",
}


@pytest.mark.parametrize("name", map_names())
def test_a_shipped_map_is_sound_has_a_briefing_and_hides_its_starts(name):
    warnings = []
    assert check_map(name, warn=warnings.append) == warnings == []
    scenario = load_map(name)
    assert len(scenario.field.briefing) > 100
    assert bool(seen_at_the_start(scenario)) == (name in OPEN_IN_CONTACT)


@pytest.mark.parametrize("name", [name for name in map_names() if not load_map(name).is_mission])
def test_a_skirmish_map_hides_its_starts_behind_walls_since_any_squad_may_bring_optics(name):
    assert starts_in_sight(load_map(name)) == []


def test_the_shipped_maps_between_them_show_every_goal_task_and_vehicle():
    scenarios = [load_map(name) for name in map_names()]
    fields, catalogue = [scenario.field for scenario in scenarios], scenarios[0].catalogue
    assert len(fields) >= 10
    assert {goal.kind for field in fields for goal in field.goals} == set(GOAL_FORMS)
    assert any(not field.goals for field in fields)
    assert {task.object for field in fields for task in field.tasks} == {"console", "safe", "bomb"}
    assert {len(field.sides) for field in fields} == {2, 3, 4}
    assert {field.weather for field in fields} == {"clear", "night", "fog", "dust"}
    assert {vehicle.type for scenario in scenarios for vehicle in scenario.vehicles} == set(catalogue.vehicles)


def test_crossroads_is_the_same_from_either_end():
    crossroads = load_map("crossroads")
    west, east = crossroads.vehicles
    assert is_point_symmetric(crossroads)
    assert (west.at[0] + east.at[0], west.at[1] + east.at[1]) == (46, 30)
    assert west.heading.turned(4) is east.heading and west.crew == east.crew == 1


@pytest.mark.parametrize(
    "name", ["airstrip", "freight-yard", "hill-farms", "market-town", "mill-river", "orbital-dock"]
)
def test_a_large_map_is_the_same_from_either_end_and_no_point_is_within_two_runs(name):
    scenario = load_map(name)
    field, catalogue = scenario.field, scenario.catalogue
    starts, (goal,) = field.terrain.region(field.sides[0].starts), field.goals
    near = DijkstraMap(field.terrain, catalogue.numbers.movement.costs, starts, 2 * catalogue.species["human"].run)
    assert is_point_symmetric(scenario) and len(goal.points) == 3
    assert [square for square in goal.squares if near.metres(square) is not None] == []


def test_the_derelict_has_air_at_its_starts_and_console_but_not_in_its_holed_hold():
    field = load_map("derelict").field
    terrain = field.terrain
    breathing = [field.tasks[0].at, *field.sides[0].starts, *field.sides[1].starts]
    assert field.ship and not terrain.region(breathing) & terrain.open_to_void
    assert terrain.has(terrain.open_to_void, (11, 18))


def test_the_manual_lists_every_shipped_map_and_its_examples_are_playable():
    docs = Path(__file__).parents[3] / "docs"
    manual = (docs / "authors" / "maps.md").read_text(encoding="utf-8")
    listed = (docs / "players" / "battles.md").read_text(encoding="utf-8")
    examples = [parse_map(text) for text in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)]
    assert [scenario_faults(example, "maps.md") for example in examples] == [[]] * 3
    assert [name for name in map_names() if f"`{name}`" not in listed] == []
