"""Repeating and suggesting orders."""

from game.model.orders import Cover, Order
from tests.ui.play.helpers import WALLED, click, open_battle, scenario, take, wait


def test_last_turns_orders_can_be_kept(driver):
    scene = open_battle(driver, scenario(WALLED))
    driver.click("Cover area")
    click(driver, (4, 1))
    driver.click("Commit orders")
    wait(driver)
    driver.click("Repeat")
    assert scene.orders == [Order(1, action=Cover((4, 1), "auto-rifle"))]


def test_a_suggestion_fills_in_only_the_units_with_no_order(driver):
    scene = open_battle(driver)
    take(driver, "Hold fire")
    driver.click("Suggest")
    driver.settle()
    assert [order.unit for order in scene.orders] == [1, 2]
    assert scene.orders[0] == Order(1)
    assert driver.toasts()[-1] == scene.controller.desk.plan and scene.controller.desk.plan.startswith("The plan: ")


def test_a_suggestion_leaves_the_odds_to_the_panel(driver):
    scene = open_battle(driver)
    driver.click("Suggest")
    driver.settle()
    reasons = " ".join(scene.controller.desk.reasons.values())
    assert "with the Auto-rifle" in reasons and "%" not in reasons
