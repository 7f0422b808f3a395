from dataclasses import replace
from functools import cache

import pytest

from game.content.maps import parse_map
from game.match import Match, Seat, bot_seats
from game.records import battle_report
from game.ui.menus.results.report import ReportScene
from game.ui.spectator.replay import ReplayScene
from game.ui.widgets import notifications
from game.words.outcomes import outcome_reason


@cache
def fought(grid="111.....222\n111.....222"):
    scenario = parse_map(f'grid = """\n{grid}\n"""')
    with Match(scenario, bot_seats(["recruit"] * len(scenario.squads)), seed=2) as match:
        match.play_out()
        return match.record()


def played_by(*names):
    """The record, with persons of these names (or bots, for None) in the winner's and the loser's seats."""
    seats = [Seat(name or "Recruit", None if name else "recruit") for name in names]
    return replace(fought(), seats=tuple(seats if fought().outcome.winner == 0 else reversed(seats)))


@pytest.mark.parametrize(
    ("names", "headline"), [(("A", None), "Victory"), ((None, "A"), "Defeat"), (("Zoë", "B"), "Victory for Zoë")]
)
def test_the_headline_speaks_to_those_who_played(menu, names, headline):
    menu.open(ReportScene(menu.app, played_by(*names)))
    winner = fought().scenario.field.sides[fought().outcome.winner].name
    assert headline in menu.words() and menu.shows(f"{winner} won: {outcome_reason(fought().outcome).lower()}")


def test_the_report_gives_each_units_deeds_and_each_sides_luck(menu):
    menu.resize((1280, 720))
    menu.open(ReportScene(menu.app, fought()))
    figures, texts = battle_report(fought()), menu.texts()
    for unit in figures.units:
        name = next(text for text in texts if text.words == unit.name)
        row = [text.words for text in texts if abs(text.rect.centery - name.rect.centery) < 4]
        assert str(unit.dealt or "–") in row and str(unit.taken or "–") in row
    assert all(menu.shows(f"{side.rolled} ({round(side.expected)})") for side in figures.sides)


def test_the_report_is_tidy_with_four_sides(menu):
    menu.open(ReportScene(menu.app, fought("111...222\n111...222\n.........\n333...444\n333...444")))
    menu.assert_tidy_everywhere()


def test_the_report_leads_to_the_replay_and_to_a_new_battle_on_the_same_ground(menu):
    record = played_by("A", None)
    menu.open(ReportScene(menu.app, record))
    menu.click("Watch replay")
    assert isinstance(menu.scene, ReplayScene)
    menu.press("escape")
    menu.click("Play again")
    match = menu.scene.kept
    assert (match.battle.scenario, match.seats) == (record.scenario, record.seats) and not match.over


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
def test_the_news_of_medals_covers_none_of_the_report(menu, size, monkeypatch):
    menu.resize(size)
    menu.open(ReportScene(menu.app, fought()))
    menu.app.toast("Service record: veteran beaten, the Victory medal, the Unbroken medal, the Thorough medal.")
    bubbles = []
    monkeypatch.setattr(notifications, "_bubble", lambda canvas, box, *_: bubbles.append(canvas.pixels(box)))
    texts = menu.texts()
    assert bubbles and [text.words for text in texts if text.rect.collidelist(bubbles) >= 0] == []
