"""Likely mistakes are asked about before they are played."""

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
