import re

import pytest

from game.content.errors import ContentError
from game.content.maps import parse_map, scenario_faults, with_squads
from game.content.maps.generator import GOALS, KINDS, SIDE_COUNTS, generate
from game.content.schema.triggers import Arrive
from game.grid.geometry import within
from game.grid.paths import DijkstraMap, StepCosts
from game.model.mission import Announced
from game.model.view import View
from game.words.log.missions import news_text

SIZES = [(24, 16), (28, 40), (48, 32)]
GOAL_KINDS = {
    "sabotage": ["destroy", "break-out"],
    "assassinate": ["kill", "break-out"],
    "defend": ["survive", "points"],
}


def occupied(scenario, side):
    return [*scenario.field.sides[side].starts, *(unit.at for unit in scenario.squads[side].units if unit.at)]


def check(kind, seed, size, goal, sides):
    warnings = []
    scenario = parse_map(generate(kind, seed, *size, goal=goal, sides=sides), warn=warnings.append)
    field, terrain = scenario.field, scenario.field.terrain
    assert scenario_faults(scenario, kind) == warnings == []
    assert (terrain.width, terrain.height, len(field.sides)) == (*size, sides)
    assert [each.kind for each in field.goals if each.required is not False] == GOAL_KINDS.get(goal, [goal])
    assert len(field.teams) == (sides if goal in ("zone", "points") else 2)
    for side in range(sides):
        enemies = [s for other in range(sides) if other not in field.allies_of(side) for s in occupied(scenario, other)]
        pairs = [(eye, enemy) for eye in occupied(scenario, side) for enemy in enemies]
        assert not any(terrain.clear_line(*pair) and within(*pair, field.visibility or 999) for pair in pairs)
    return scenario


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("sides", SIDE_COUNTS)
def test_every_goal_is_sound_for_any_number_of_sides_and_nobody_starts_in_sight(goal, sides):
    for number, kind in enumerate(KINDS):
        check(kind, sides, SIZES[(number + sides + GOALS.index(goal)) % len(SIZES)], goal, sides)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("sides", [3, 4])
def test_rivals_have_the_same_walk_to_the_zone(kind, sides):
    field = parse_map(generate(kind, 5, 48, 32, sides=sides)).field
    terrain = field.terrain
    zone = terrain.region(square for square in field.goals[0].squares if terrain[square] in ".,-^*:")
    distances = DijkstraMap(terrain, StepCosts(1, 1, 1, 0), zone, 200)
    walks = [min(map(distances.metres, side.starts)) for side in field.sides]
    assert max(walks) - min(walks) <= 1


def test_a_raid_has_unaware_guards_and_keeps_its_captive_whichever_squads_are_chosen():
    scenario = parse_map(generate("town", 1, 48, 32, goal="Rescue"))
    squads = scenario.catalogue.squads
    changed = with_squads(scenario, [squads["marksmen"], squads["raiders"]])
    (name,) = scenario.field.goals[0].targets
    assert name in [unit.name for unit in changed.troopers(0).values() if unit.captive]
    assert all(unit.unaware for unit in changed.squads[1].units) and any(u.patrol for u in changed.squads[1].units)


def test_the_defaults_are_a_zone_for_two():
    assert generate("ship", 3, 36, 24) == generate("ship", 3, 36, 24, goal="zone", sides=2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"goal": "resue"}, 'did you mean "rescue"'), ({"goal": "?"}, "the goals are zone"), ({"sides": 5}, "2 to 4")],
)
def test_an_unknown_goal_or_number_of_sides_is_refused(options, cause):
    with pytest.raises(ContentError, match=cause):
        generate("town", 1, 48, 32, **options)


@pytest.mark.parametrize("seed", range(4))
def test_a_wave_comes_from_the_quarter_that_its_announcement_names(seed):
    scenario = parse_map(generate("town", seed, 58, 36, goal="sabotage"))
    view, waves = View(scenario.field, scenario.catalogue, "column", 0), 0
    for say, *rest in (trigger.do for trigger in scenario.triggers):
        if rest and isinstance(arrive := rest[0], Arrive) and arrive.announce:
            way = re.search(r"in (the [\w-]+) in turn", news_text(view, Announced(arrive.side, 1, arrive.area)))[1]
            assert re.search(rf"{way}\.", say.text)
            waves += 1
    assert waves
