"""The table's options in set-up, handicaps, rematches and the running score."""

import json

import pytest

from game.content.errors import ContentError
from game.content.maps import load_map
from game.match import Match, Seat
from game.match.score import score_after
from game.records import RecordWriter, Session, read_record
from game.ui.menus.results.report import ReportScene
from game.ui.menus.skirmish.rematch import has_roles, score_text, with_ends_changed
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.menus.skirmish.skirmish_config import with_handicaps
from tests.ui.play.helpers import scenario


def won_by(side, setting, seats, session):
    match = Match(setting, seats, "column", 1)
    match.session = session
    match.concede(1 - side)
    match.play_out()
    while not match.over:
        match.submit([])
        match.play_out()
    return read_record(RecordWriter().encode(match.record()), "save")


def test_set_up_warns_of_handovers_and_offers_one_roll_a_side(driver):
    setup = driver.open(SetupScene(driver.app, "hotseat"))
    assert not driver.shows("change hands")
    driver.click("Rulebook")
    assert driver.shows("will change hands about")
    driver.assert_tidy_everywhere(ellipses=True)
    driver.click("One roll a side")
    assert setup.plan.initiative == "side" and not driver.shows("change hands")


def test_the_options_reach_the_battle(driver):
    driver.open(SetupScene(driver.app, "hotseat"))
    driver.click("Table…", "Open table", "clock", "Handicap 2", "Handicap 2")
    driver.assert_tidy_everywhere()
    driver.click("Done", "Start hotseat")
    match, usual = driver.app.match, load_map("crossroads")
    before, after = (each.catalogue.squad_points(each.squads[1]) for each in (usual, match.battle.scenario))
    assert before < after <= before + 100 and match.battle.scenario.squads[0] == usual.squads[0]
    assert match.session.clock == 30 and match.battle.scenario.field.open_table and not driver.scene.table.curtained


@pytest.mark.parametrize("roles", [False, True])
def test_a_handicap_and_the_score_follow_the_player_to_the_other_end(roles):
    usual = scenario(tail='[[goals]]\nkind = "survive"\nside = 1\ncount = 5\n' if roles else "", Y=["knife"])
    assert has_roles(usual) == roles
    setting, session = with_handicaps(usual, Session(), [0, 200])
    second = with_ends_changed(won_by(1, setting, [Seat("Ann"), Seat("Bo")], session))
    assert [seat.name for seat in second.seats] == ["Bo", "Ann"]
    assert second.scenario.squads[1] == usual.squads[roles]
    assert second.scenario.squads[0].units[:2] == usual.squads[not roles].units != second.scenario.squads[0].units
    record = won_by(0, *second)
    assert score_text(score_after(record), ["Ann", "Bo"]) == "Bo: 2  ·  Ann: 0"
    assert with_ends_changed(record).scenario.squads == setting.squads


def test_the_score_goes_on_to_another_map(menu):
    menu.open(ReportScene(menu.app, won_by(0, scenario(), [Seat("Ann"), Seat("Bo")], Session(wins={"bo": 2}, draws=1))))
    assert menu.shows("Bo: 2  ·  Ann: 1  ·  drawn: 1")
    menu.assert_tidy_everywhere(ellipses=True)
    menu.click("Another map", "Start hotseat")
    assert menu.app.match.session == Session(wins={"ann": 1, "bo": 2}, draws=1)
    assert menu.app.match.seats == (Seat("Ann"), Seat("Bo"))


@pytest.mark.parametrize("session", [{"lent": [3]}, {"handicaps": [50]}, {"clock": -1}, {"watched_together": 10**6}])
def test_a_broken_session_is_refused_with_its_place(session):
    saved = json.loads(RecordWriter().encode(Match(scenario(), [Seat("Ann"), Seat("Bo")]).record()))
    with pytest.raises(ContentError, match=f"session.{next(iter(session))}"):
        read_record(json.dumps(saved | {"session": session}).encode(), "save")
