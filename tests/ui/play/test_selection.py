"""Which unit is selected, and what a click on a square does."""

import pytest

from game.model.orders import Cover, Order, Watch
from tests.ui.play.helpers import FIELD, WALLED, ZED, car, click, open_battle, order_of, point, scenario


def test_a_move_keeps_firing_at_will_and_selects_the_next_unit(driver):
    scene = open_battle(driver, scenario(WALLED))
    click(driver, (3, 1))
    assert (order_of(scene).action, scene.selected) == (Watch("auto-rifle"), 2)


def test_a_move_and_an_attack_take_two_clicks_a_unit(driver):
    scene = open_battle(driver)
    for square in ((3, 0), (10, 1), (3, 3), (10, 2)):
        click(driver, square)
    assert [(order.move.path[-1], order.action.targets[0]) for order in scene.orders] == [
        ((3, 0), 1001),
        ((3, 3), 1002),
    ]


@pytest.mark.parametrize(("x", "gait"), [(6, "walk"), (7, "run"), (17, "sprint")])
def test_a_click_takes_the_gentlest_gait(driver, x, gait):
    scene = open_battle(driver, scenario(".A" + "." * 20 + "#Z"))
    click(driver, (x, 0))
    assert order_of(scene).move.gait == gait


def test_a_passenger_with_nothing_to_do_is_passed_over_and_says_why_it_cannot_move(driver):
    scene = open_battle(driver, scenario(WALLED, tail=car((3, 0), crew=2)))
    passenger, visited = scene.view.crew(5000)[1], set()
    for square in ((5, 1), (0, 0), (0, 3)):
        visited.add(scene.selected)
        click(driver, square)
    assert visited == {1, 2, 3} - {passenger.id}
    driver.click(f"Unit {passenger.id}")
    click(driver, (1, 0))
    assert f"{passenger.sheet.name} is a passenger" in driver.toasts()[-1]


def test_an_order_stays_on_show_under_the_pointer_and_a_second_click_does_not_replace_it(driver):
    scene = open_battle(driver, scenario(FIELD.replace("B", ".")))
    driver.click("Cover area")
    click(driver, (5, 2))
    click(driver, (5, 2))
    assert scene.orders == [Order(1, action=Cover((5, 2), "auto-rifle"))] and driver.shows("Shots in hand")


def test_a_settings_key_changes_the_attack_that_is_pointed_at(driver):
    scene = open_battle(driver)
    point(driver, (10, 1))
    driver.act("manner")
    driver.act("manner")
    click(driver, (10, 1))
    assert order_of(scene).action.targets == (ZED, ZED)
