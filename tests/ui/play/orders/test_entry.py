"""Order entry under each turn sequence."""

import pytest

from game.model.events import Shot
from game.ui.play.orders.entry import SideOrderEntry, UnitOrderEntry
from tests.ui.play.helpers import RULEBOOKS, WALLED, click, open_battle, scenario, wait


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_by_unit_an_order_is_played_at_once_and_a_quiet_move_can_be_undone(driver, rules):
    scene = open_battle(driver, scenario(WALLED), rules)
    left = {"percentile": "2 actions left; a move takes one", "pool": "3 standard and 1 micro left"}[rules]
    assert left in driver.words()
    click(driver, (2, 1))
    wait(driver)
    assert scene.view.units[1].square == (2, 1) and left not in driver.words()
    driver.click("Undo")
    wait(driver)
    assert scene.view.units[1].square == (1, 1) and left in driver.words()


def test_by_unit_a_shot_cannot_be_undone(driver):
    scene = open_battle(driver, rules="percentile")
    click(driver, (10, 1))
    wait(driver)
    driver.act("undo")
    assert any(isinstance(event, Shot) for _, event in scene.match.battle.journal)
    assert driver.control("Undo").press is None and driver.toasts()


def test_by_unit_a_suggestion_is_shown_before_it_is_played(driver):
    scene = open_battle(driver, rules="pool")
    driver.click("Suggest")
    driver.settle()
    suggested = tuple(scene.orders)
    assert suggested and not scene.match.battle.answers
    driver.click("Play the order")
    assert scene.match.battle.answers == [suggested]


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_the_order_entry_is_the_one_that_the_prompt_calls_for(driver, rules):
    draft = open_battle(driver, rules=rules).controller.draft
    assert type(draft.entry) is (UnitOrderEntry if draft.prompt.by_unit else SideOrderEntry)
