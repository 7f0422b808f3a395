"""Demos, replays, tournaments and their commentary, in the long test language."""

from dataclasses import replace

from game import load_map
from game.language import tr
from game.match import Match, Seat, bot_seats, load_script
from game.match.batch.programmes import LiveProgramme
from game.match.batch.tournament import schedule_tournament
from game.match.commentary.incidents import CONFIG
from game.match.tally import Row
from game.records import Session
from game.records.session import Forfeit
from game.ui.menus.results.report import ReportScene
from game.ui.spectator.demo import DemoScene
from game.ui.spectator.standings import StandingsScene
from game.ui.spectator.tournament import TournamentScene
from tests.match.test_commentary import played
from tests.ui.accented import assert_translated


def finished():
    return played("crossroads", "column", 3)[0]


def test_every_line_of_the_commentary(foreign):
    assert [line for table in CONFIG.values() for line in table.get("lines", ()) if tr(line) == line] == []


def test_a_demo_with_its_panels(foreign):
    scene = foreign.open(DemoScene(foreign.app, iter([load_script("opportunity-fire").match()])))
    foreign.act("why")
    foreign.act("next-unit")
    foreign.until(lambda: scene.screening.caption)
    assert_translated(foreign)
    foreign.act("take-over")
    assert_translated(foreign)


def test_a_tournament_from_its_title_to_its_winner(foreign):
    programme = LiveProgramme(schedule_tournament(["recruit", "random"], ["crossroads"], 1, 9, None, 0, None))
    scene, captions = foreign.open(TournamentScene(foreign.app, programme)), set()
    assert_translated(foreign)
    foreign.until(lambda: scene.presenter.card.kind == "squad", seconds=1)
    assert_translated(foreign)
    while len(captions) < 4:
        scene.update(0.5)
        if scene.presenter.caption not in captions:
            captions.add(scene.presenter.caption)
            assert_translated(foreign)
    foreign.act("skip")
    foreign.until(lambda: scene.presenter.card and scene.presenter.card.kind == "result")
    assert_translated(foreign)
    foreign.act("skip")
    assert_translated(foreign)


def test_the_tally(foreign):
    rows = [Row(f"{number}.", 20 - number, 1, number, number // 2) for number in range(20)]
    foreign.open(StandingsScene(foreign.app, rows, 210, None, tr("Next: {title}", title=tr("Crossroads"))))
    assert_translated(foreign)


def test_a_replay_its_highlights_and_its_charts(foreign):
    foreign.app.replay(finished())
    foreign.step()
    assert_translated(foreign)
    foreign.act("take-over")
    assert_translated(foreign)
    foreign.app.highlights(finished())
    foreign.step()
    assert_translated(foreign)
    foreign.open(ReportScene(foreign.app, finished()))
    assert_translated(foreign)
    forfeited = replace(finished().until(400), session=Session(forfeits=(Forfeit(side=0, turn=1, cause="1/0"),)))
    foreign.open(ReportScene(foreign.app, forfeited))
    assert_translated(foreign)


def test_the_questions_of_a_fogged_replay(foreign):
    for seats in ([Seat("You"), *bot_seats(["random"])], [Seat("Player 1"), Seat("Player 2")]):
        with Match(load_map("crossroads"), seats) as match:
            foreign.app.replay(match.record())
        foreign.step()
        assert_translated(foreign)
        foreign.click(tr("Lift fog"))
        assert_translated(foreign)
