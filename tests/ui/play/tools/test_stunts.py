"""Stunts are ordered with the mouse, show their odds, and are played and logged."""

import pytest

from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle, TimedBlow
from tests.ui.play.helpers import RULEBOOKS, ZED, car, click, open_battle, order_of, point, scenario, take, wait

YARD = """
    ...~......
    .A.~......
    ...~......
    .=..Z.....
    ..........
"""
CASES = [
    (["Jump"], (4, 1), Jump((4, 1)), "jump|trips"),
    (["Dive"], (0, 2), Dive((0, 2)), "dives"),
    (["Tackle"], (4, 3), Tackle(ZED), "tackle"),
    (["Shove"], (1, 3), Shove((1, 3), True), "topple"),
    (["Shove", "Way"], (1, 3), Shove((1, 3)), "the cover"),
    (["Snatch"], (1, 3), Snatch((1, 3)), "snatches|finds nothing"),
]


@pytest.mark.parametrize(
    ("rules", "buttons", "square", "expected", "words"),
    [(RULEBOOKS[number % 3], *case) for number, case in enumerate(CASES)],
)
def test_a_click_moves_up_and_does_the_stunt(driver, rules, buttons, square, expected, words):
    scene = open_battle(driver, scenario(YARD), rules)
    for label in buttons:
        take(driver, label)
    point(driver, square)
    assert {"to succeed", "to floor it"} & set(driver.words())
    click(driver, square)
    assert order_of(scene).action == expected
    if rules == "column":
        driver.press("return")
    wait(driver)
    assert any(word in line.text for line in scene.table.animator.log.lines for word in words.split("|"))


def test_a_timed_blow_is_offered_once_an_enemy_vehicle_is_known(driver):
    scene = open_battle(driver, scenario(YARD, tail=car((7, 0), side=2), A=["club"]))
    take(driver, "Timed blow")
    click(driver, (1, 1))
    assert order_of(scene).action == TimedBlow("club")


def test_to_topple_cover_on_an_enemy_it_goes_round_to_the_other_side(driver):
    scene = open_battle(driver, scenario("A.....\n......\n...=Z.\n......"))
    take(driver, "Shove")
    click(driver, (3, 2))
    assert order_of(scene).move.path[-1] == (2, 2)
