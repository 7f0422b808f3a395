"""The report's charts."""

from game.content.maps import parse_map
from game.match import Match, Seat, bot_seats
from game.ui.menus.results.chance_chart import swing_text
from game.ui.menus.results.report import ReportScene
from game.ui.spectator.replay import ReplayScene
from tests.ui.spectator.matches import YARD, recorded, yard


def test_a_click_or_the_keys_watch_a_turn(driver):
    chart = driver.open(ReportScene(driver.app, recorded())).chances
    driver.assert_tidy_everywhere(ellipses=True)
    driver.click("turn 2")
    assert isinstance(driver.scene, ReplayScene) and driver.scene.screening.view.turn == 2
    driver.press("escape")
    driver.tab_to("chances")
    driver.press("left")
    assert driver.shows(swing_text(chart.swings[0]))
    driver.press("return")
    assert isinstance(driver.scene, ReplayScene) and driver.scene.screening.view.turn == 1


def test_no_chance_is_shown_while_a_person_may_play_on(driver):
    with Match(yard(), [Seat("You"), Seat("Foe", "random")]) as match:
        while match.battle.turn < 3:
            match.submit([]) if match.waiting else match.advance()
        driver.open(ReportScene(driver.app, match.record()))
    assert driver.shows("STRENGTH BY TURN") and not driver.shows("Chance of winning")


def test_a_side_that_concedes_neither_gets_away_nor_keeps_its_strength(driver):
    scenario = parse_map(YARD.replace("*...................", "*..............333..") + "[[sides]]\n" * 3)
    with Match(scenario, [Seat("You"), *bot_seats(["random", "random"])]) as match:
        match.play_out()
        match.concede(0)
        match.play_out()
        report = driver.open(ReportScene(driver.app, match.record()))
    assert driver.shows("Conceded") and not driver.shows("Got away")
    first, *later = report.figures.sides[0].health_in_the_fight
    assert first and later and not any(later)
