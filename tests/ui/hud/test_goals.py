import pytest

from game.content.maps import load_map
from game.model.copying import replace
from game.tactics.goals.races import races
from game.tactics.goals.rules import rules_of
from game.words.goals import forecast_text
from tests.ui.play.helpers import click, open_battle, scenario, wait

FAR = "A....+....Z B....#....Y"


def zone(x, count=4, more=""):
    area = f"area = {{ from = [{x}, 0], to = [{x}, 1] }}"
    return f'[[goals]]\nkind = "zone"\ntitle = "Hold it"\ncount = {count}\n{more}{area}\n'


def after_turns(driver, turns, tail):
    scene = open_battle(driver, scenario(FAR, tail=tail))
    for _ in range(turns):
        scene.controller._play([])
        driver.step()
        wait(driver)
    return scene


@pytest.mark.parametrize(
    ("goal", "scores", "words"),
    [
        (zone(0), ["2/4", "0/4"], "At this rate, you win it in 2 turns"),
        (zone(0, more="required = true\n"), ["2/4", "0/4"], "At this rate, you win it in 2 turns"),
        (zone(10, 3), ["0/3", "2/3"], "At this rate, won by Orange in 1 turn"),
        (zone(3), ["0/4", "0/4"], "Nobody scored last turn"),
    ],
    ids=["ours", "required", "theirs", "nobody"],
)
def test_a_race_shows_every_score_and_how_it_ends(driver, goal, scores, words):
    scene = after_turns(driver, 2, goal)
    assert [each for each in driver.words() if each[:1].isdigit() and each[1:] in ("/3", "/4")] == scores
    assert driver.shows(words.replace("Orange", scene.view.map.sides[1].name))
    driver.assert_tidy_everywhere()


def test_the_forecast_comes_true(driver):
    scene = after_turns(driver, 1, zone(10))
    (race,) = races(scene.view)
    assert (race.first, race.turns) == ((1,), 3)
    for _ in range(race.turns):
        assert scene.view.outcome is None
        scene.controller._play([])
        driver.step()
        wait(driver)
    assert scene.view.outcome.winner == 1


def test_the_rate_is_the_last_turns_and_the_turn_limit_may_come_first(driver):
    view = after_turns(driver, 2, zone(0)).view.copy()
    before = view.copy()
    before.turn, before.last_scored = 0, {}
    assert forecast_text(before, *races(before)) == "No score yet"
    view.turn = view.map.turn_limit
    assert forecast_text(view, *races(view)) == "Nobody scored last turn"
    view.last_scored[("", 1)] = view.turn - 1
    assert forecast_text(view, *races(view)) == "At this rate, you lead at the end"


@pytest.mark.parametrize("name", ["crossroads", "cell-nine"])
def test_no_panel_lies_over_the_board(driver, name):
    scene = open_battle(driver, load_map(name), enemy=None)
    driver.resize((1280, 720))
    driver.act("recap")
    assert driver.shows("Since your last orders") and driver.shows(next(iter(scene.view.mission.goals.values())).title)
    assert [c.name for c in scene.controls.drawn.values() if c.rect.colliderect(scene.camera.viewport)] == []


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ('kind = "break-out"\narea = { from = [8, 0], to = [8, 1] }', "16 m to go"),
        ('kind = "kill"\nunit = "Zed"', "Stamina 100/100"),
    ],
)
def test_a_goal_that_is_not_a_race_shows_how_far_off_it_is(driver, goal, words):
    tail = f'[[goals]]\ntitle = "Do it"\nside = 1\nrequired = true\n{goal}\n'
    open_battle(driver, scenario("A.........Z B.........Y", tail=tail))
    assert words in driver.words()


def test_with_no_goal_the_bar_counts_the_known_losses(driver):
    scene = open_battle(driver, scenario("A.Z B.Y", Z={"stamina": 1}))
    assert driver.shows("0 0 Casualties")
    while scene.view.units[1001].up:
        click(driver, (2, 0))
        scene.controller._play(scene.orders)
        wait(driver)
    assert driver.shows("1 0 Casualties")  # It is drawn from the right.


def test_a_side_that_is_wiped_out_keeps_the_turns_that_it_lasted(driver):
    view = after_turns(driver, 3, '[[goals]]\nkind = "survive"\ntitle = "Hold"\nside = 1\ncount = 9\n').view.copy()
    for unit in list(view.friends):
        view.place(replace(unit, health=replace(unit.health, points=0, fate="out")))
    (key,) = view.mission.goals
    assert rules_of(view, key, 0).shown_progress(battle_over=True) == 3
