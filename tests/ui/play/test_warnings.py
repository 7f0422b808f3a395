"""Likely mistakes are asked about before they are played."""

from game.model.orders import Order, Throw
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.warnings import order_warnings
from tests.arena import Arena
from tests.ui.play.helpers import FIELD, WALLED, click, open_battle, scenario, take, wait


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


def test_staying_by_a_live_grenade_is_asked_about(driver):
    open_battle(driver, scenario(WALLED, A=["frag-grenade"]))
    take(driver, "Place")
    click(driver, (2, 1))
    driver.click("Commit orders")
    wait(driver)
    click(driver, (5, 0))
    driver.click("Commit orders")
    assert driver.shows("Birch: It will be in the blast") and not driver.shows("Ash:")


def test_an_ally_is_a_friend_in_the_warnings_of_both_thrower_and_victim():
    gear = ["frag-grenade"]
    battle = Arena("a.......x#A", teams=(1, 2, 1), first=1, a=gear, x=gear).battle
    thrower, victim = sorted((1, 2001), key=lambda id: id not in battle.prompt.units)
    draft = OrderDraft(battle.view(battle.prompt.side), battle.prompt)
    draft.orders = [Order(thrower, action=Throw("frag-grenade", draft.view.units[victim].square))]
    assert any(f" {draft.view.name_of(victim)}" in words.partition(":")[2] for words in order_warnings(draft))
    battle.submit(draft.orders)
    (warning,) = order_warnings(OrderDraft(battle.view(battle.prompt.side), battle.prompt))
    assert warning.endswith(f"It will be where {draft.view.name_of(thrower)} is throwing a frag grenade.")
