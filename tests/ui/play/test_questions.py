"""What is asked once in a battle, and buttons that must be told apart."""

import pytest

from game.model.orders import Fire, Order
from game.tactics.goals.settled import certain_winner
from game.ui.play.buttons import OrderButtons
from game.ui.play.warnings import first_time_warnings
from tests.ui.play.helpers import RULEBOOKS, WALLED, ZED, open_battle, scenario, wait

ZONE = '[[goals]]\nkind = "zone"\ntitle = "Hold"\narea = { from = [1, 1], to = [1, 1] }\ncount = 20\n'


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_committing_nothing_asks_once(driver, rules):
    scene = open_battle(driver, scenario(WALLED), rules)
    scene.match.session = scene.match.session.changed(asked=())
    driver.press("return")
    assert driver.shows("Are you sure?") and scene.ordering
    driver.press("return")
    wait(driver)
    driver.press("return")
    assert driver.scene is scene and not scene.ordering


def test_ship_risk_asks_once(driver):
    blind = {"dexterity": 5, "skills": {}}
    grid = "............ .A........Z. .B.......... .C.........."
    scene = open_battle(driver, scenario(grid, "ship = true", A=blind, B=blind, C=blind))
    for asks in (True, False):
        draft, target = scene.controller.draft, Fire((ZED,) * 3)
        for unit in draft.prompt.units:
            draft.put(Order(unit, action=target))
        assert "ship-risk" in first_time_warnings(draft)
        driver.act("commit")
        assert (driver.scene is not scene) == asks
        if asks:
            driver.click("Go ahead")
            wait(driver)


def race(driver, rules):
    """Ash holds the zone from the first turn. Passes until something is asked, or the battle is over."""
    scene = open_battle(driver, scenario("......+.. .A....#.Z", head="turn_limit = 8", tail=ZONE), rules)
    while driver.scene is scene and not scene.table.over:
        driver.act("commit")
        driver.until(lambda: scene.ordering or scene.table.over, seconds=1)
    return scene


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_lead_that_cannot_be_caught_offers_the_end_that_playing_on_gives(driver, rules):
    scene = race(driver, rules)
    # At turn 5, four points could still be matched in the four turns left.
    assert scene.view.turn == 6 and certain_winner(scene.view) == 0
    driver.click("End the battle")
    driver.until(lambda: scene.table.over)
    ended = list(scene.match.battle.journal)
    scene = race(driver, rules)
    driver.click("Play on")
    while not scene.table.over:
        driver.act("commit")
        wait(driver)
    assert list(scene.match.battle.journal) == ended and scene.view.outcome.winner == 0


def test_two_doors_have_two_labels(driver):
    scene = open_battle(driver, scenario("#+### +A+#Z #####"))
    labels = [button.label for button in OrderButtons(scene, scene.controller).tools]
    assert {"Open north door", "Open west door", "Open east door"} < set(labels) and len(labels) == len(set(labels))
