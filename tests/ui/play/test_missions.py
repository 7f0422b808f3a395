import pytest

from game.content.maps import parse_map
from game.model.orders import Carry, Order, Take, Withdraw
from tests.battle.missions.test_secrets import GRID, PUBLIC, SECRETS
from tests.missions import mission_text
from tests.ui.play.helpers import RULEBOOKS, click, open_battle, order_of, scenario, take, wait

EDGE = "A.....#...Z B.....+...."
PLANS = """
[[items]]
at = [1, 0]
name = "Plans"
[[goals]]
kind = "retrieve"
side = 1
area = { from = [4, 0], to = [4, 1] }
[[triggers]]
when = { turn = 1 }
do = { say = "Hurry {now}" }
"""


def test_the_goals_and_messages_are_shown_and_the_messages_can_be_put_away(driver):
    open_battle(driver, scenario(EDGE, tail=PLANS))
    assert driver.shows("Carry out Plans") and driver.shows("0 of 1") and driver.words().count("Hurry {now}") == 2
    driver.click("Messages")
    assert driver.words().count("Hurry {now}") == 1


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize(("label", "kind"), [("Take", Take), ("Withdraw", Withdraw)])
def test_taking_and_withdrawing_can_be_ordered(driver, rules, label, kind):
    scene = open_battle(driver, scenario(EDGE, tail=PLANS), rules)
    take(driver, label)
    assert isinstance(order_of(scene).action, kind)


def test_carrying_can_be_ordered(driver):
    bomb = '[[triggers]]\nwhen = { turn = 1 }\ndo = { explode = "frag-grenade", at = [0, 0] }'
    scene = open_battle(driver, scenario("B.......A.#Z", tail=bomb, B={"wounds": 99, "stamina": 1}))
    click(driver, (1, 0))
    take(driver, "Carry")
    assert order_of(scene).action == Carry(2)


def test_a_missions_hidden_facts_change_no_pixel(driver):
    def screen(rest):
        open_battle(driver, parse_map(mission_text(GRID, rest)), enemy=[Order(1001)])
        driver.act("commit")
        wait(driver)
        assert driver.scene.view.turn == 2
        return driver.pixels()

    assert screen(PUBLIC) == screen(PUBLIC + SECRETS) != screen(PUBLIC + PLANS)
