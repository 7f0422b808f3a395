"""Every kind of order can be given with the mouse, with its settings, and shows its odds first."""

from typing import get_args

import pytest

from game.grid.geometry import Direction
from game.model import orders
from game.model.events import Shot
from game.model.orders import (
    HOLD,
    Aid,
    Board,
    Cover,
    Drive,
    Feat,
    Fire,
    Launch,
    Leave,
    Move,
    Order,
    Perform,
    PickUp,
    Plant,
    Reload,
    Spring,
    Strike,
    Throw,
    UseDoor,
    Watch,
    Work,
)
from game.tactics.actions import ACTIONS
from game.tactics.actions.demolish import Demolish
from game.tactics.preview.orders import blast_preview, drive_preview, fire_preview
from game.ui.input.keymap import key_groups
from game.ui.play.preview.readout import percent
from game.ui.play.tools import TOOLS
from game.ui.play.tools.base import Priority
from tests.ui.play.helpers import RULEBOOKS, car, click, open_battle, order_of, pin, point, scenario, take, wait

ZED, YEW = 1001, 1002
CLOSE = """
    ..+.....
    .AZ.....
    .B......
    ..=.....
"""
ROAD = """
    ....................
    .A.....Z......#.....
    ..............#.....
    ..............#.....
    .B............#....Y
"""
CONSOLE = '[[tasks]]\ntitle = "Hack it"\nobject = "console"\nat = [0, 1]\nsuccesses = 3\n'
PISTOLS = ["auto-pistol", "ke-1000"]
HEAVY = {"strength": 100, "gear": ["tube-cluster", "3 x missile-1"]}


def test_every_move_and_action_has_a_tool_and_every_tool_on_the_bar_a_key():
    kinds = {*get_args(get_args(orders.Movement)[0]), *ACTIONS.values()}
    assert {kind for tool in TOOLS for kind in tool.kinds} == kinds
    assert {tool.name for tool in TOOLS if tool.standing != Priority.RARE} <= set(key_groups()["play"].actions)


@pytest.mark.parametrize(
    ("setting", "buttons", "square", "expected"),
    [
        ({}, [], (3, 1), Move(((2, 1), (3, 1)), "walk")),
        ({}, ["Gait"] * 4 + ["End", "On contact"], (2, 1), Move(((2, 1),), "dodge", True, True)),
        ({"A": {"species": "humma"}}, ["Spring"], (8, 3), Spring((8, 3))),
        ({}, ["Prone"], None, Move(prone=True)),
        ({}, [], (10, 1), Fire((ZED,) * 3, "auto-rifle")),
        ({}, ["Fire", "Shots", "Shots", "On movers"], (10, 1), Fire((ZED,) * 2, "auto-rifle", least=30)),
        ({"A": PISTOLS}, ["Fire", "Weapon", "Power", "Power"], (10, 2), Fire((YEW,), "ke-1000", power=3)),
        ({"A": PISTOLS}, ["Fire", "Other hand"], (10, 1), Fire((ZED,) * 3, "auto-pistol", second="ke-1000")),
        ({}, ["Aim"], (10, 1), Fire((ZED,), "auto-rifle", aimed=True)),
        ({}, ["Watch", *["On movers"] * 4], (5, 1), Watch("auto-rifle", least=HOLD)),
        ({}, ["Cover area"], (6, 2), Cover((6, 2), "auto-rifle")),
        ({"A": ["frag-grenade"]}, ["Throw", "Fuse", "Fuse"], (9, 1), Throw("frag-grenade", (9, 1), fuse=1)),
        ({"A": ["3 x sonic-marble"]}, ["Throw", "Count", "Count"], (9, 1), Throw("sonic-marble", (9, 1), count=3)),
        (
            {"A": ["grenade-launcher", "frag-grenade", "smoke-grenade"]},
            ["Throw", "Item"],
            (9, 1),
            Throw("smoke-grenade", (9, 1), launcher="grenade-launcher"),
        ),
        ({"A": HEAVY}, ["Launch", "Count"], (10, 1), Launch("missile-1", (10, 1), ZED, 2)),
        ({"A": ["mine"]}, ["Place"], (2, 1), Plant("mine", (2, 1))),
        ({"A": ["2 x td-19"]}, ["Place", "Count", "Fuse"], (2, 1), Plant("td-19", (2, 1), 2, 2)),
        ({"A": ["shattering-fugue"]}, ["Perform"], (10, 1), Perform("shattering-fugue", ZED)),
        ({"grid": CLOSE, "A": ["knife"]}, [], (2, 1), Strike(ZED, "knife")),
        ({"grid": CLOSE}, ["Melee", "Style"], (2, 1), Strike(ZED, style="wrestle")),
        ({"grid": CLOSE}, ["Demolish"], (2, 3), Demolish((2, 3), "auto-rifle")),
        ({"grid": CLOSE}, ["Open door"], None, UseDoor((2, 0))),
        ({"A": {"species": "yazirian"}}, ["Rage"], None, Feat("rage")),
        ({"tail": car((2, 0), side=None)}, ["Board"], None, Board(5000)),
        ({"grid": ROAD, "tail": car((1, 1))}, ["Get out"], (3, 1), Leave((3, 1))),
        ({"grid": ROAD, "tail": car((1, 1))}, [], (4, 1), Drive(((2, 1), (3, 1)))),
    ],
)
def test_an_order_is_given_with_the_mouse(driver, setting, buttons, square, expected):
    scene = open_battle(driver, scenario(**setting))
    for label in buttons:
        take(driver, label)
    if square:
        click(driver, square)
    assert expected in (order_of(scene).move, order_of(scene).action), driver.toasts()


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_the_odds_shown_before_a_shot_are_those_that_are_rolled(driver, rules):
    scene = open_battle(driver, rules=rules)
    driver.click("Fire")
    driver.click(*["Shots"] * list(scene.controller.desk.armed.shots.options).index(1))
    point(driver, (10, 1))
    attack = fire_preview(scene.view, scene.view.units[1], Fire((ZED,)))[0]
    shown = driver.words()
    assert {percent(attack.chance), f"{attack.harm.mean:.1f}"} <= set(shown)
    click(driver, (10, 1))
    if rules == "column":
        driver.click("Commit orders")
    wait(driver)
    fired = next(event for _, event in scene.match.battle.journal if isinstance(event, Shot))
    assert (fired.attacker, fired.expected) == (1, attack.harm.hundredths)


