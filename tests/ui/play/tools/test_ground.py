"""Fuel, lamps and barred doors, as a player orders them."""

from game.grid.tiles import Tile
from game.model.orders import Order
from game.tactics.actions.demolish import Demolish
from game.ui.play.tools import describe_order
from tests.ui.play.helpers import click, open_battle, point, scenario, take, wait

YARD = """
    .....%%%%&..........
    .A...%%%%&....!.....
    ...........F.Z......
    #+##........Y.......
    #,,#..!.............
    ####................
"""
NIGHT = 'weather = "night"\nvisibility = 10\ndoor_bars = true'


def test_a_click_on_a_drum_shows_whom_it_catches_and_shoots_it(driver):
    scene = open_battle(driver, scenario(YARD))
    point(driver, (11, 2))
    assert driver.shows("it explodes as the turn ends") and driver.shows("Zed")
    click(driver, (11, 2))
    driver.act("commit")
    wait(driver)
    assert any(isinstance(order.action, Demolish) for orders in scene.match.battle.answers for order in orders)


def test_a_lamp_tells_what_goes_dark(driver):
    open_battle(driver, scenario(YARD, NIGHT))
    point(driver, (14, 1))
    assert driver.shows("The marked ground goes dark.")


def test_a_door_is_barred_from_the_action_bar(driver):
    scene = open_battle(driver, scenario(YARD.replace("#,,#", "#A,#").replace(".A.", "..."), NIGHT))
    take(driver, "Bar door")
    driver.act("commit")
    wait(driver)
    assert scene.match.battle.view(0).terrain[1, 3] is Tile.BARRED_DOOR and driver.shows("Force door")


def test_a_grenade_warns_of_the_drum_beside_its_thrower(driver):
    open_battle(driver, scenario("A.F......Z", A=["frag-grenade"]))
    driver.act("throw")
    point(driver, (3, 0))
    assert driver.shows("It may hole a fuel drum whose blast would catch Ash.")


def test_a_square_to_destroy_says_how_and_the_order_is_named_for_its_goal(driver):
    goal = '[[goals]]\nkind = "destroy"\ntitle = "Break the core"\nside = 1\nat = [4, 0]\n'
    scene = open_battle(driver, scenario("A...o..#Z", tail=goal))
    point(driver, (4, 0))
    assert driver.shows("Break it with Demolish")
    assert describe_order(scene.view, Order(1, action=Demolish((4, 0)))) == "Break the core"
