"""Cards, and the readouts of squares."""

from typing import get_args

from game.content.vocabulary import Condition
from game.model.orders import Move, Order, Watch
from game.tactics.movement.walking import after_move
from game.tactics.preview.danger import path_danger, square_preview
from game.ui.play.preview.card import STATE_TIPS, CardScene
from game.ui.play.preview.readout import percent
from tests.ui.play.helpers import FIELD, ZED, car, click, open_battle, point, scenario


def test_a_square_shows_its_shots_its_cover_and_the_danger_of_the_way(driver):
    grid = FIELD.replace(".A...", ".A..=")
    scene = open_battle(driver, scenario(grid), enemy=[Order(ZED, action=Watch())])
    point(driver, (3, 1))
    view, move = scene.view, Move(((2, 1), (3, 1)))
    steps = path_danger(view, view.units[1], move)
    found = square_preview(view, after_move(view, view.units[1], move))
    assert len(steps) == len(found.shots) == 2
    assert {percent(step.chance) for step in steps} | {percent(s.chance) for s in found.shots} <= set(driver.words())
    assert driver.shows("Zed, hard cover")


def test_a_right_click_opens_the_card_of_an_enemy_or_a_vehicle(driver):
    open_battle(driver, scenario(Z=["ke-1000", "skeinsuit", "inertia-screen", "beltpack"], tail=car((5, 3), side=2)))
    click(driver, (5, 3), button=3)
    assert isinstance(driver.scene, CardScene) and {"Hull", "Zed, driving"} <= set(driver.words())
    driver.click("Next aboard")
    assert {"Skeinsuit", "50/50", "50 SEU", "Dexterity"} <= set(driver.words())
    driver.assert_tidy_everywhere()


def test_pointing_at_a_distant_task_shows_its_progress(driver):
    open_battle(driver, scenario(tail='[[tasks]]\ntitle = "Hack it"\nobject = "console"\nat = [6, 4]\nsuccesses = 3\n'))
    point(driver, (6, 4))
    assert {"Hack it", "0 of 3"} <= set(driver.words())


def test_every_state_has_a_tooltip():
    assert set(get_args(Condition)) <= set(STATE_TIPS)
