"""Few clicks, orders that can be changed, and what the pointer shows."""

from typing import get_args

import pytest

from game.content.vocabulary import Condition
from game.model.events import Shot
from game.model.orders import Cover, Fire, Move, Order, Watch
from game.tactics.movement.walking import after_move
from game.tactics.preview.danger import path_danger, square_preview
from game.ui.play.preview.card import STATE_TIPS, CardScene
from game.ui.play.preview.readout import percent
from tests.ui.play.skirmishes import FIELD, car, click, open_battle, order_of, point, scenario, take, wait

ZED = 1001
WALLED = """
    ......#.........
    .A....#...Z.....
    .B....#.........
    .C....#.........
"""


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
    assert driver.shows("Nobody can stand on wall.")
    click(driver, (6, 1))
    assert (driver.toasts(), scene.orders) == (["Nobody can stand on wall."], [])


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


def test_the_enemys_known_orders_are_drawn_and_its_fields_of_fire_while_a_key_is_held(driver):
    open_battle(driver, enemy=[Order(ZED, action=Cover((5, 2)))])
    assert "covered" in driver.words()
    before = driver.pixels()
    driver.hold("alt")
    assert driver.pixels() != before
    driver.release("alt")
    assert driver.pixels() == before


def test_holding_fire_with_an_empty_gun_is_asked_about(driver):
    scene = open_battle(driver, scenario(FIELD.replace("B", "."), Z=["skeinsuit", "inertia-screen", "backpack"]))
    while scene.view.units[1].kit.arms[0].loaded:
        driver.click("Fire", *["Shots"] * 3)
        click(driver, scene.view.enemies[0].square)
        driver.click("Commit orders")
        wait(driver)
    take(driver, "Hold fire")
    driver.click("Commit orders")
    assert driver.shows("Ash: Its gun is empty")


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


def test_every_state_has_a_tooltip():
    assert set(get_args(Condition)) <= set(STATE_TIPS)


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


def test_the_strip_lists_only_known_units(driver):
    open_battle(driver, scenario(WALLED), "pool")
    assert [label for label in driver.labels() if label.startswith("Initiative")] == [
        f"Initiative {n}" for n in (1, 2, 3)
    ]


def test_by_unit_a_suggestion_is_shown_before_it_is_played(driver):
    scene = open_battle(driver, rules="pool")
    driver.click("Suggest")
    driver.settle()
    suggested = tuple(scene.orders)
    assert suggested and not scene.match.battle.answers
    driver.click("Play the order")
    assert scene.match.battle.answers == [suggested]


def test_an_enemy_who_is_off_screen_can_be_attacked_through_its_badge_at_the_edge(driver):
    scene = open_battle(driver, scenario(".A" + "." * 50 + "Z"))
    assert scene.camera.square_at(scene.square_rect((52, 0)).center) is None
    driver.click_at(scene.cursor.pointers[52, 0].center)
    assert order_of(scene).action.targets == (ZED,) * 3


def test_staying_by_a_live_grenade_is_asked_about(driver):
    open_battle(driver, scenario(WALLED, A=["frag-grenade"]))
    take(driver, "Place")
    click(driver, (2, 1))
    driver.click("Commit orders")
    wait(driver)
    click(driver, (5, 0))
    driver.click("Commit orders")
    assert driver.shows("Birch: It will be in the blast") and not driver.shows("Ash:")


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
    click(driver, (10, 1))
    assert order_of(scene).action.targets == (ZED, ZED)
