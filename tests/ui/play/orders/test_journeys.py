"""Standing destinations, for one unit and for a group."""

import pytest

from game.grid.tiles import Tile
from game.match import Match
from game.records import load_record, save_record
from tests.ui.play.helpers import RULEBOOKS, Dummy, click, open_battle, point, scenario, show, take, wait

ROAD = "." * 60
LONG = f"A{ROAD}#. .{ROAD}#Z"


def begin(driver, grid, rules, **more):
    scene = open_battle(driver, scenario(grid, **more), rules)
    scene.camera.fit()
    driver.step()
    return scene


def squares(scene):
    return [unit.square for unit in scene.match.battle.view(0).friends]


def play_while_marching(driver):
    """Only commits what is drafted for it."""
    scene = driver.scene
    for _ in range(12):
        wait(driver)
        if not scene.orders:
            return
        driver.act("commit")
    raise AssertionError("the march never ends")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_one_click_takes_a_unit_there_over_several_turns(driver, rules):
    scene = begin(driver, LONG, rules)
    point(driver, (58, 0))
    assert driver.shows("more to the flag")
    click(driver, (58, 0))
    play_while_marching(driver)
    assert squares(scene) == [(58, 0)] and scene.view.turn > 2
    assert scene.match.session.destinations == {}


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_destination_survives_save_and_load(driver, rules, tmp_path):
    scene = begin(driver, LONG, rules)
    click(driver, (58, 0))
    save_record(scene.match.record(), tmp_path / "save")
    match = Match.resume(load_record(tmp_path / "save"))
    match.bots[1] = Dummy()
    scene = show(driver, match)
    play_while_marching(driver)
    assert squares(scene) == [(58, 0)]


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize("going_on", [True, False])
def test_it_stops_to_ask_on_contact(driver, rules, going_on):
    wall = "#" * 30
    scene = begin(driver, f"A{ROAD} {wall}.{wall} {wall}.{wall} {wall}Z{wall}", rules, Z=[])
    click(driver, (58, 0))
    play_while_marching(driver)
    assert 27 <= squares(scene)[0][0] <= 30
    assert "Ash stopped. Zed has been seen." in " ".join(driver.toasts())
    if going_on:
        driver.click("Go on")
    if scene.ordering:
        driver.act("commit")
    play_while_marching(driver)
    assert (squares(scene) == [(58, 0)]) == going_on and not scene.match.session.destinations


def test_another_move_or_a_cleared_order_drops_it_and_undo_brings_it_back(driver):
    scene = begin(driver, LONG, "column")
    for change in (lambda: click(driver, (2, 1)), lambda: driver.act("clear")):
        click(driver, (58, 0))
        change()
        assert not scene.match.session.destinations
        driver.act("undo")
        assert scene.match.session.destinations[1].square == (58, 0)


@pytest.mark.parametrize(("gate", "cause"), [("L", "locked"), ("#", "no way")])
def test_a_refusal_names_the_cause_and_not_the_distance(driver, gate, cause):
    scene = begin(driver, f"A{'.' * 40}{gate}...#Z", "column")
    click(driver, (43, 0))
    assert not scene.orders and cause in driver.toasts()[0].lower()


def test_a_group_waits_for_its_last(driver):
    scene = begin(driver, f"A{ROAD}#. {'.' * 20}B{'.' * 40}#Z", "column")
    take(driver, "Group")
    click(driver, (58, 0))
    driver.act("commit")
    wait(driver)
    assert squares(scene)[1] == (20, 1) and squares(scene)[0][0] > 10
    driver.act("commit")
    wait(driver)
    assert 0 < squares(scene)[1][0] - squares(scene)[0][0] <= 4
    play_while_marching(driver)
    assert all(x >= 55 for x, _ in squares(scene))


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize("clicked", [(7, 1), (6, 1)])
def test_a_group_stops_on_its_own_side_of_a_door(driver, rules, clicked):
    scene = begin(driver, "A...####...#. B......+...#. C...####...#Z", rules)
    take(driver, "Group")
    click(driver, clicked)
    play_while_marching(driver)
    assert max(squares(scene)) == (6, 1) and min(squares(scene))[0] > 0
    assert scene.match.battle.view(None).terrain[7, 1] is Tile.DOOR


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_among_guards_a_group_takes_the_quiet_way_and_shows_its_risk(driver, rules):
    rows = ["." * 21] * 16
    rows[3], rows[4], rows[6] = "A" + "." * 20, "B" + "." * 20, "." * 12 + "Z" + "." * 8
    scene = begin(driver, " ".join(rows), rules, Z={"unaware": True, "facing": "north"})
    take(driver, "Group")
    point(driver, (20, 4))
    assert driver.shows("Noticed on the way")
    tool = scene.controller.desk.armed
    terrain, (*_, watched) = scene.view.terrain, tool.planner.watched
    assert terrain.has(watched, (12, 4))
    for leg in tool.legs((20, 4)):
        assert leg.move.gait == "walk" and leg.onward[-1] == (20, 4)
        assert not terrain.region((*leg.move.path, *leg.onward)) & watched
