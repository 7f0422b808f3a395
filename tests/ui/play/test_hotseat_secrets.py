"""No player is shown another's screen by a late key, an open table or a curtain that cannot be dropped."""

import pytest

from game.match import Match, Seat
from game.match.seating import screen_viewers
from game.records import Session
from game.ui.menus.in_battle.briefing import BriefingScene, opening_view
from tests.ui.play.helpers import WALLED, click, scenario, show, wait

SEATS = Seat("Ann"), Seat("Bo")


def opened(setting):
    return setting.model_copy(update={"field": setting.field.model_copy(update={"open_table": True})})


def run_out_the_clock(driver, setting):
    match = Match(setting, SEATS, "column", 1)
    match.session = Session(clock=30)
    scene = show(driver, match)
    if scene.table.curtained:
        driver.press("return")
        wait(driver)
    driver.step(seconds=30)
    driver.step(4, seconds=0.4)
    return scene


def test_a_late_key_or_click_does_not_lift_the_next_curtain(driver):
    scene = run_out_the_clock(driver, scenario(WALLED))
    assert driver.shows("Time is up")
    driver.press("return")
    driver.press("space")
    assert not scene.table.end_handover() and scene.table.curtained
    driver.step(4, seconds=0.4)
    driver.press("return")
    assert not scene.table.curtained


def test_a_late_key_does_not_end_the_next_players_turn_at_an_open_table(driver):
    scene = run_out_the_clock(driver, opened(scenario(WALLED)))
    assert scene.ordering and len(scene.match.battle.answers) == 1
    driver.press("return")
    assert driver.scene is scene and scene.ordering and len(scene.match.battle.answers) == 1


def test_the_curtain_drops_again_and_keeps_the_orders(driver):
    match = Match(scenario(WALLED), SEATS, "column", 1)
    driver.app.play(match)
    driver.settle()
    scene = driver.scene
    driver.press("return")
    wait(driver)
    x, y = scene.controller.desk.unit.square
    click(driver, (x + 1, y))
    orders = list(scene.orders)
    while driver.scene is scene:
        driver.press("escape")
    driver.click("Drop the curtain")
    driver.press("escape")
    assert driver.labels() == ["I am ready"] and driver.shows(match.seats[scene.table.side].name)
    driver.step(seconds=1)
    driver.press("return")
    assert driver.scene is scene and orders and scene.orders == orders


@pytest.mark.parametrize(
    ("tail", "parties"),
    [
        ("", 1),
        ('[[triggers]]\nwhen = {turn = 1}\ndo = {say = "For all"}', 1),
        ('[[triggers]]\nwhen = {turn = 1}\ndo = {say = "For one", to = 1}', 2),
        ('[[mines]]\ntype = "mine"\nat = [3, 3]\nside = 1', 2),
        (
            '[[goals]]\nkind = "survive"\nside = 1\ncount = 5\ntitle = "Last"\nhidden = true\n'
            '[[triggers]]\nwhen = {turn = 2}\ndo = {reveal = "Last"}',
            2,
        ),
    ],
)
def test_an_open_table_keeps_its_curtain_where_a_side_has_secrets(tail, parties):
    assert len(set(screen_viewers(opened(scenario(tail=tail)), SEATS, Session()).values())) == parties


@pytest.mark.parametrize("open_table", [True, False])
def test_a_private_briefing_is_covered_while_a_rival_looks_on(driver, open_table):
    setting = scenario().model_copy(update={"briefings": ("Go by the ford", "")})
    match = Match(opened(setting) if open_table else setting, SEATS, "column", 1)
    driver.open(BriefingScene(driver.app, match, opening_view(match, 0)))
    assert bool(driver.shows("Go by the ford")) != open_table
    if open_table:
        driver.click("Show my secret")
        assert driver.shows("Go by the ford")