def test_a_shot_at_a_declared_mover_shows_the_odds_of_the_step_on_which_it_is_fired(driver):
    grid = "................ .A........Z..... ............=... ................"
    hiding = Order(ZED, Move(((11, 1), (12, 1), (13, 1), (13, 2))))
    scene = open_battle(driver, scenario(grid), enemy=[hiding])
    driver.click("Fire", *["Shots"] * 3)
    point(driver, (10, 1))
    shown = driver.words()
    click(driver, (10, 1))
    driver.click("Commit orders")
    wait(driver)
    fired = next(event for _, event in scene.match.battle.journal if isinstance(event, Shot))
    assert fired.cause == "reaction"
    assert f"{fired.expected / 100:.1f}" in shown


def test_a_click_on_a_task_works_on_it_and_shows_the_progress_first(driver):
    scene = open_battle(driver, scenario(tail=CONSOLE))
    point(driver, (0, 1))
    assert {"Hack it", "0 of 3", "to succeed"} <= set(driver.words())
    click(driver, (0, 1))
    assert order_of(scene).action == Work(*scene.view.markers)


def test_shift_clicks_lay_waypoints(driver):
    scene = open_battle(driver)
    pin(driver, (1, 4))
    click(driver, (4, 4))
    assert order_of(scene).move == Move(((1, 2), (1, 3), (1, 4), (2, 4), (3, 4), (4, 4)), "run")


@pytest.mark.parametrize(("turns", "targets", "burst"), [(0, (ZED, YEW, YEW), False), (4, (ZED, YEW), True)])
def test_shift_clicks_split_fire_and_widen_a_burst(driver, turns, targets, burst):
    scene = open_battle(driver)
    driver.click("Fire", *["Shots"] * turns)
    pin(driver, (10, 1))
    click(driver, (10, 2))
    assert order_of(scene).action == Fire(targets, "auto-rifle", burst=burst)


def test_a_unit_can_turn_and_can_hold_its_fire(driver):
    scene = open_battle(driver)
    take(driver, "Face")
    click(driver, (1, 0))
    take(driver, "Hold fire")
    assert scene.orders == [Order(1, None, Direction.NORTH, Watch("auto-rifle")), Order(2)]


