"""Curtains, watching together, the clock, and lending a seat. Each survives a save."""

from itertools import pairwise

import pytest

from game.content.maps import parse_map
from game.match import Match, Seat
from game.model.orders import Move
from game.records import RecordWriter, Session, read_record
from game.ui.play.together import SharedTurns, TogetherScene
from tests.ui.play.helpers import click, scenario, show, wait

HIDING = "......#...... ......#...Y.. ......####### .A........Z.. ............."


def reloaded(match):
    return Match.resume(read_record(RecordWriter().encode(match.record()), "save"))


def seated(setting, names, rules="column", **session):
    match = Match(setting, [Seat(name) for name in names], rules, 1)
    match.session = Session(**session)
    return reloaded(match)


def three_sides(open_table=False):
    sides = "".join(
        f"[[sides]]\nteam = {team}\nsquad.units = [{{name = 'U{n}'}}]\n" for n, team in enumerate((1, 1, 2))
    )
    setting = parse_map(f"turn_limit = 2\ngrid = '1..#..2..#..3'\n{sides}")
    return setting.model_copy(update={"field": setting.field.model_copy(update={"open_table": open_table})})


def screens(driver, match):
    """Plays to the end. Each prompt's side, and whether a curtain came before it."""
    for side in match.owners:
        match.mark_watched(side, 1)  # No briefings.
    scene, seen, curtain = show(driver, match), [], False
    while not scene.table.over:
        if not scene.table.curtained:
            assert driver.shows(f"{match.seats[scene.table.side].name} Your turn")
            seen.append((scene.table.side, curtain))
        curtain = scene.table.curtained
        driver.press("return")
        wait(driver)
    return seen


@pytest.mark.parametrize(
    ("names", "session", "open_table", "party"),
    [
        ("ABC", {}, False, (0, 0, 1)),
        ("ABC", {"team_curtain": False}, False, (0, 1, 2)),
        (("Ann", "Bo", " ANN"), {"team_curtain": False}, False, (0, 1, 0)),
        ("AAA", {}, False, (0, 0, 0)),
        ("ABC", {}, True, (0, 0, 0)),
    ],
)
def test_a_curtain_falls_only_between_different_viewers(driver, names, session, open_table, party):
    seen = screens(driver, seated(three_sides(open_table), names, "pool", **session))
    sides = [side for side, _ in seen]
    assert set(sides) == {0, 1, 2}
    expected = [party[before] != party[now] for before, now in pairwise(sides)]
    assert [curtain for _, curtain in seen] == [len(set(party)) > 1, *expected]


def test_the_table_watches_only_what_all_saw_and_then_the_curtain_falls(driver):
    def watched(grid):
        scene = show(driver, seated(scenario(grid), "AB", watch_together=True))
        while driver.scene is scene:
            driver.press("return")
            driver.until(lambda: driver.scene is not scene or not scene.busy)
        assert isinstance(driver.scene, TogetherScene) and driver.shows("Everyone may look")
        driver.settle()
        driver.press("return", "return")
        together = driver.scene
        driver.assert_tidy()
        driver.press("return")
        assert scene.table.curtained
        return together.animator, scene.match

    animator, match = watched(HIDING)
    assert {unit.sheet.name for unit in animator.view.units.values()} == {"Ash", "Zed"}
    assert any(event.kind == "shot" for _, event in animator.journal)
    assert show(driver, reloaded(match)) is driver.scene


def test_the_clock_plays_the_orders_given_and_loading_gains_no_time(driver):
    match = Match(scenario(), [Seat("You"), Seat("Foe", "recruit")], "column", 1)
    match.session = Session(clock=30)
    show(driver, match)
    driver.step(seconds=12)
    scene = show(driver, reloaded(match))
    assert driver.shows("0:18")
    click(driver, (2, 1))
    driver.step(seconds=17)
    assert scene.ordering and driver.shows("0:01!")
    driver.step(seconds=1)
    wait(driver)
    assert Move(((2, 1),), "walk") in [order.move for answer in scene.match.battle.answers for order in answer]
    assert scene.view.turn == 2 and driver.shows("0:30")


def test_a_seat_is_lent_to_a_bot_and_taken_back_after_loading(driver):
    setting = scenario("......#...... .A....#...Z..", "turn_limit = 30\nwithdrawal = false")
    match = Match(setting, [Seat("Ann"), Seat("Foe", "recruit")], "column", 1)
    driver.app.play(match)
    driver.step()
    wait(driver)
    driver.press("escape")
    driver.click("Hand to a bot", "Recruit")
    driver.until(lambda: match.battle.turn > 1)
    assert match.seats[0] == Seat("Ann", "recruit") and not match.over
    loaded = reloaded(match)
    driver.app.play(loaded)
    driver.step(2)
    assert driver.scene.view.side == 0 and not driver.scene.view.enemies
    driver.click("Take the seat back")
    wait(driver)
    assert driver.scene.ordering and loaded.seats[0] == Seat("Ann") and loaded.session == Session(assisted=True)


def test_a_concession_that_waits_for_its_prompt_survives_a_save():
    match = seated(scenario(), "AB")
    other = 1 - match.waiting.side
    match.concede(other)
    match = reloaded(match)
    match.submit([])
    match.play_out()
    assert match.battle.outcome.winner == 1 - other


def test_a_side_that_has_left_does_not_blind_the_table():
    sides = "".join(f"[[sides]]\nsquad.units = [{{name = 'U{n}', gear = ['auto-pistol']}}]\n" for n in range(3))
    match = seated(parse_map(f"grid = '1....2..#..3'\n{sides}"), "ABC", watch_together=True)
    turns = SharedTurns(match)
    match.concede(2)
    match.play_out()
    while not turns.due():
        match.submit([])
        match.play_out()
    assert turns.take()
    turns.animator.skip()
    assert {unit.side for unit in turns.animator.view.units.values()} == {0, 1}


def test_with_no_curtain_a_second_press_does_not_end_the_next_players_turn(driver):
    scene = show(driver, seated(scenario(), "AA"))
    first = scene.table.side
    driver.press("return")
    driver.until(lambda: scene.table.side != first, seconds=0.01)
    driver.press("return", "return")
    assert len(scene.match.battle.answers) == 1
