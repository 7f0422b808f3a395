from itertools import cycle

import pytest

from game.battle import Battle
from game.bots import make_bot
from game.content.errors import ContentError
from game.content.maps import parse_map
from game.content.maps.generator import GOALS, SETTINGS, SIDE_GOALS, TWISTS, Request, generate_map
from game.content.schema.triggers import Arrive
from tests.content.maps.generator.soundness import faults_of


def made(goal="rescue", kind="farm", **wishes):
    return parse_map(generate_map(Request(kind, 3, goal, **wishes)))


def enemy_groups(scenario):
    waves = (do for trigger in scenario.triggers for do in trigger.do if isinstance(do, Arrive) and do.side == 1)
    return [scenario.squads[1].units, *(wave.squad.units for wave in waves)]


@pytest.mark.parametrize(("goal", "setting"), [*zip(GOALS, cycle(SETTINGS))])
def test_a_map_of_its_own_size_is_sound_and_can_be_finished(goal, setting):
    assert faults_of(Request(setting, 11, goal)) == []


@pytest.mark.parametrize(("twist", "side_goal"), [*zip(TWISTS, cycle(SIDE_GOALS))])
def test_any_twist_and_side_goal_can_be_asked_for(twist, side_goal):
    assert faults_of(Request("depot", 2, "escort", twist=twist, side_goal=side_goal, faction="the-coil")) == []


@pytest.mark.parametrize(("total", "sizes"), [(1, [1]), (5, [5]), (6, [3, 3]), (9, [3, 3, 3]), (16, [8, 4, 4])])
def test_the_enemies_come_in_real_groups_that_add_up(total, sizes):
    assert [*map(len, enemy_groups(made(enemies=total, twist="relief")))] == sizes


def test_a_larger_team_gets_more_ground_and_more_enemies():
    small, large = (made(team=team, twist="clock") for team in (3, 10))
    assert small.field.terrain.height < large.field.terrain.height
    assert sum(map(len, enemy_groups(small))) * 3 <= sum(map(len, enemy_groups(large)))


def test_a_faction_brings_its_specialists_to_the_posts_and_the_waves():
    scenario = made(faction="Cinder Pack")
    kinds = {unit.kind for group in enemy_groups(scenario) for unit in group}
    assert kinds == {unit.kind for unit in scenario.catalogue.squads["cinder-pack"].units} >= {"burner", "pouncer"}


def test_captives_have_the_names_that_were_asked_for_and_those_stay_text():
    scenario = made(subject='Ida "{site}"', side_goal="prisoner", prisoner="Bo")
    assert [own.trooper.name for own in scenario.units if own.trooper.captive] == ['Ida "{site}"', "Bo"]
    assert 'Ida "{site}"' in scenario.field.briefing


def test_nobody_scores_in_the_first_turn():
    with Battle(made("zone", "depot"), "column", 1) as battle:
        while battle.turn < 2:
            prompt = battle.prompt
            battle.submit(make_bot("recruit", 1).decide(battle.view(prompt.side), prompt))
        assert battle.view(None).scores == (0, 0)


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"faction": "the-coyl"}, 'did you mean "the-coil"'),
        ({"goal": "zone", "twist": "relief"}, "the twists are clock, storm"),
        ({"team": 0}, "from 1 to 20"),
    ],
)
def test_an_unfit_wish_is_refused_with_the_cause(wishes, cause):
    with pytest.raises(ContentError, match=cause):
        made(**wishes)
