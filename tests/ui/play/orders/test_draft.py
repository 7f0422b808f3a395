"""Drafted orders can be changed, and stay legal."""

from game.model.orders import Fire, Move
from tests.ui.play.helpers import WALLED, ZED, click, open_battle, order_of, point, scenario


def test_a_new_move_keeps_the_attack_and_a_changed_setting_changes_the_move(driver):
    scene = open_battle(driver)
    click(driver, (10, 1))
    click(driver, (1, 1))
    click(driver, (2, 0))
    driver.click("Unit 1", "Gait", "Gait")
    assert (order_of(scene).move, order_of(scene).action) == (Move(((2, 0),), "run"), Fire((ZED,) * 3, "auto-rifle"))


def test_a_refused_order_says_why_and_changes_nothing(driver):
    scene = open_battle(driver, scenario(WALLED))
    point(driver, (6, 1))
    assert driver.shows("Nobody can stand there: wall.")
    click(driver, (6, 1))
    assert (driver.toasts(), scene.orders) == (["Nobody can stand there: wall."], [])


def test_orders_can_be_undone_cleared_and_reordered(driver):
    scene = open_battle(driver, scenario(WALLED))
    for y in (1, 2, 3):
        click(driver, (3, y))
    driver.act("earlier")
    assert [order.unit for order in scene.orders] == [1, 3, 2]
    driver.act("clear")
    assert [order.unit for order in scene.orders] == [1, 2]
    driver.click("Undo", "Undo")
    assert [order.unit for order in scene.orders] == [1, 2, 3]


def test_taking_back_a_move_drops_the_order_that_waited_for_its_square(driver):
    scene = open_battle(driver, scenario(WALLED))
    click(driver, (3, 1))
    driver.click("Move")
    click(driver, (1, 1))
    driver.click("Unit 1")
    driver.act("clear")
    assert scene.orders == []
    assert "Birch: Ash will be standing there." in driver.toasts()[0]