def test_pointing_at_a_button_that_needs_no_target_shows_its_odds(driver):
    open_battle(driver, scenario(tail=CONSOLE))
    driver.hover("Work")
    assert {"Hack it", "to succeed"} <= set(driver.words())


def test_a_blade_closes_with_an_enemy_in_one_click(driver):
    scene = open_battle(driver, scenario(A=["medium-sword"]))
    click(driver, (10, 1))
    assert (order_of(scene).move.path[-1], order_of(scene).action) == ((9, 1), Strike(ZED, "medium-sword"))


def test_reloading_and_first_aid_are_offered_once_they_are_of_use(driver):
    shooting = Order(ZED, action=Fire((2, 2, 2)))
    setting = scenario(A=["auto-rifle", "medkit"], Z={"skills": {"projectile": 8}, "gear": ["auto-pistol"]})
    scene = open_battle(driver, setting, enemy=[shooting])
    assert not {"Reload", "First aid"} & set(driver.labels())
    click(driver, (10, 2))
    take(driver, "Hold fire")
    driver.click("Commit orders")
    wait(driver)
    take(driver, "Reload")
    assert order_of(scene).action == Reload("auto-rifle")
    driver.click("Unit 1", "First aid")
    assert order_of(scene).action == Aid(2)


def test_a_weapon_that_was_knocked_away_can_be_picked_up(driver):
    scene = open_battle(driver, scenario(CLOSE, A={"skills": {"martial-arts": 8}, "strength": 100}))
    while "Pick up" not in driver.labels():
        take(driver, "Melee")
        driver.click("Style", "Style")
        click(driver, (2, 1))
        take(driver, "Hold fire")
        driver.click("Commit orders")
        wait(driver)
    assert "U · 45%" in driver.words()
    driver.click("Pick up")
    assert isinstance(order_of(scene).action, PickUp)


def test_a_throw_shows_whom_it_may_catch_and_asks_before_catching_friends(driver):
    scene = open_battle(driver, scenario(A=["frag-grenade"]))
    driver.click("Throw")
    point(driver, (10, 1))
    caught = blast_preview(scene.view, scene.view.units[1], Throw("frag-grenade", (10, 1))).caught
    assert caught and all(percent(each.chance) in driver.words() for each in caught)
    click(driver, (2, 2))
    driver.click("Commit orders")
    assert driver.shows("Ash: It may catch") and "Birch" in " ".join(driver.words())
    driver.click("Cancel")
    assert scene.ordering
    driver.click("Commit orders", "Go ahead")
    assert not scene.ordering


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_click_on_an_enemy_rams_it_at_the_odds_shown(driver, rules):
    scene = open_battle(driver, scenario(ROAD, tail=car((1, 1)), B={"reaction": 1}), rules)
    view = scene.view.copy()
    point(driver, (7, 1))
    shown = driver.words()
    click(driver, (7, 1))
    found = drive_preview(view, view.units[1], order_of(scene).move)
    assert {f"ram {percent(found.rams[0].chance)}", "Braking distance", f"{found.braking} m"} <= set(shown)


def test_a_driver_can_pick_a_speed_and_is_warned_of_driving_through_a_wall(driver):
    scene = open_battle(driver, scenario(ROAD, tail=car((8, 2))))
    click(driver, (11, 2))
    slow = len(order_of(scene).move.path)
    driver.click("Unit 1", "Speed")
    assert len(order_of(scene).move.path) > slow
    driver.click(*["Speed"] * (len(scene.controller.desk.settings[0].options) - 1), "Walls")
    click(driver, (14, 2))
    driver.click("Commit orders")
    assert driver.shows("It will crash into the wall")


def test_a_setting_that_no_square_allows_does_not_take_the_tool_away(driver):
    scene = open_battle(driver, scenario("#### #AB# #### ...Z", A=["frag-grenade", "mine"]))
    take(driver, "Place")
    for _ in range(2):
        driver.click("Item")
        assert scene.controller.desk.armed.label == "Place"


def test_only_what_a_unit_can_do_is_offered_and_a_key_says_why_not(driver):
    open_battle(driver, scenario("A.#.Z", A=["auto-rifle"]))
    driver.click("More…")
    assert not {"Fire", "Throw", "Drive", "Reload", "Spring", "Melee"} & set(driver.labels())
    driver.press("escape", "f")
    assert driver.toasts() == ["Ash: No enemy is in sight."]
