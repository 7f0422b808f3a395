"""Tournaments and tallies on the screen."""

import pytest

from game.content.errors import ContentError
from game.match import Match, Seat, bot_seats
from game.match.batch.programmes import LiveProgramme, RecordedProgramme
from game.match.batch.tournament import schedule_tournament
from game.match.players import BotHost
from game.match.tally import Row, Tally
from game.records import save_record
from game.ui.spectator.demo import DemoScene
from game.ui.spectator.standings import StandingsScene, winner_text
from game.ui.spectator.tournament import TournamentScene
from tests.ui.spectator.matches import bot_match, recorded, yard

BROKEN = "def decide(view, prompt):\n    if prompt.turn == 2:\n        raise ValueError('no idea')\n    return []\n"
STUCK = "import time\ndef decide(view, prompt):\n    time.sleep(600)\n"


def bot_file(folder, text):
    (path := folder / "mine.py").write_text(text)
    return str(path)


def skip_to_result(driver):
    scene = driver.scene
    driver.act("skip")
    driver.until(lambda: scene.presenter.card and scene.presenter.card.kind == "result")


def test_a_forfeit_is_shown_with_its_cause_live_and_from_the_records(driver, tmp_path):
    bots, folder = [bot_file(tmp_path, BROKEN), "random"], tmp_path / "out"
    live = LiveProgramme(schedule_tournament(bots, [yard()], 1, 99, None, 0, folder))
    for programme in (lambda: live, lambda: RecordedProgramme(folder)):
        driver.open(TournamentScene(driver.app, programme()))
        assert driver.shows("BATTLE 1 OF 1") and driver.shows("mine.py")
        skip_to_result(driver)
        assert all(map(driver.shows, ("Victory for Random", "MINE.PY FAILED IN TURN 2", "no idea")))
        driver.act("skip")
        assert driver.shows("Random wins the tournament")
        assert driver.scene.rows[1][:5] == ("mine.py", 0, 0, 1, 1)


def test_the_standings_come_between_battles_and_then_give_way(driver):
    programme = LiveProgramme(schedule_tournament(["random", "recruit"], [yard()], 2, 9, None, 0, None))
    scene = driver.open(TournamentScene(driver.app, programme))
    skip_to_result(driver)
    for _ in range(3):
        driver.hold("x")
    assert driver.shows("Next: Recruit against Random, on Yard")
    driver.assert_tidy_everywhere()
    driver.until(lambda: driver.scene is scene, seconds=1)
    programme.close()
    assert (len(programme.results.played), programme.results.interrupted) == (1, True)


def test_a_slow_bot_is_named_to_an_audience_and_to_its_opponent(driver, tmp_path, monkeypatch):
    stuck, host = bot_file(tmp_path, STUCK), BotHost(own_process=True, seconds=99)
    driver.open(DemoScene(driver.app, iter([Match(yard(), bot_seats([stuck, "random"]), host=host)]), presenting=True))
    driver.until(lambda: driver.shows("mine.py is thinking: "), seconds=1)
    monkeypatch.setattr("game.match.match._LONG_THOUGHT", -1)
    with Match(yard(), [*bot_seats([stuck]), Seat("You")], host=host) as match:
        for _ in range(20):
            match.submit([]) if match.waiting else match.advance()
        assert match.notices == ["mine.py is still thinking."]


def test_files_of_one_name_are_told_apart(tmp_path):
    for name in ("ann", "bo"):
        (tmp_path / name).mkdir()
    bots = [bot_file(tmp_path / "ann", ""), bot_file(tmp_path / "bo", ""), "elite"]
    names = schedule_tournament(bots, [yard()], 1, 9, None, 0, None).names
    assert list(names.values()) == ["ann/mine.py", "bo/mine.py", "Elite"]


def test_a_folder_never_shows_a_persons_unfinished_battle(tmp_path):
    with Match(yard(), [Seat("You"), Seat("Foe", "random")]) as match:
        save_record(match.record(), tmp_path / "1.json")
    with pytest.raises(ContentError, match="no records of a tournament"):
        RecordedProgramme(tmp_path)


def test_equal_results_share_the_win():
    assert winner_text([Row("A", 1, 0, 1, 0, 25.1), Row("B", 1, 0, 1, 0, 24.9)]) == "A tie: A and B"


def test_a_loop_keeps_a_tally_by_side_where_the_bots_are_alike(driver):
    scene = driver.open(DemoScene(driver.app, (bot_match() for _ in range(3))))
    winner = recorded().scenario.field.sides[recorded().outcome.winner].name
    for battles in (1, 2):
        scene.match.play_out()
        scene.screening.animator.skip()
        driver.act("skip")
        assert isinstance(driver.scene, StandingsScene) and driver.scene.rows[0] == Row(winner, wins=battles)
        driver.act("skip")


def test_a_stand_ins_win_is_a_loss_for_the_bot_that_failed(tmp_path):
    tally = Tally()
    with Match(yard(), bot_seats([bot_file(tmp_path, BROKEN), "random"])) as match:
        tally.begin(match)
        while match.busy:
            match.advance()
        tally.count(match)
    assert tally.rows == [Row("Random", wins=1), Row("mine.py", losses=1, forfeits=1)]
