"""What the commands hand to the window. The window's own tests take it from there."""

import multiprocessing
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image

from game.match import Match, Seat
from game.records import save_record
from game.ui import launch
from tests.records.helpers import fought, yard

FOUR = "grid = '''\n" + "1....#2....#3....#4....\n" * 6 + "'''"


@pytest.fixture
def opened(monkeypatch):
    """The matches, records and libraries that windows were opened with."""
    seen = []
    for name in ("open_menu", "open_battle", "open_replay"):
        monkeypatch.setattr(launch, name, lambda first, *_: seen.append(first))
    monkeypatch.setattr(launch, "open_demo", lambda matches, _: seen.extend(islice(matches, 3)))
    yield seen
    for match in seen:
        if isinstance(match, Match):
            match.close()


@pytest.mark.parametrize("line", ["play saddle --bot mine.py", "demo saddle --bots mine.py,random"])
def test_the_window_runs_a_bot_file_in_a_process_that_ends_with_its_match(enfilade, monkeypatch, line):
    Path("mine.py").write_text("def decide(view, prompt):\n    return []\n")
    running = []

    def show(match):
        with match:
            running.append(len(multiprocessing.active_children()))

    monkeypatch.setattr(launch, "open_battle", lambda match, _: show(match))
    monkeypatch.setattr(launch, "open_demo", lambda matches, _: show(next(matches)))
    assert enfilade(line).code == 0
    assert (running, multiprocessing.active_children()) == ([1], [])


def players(match):
    return [seat.bot or seat.name for seat in match.seats]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("play", ["You", "veteran"]),
        ("play yard.toml --bot Elite", ["You", "elite"]),
        ("play yard.toml --hotseat", ["Player 1", "Player 2"]),
        ("play four.toml --hotseat", ["Player 1", "Player 2", "Player 3", "Player 4"]),
        ("play four.toml --hotseat --bot recruit", ["Player 1", "Player 2", "recruit", "recruit"]),
        ("play four.toml --names Zoë,Al,Bo", ["Zoë", "Al", "Bo", "veteran"]),
        ("play yard.toml --side 2", ["veteran", "You"]),
        ("play boarding-action", ["You", "recruit"]),
        ("play boarding-action --side 2", ["veteran", "You"]),
        ("play solo.json", ["recruit", "Zoë"]),
        ("play solo.json --bot elite", ["elite", "Zoë"]),
        ("play solo.json --hotseat", ["Player 1", "Zoë"]),
        ("play bots.json", ["You", "recruit"]),
    ],
)
def test_play_seats_people_and_bots(enfilade, opened, line, expected):
    Path("four.toml").write_text(FOUR)
    save_record(fought().until(0), "bots.json")
    with Match(yard(), [Seat("Recruit", "recruit"), Seat("Zoë")]) as match:
        save_record(match.record(), "solo.json")
    assert enfilade(line).code == 0
    assert players(opened[0]) == expected


def test_play_takes_the_rulebook_and_seed_but_not_for_a_saved_battle(enfilade, opened):
    enfilade("play yard.toml --rules Pool --seed 9")
    assert (opened[0].battle.rules, opened[0].battle.seed) == ("pool", 9)
    save_record(fought().until(0), "begun.json")
    assert "keeps its own" in enfilade("play begun.json --rules pool").err


def test_no_command_lifts_the_fog_of_a_seat_that_is_lent_to_a_bot(enfilade, opened):
    with Match(yard(), [Seat("Recruit", "recruit"), Seat("Zoë")]) as match:
        match.lend(1)
        save_record(match.record(), "lent.json")
    assert "not over" in enfilade("replay lent.json --gif all.gif").err
    assert "keeps its fog" in enfilade("play lent.json --open-table").err
    enfilade("play lent.json")
    enfilade("play lent.json --bot elite")
    assert [match.owners for match in opened] == [[1], [1]]


def test_play_can_open_the_table(enfilade, opened):
    enfilade("play yard.toml --open-table")
    assert opened[0].battle.view(0).units.keys() == opened[0].battle.view(None).units.keys()
    assert opened[0].battle.scenario.field.open_table


def test_a_finished_battle_is_replayed_and_not_played(enfilade, opened):
    save_record(fought(), "over.json")
    assert "enfilade replay" in enfilade("play over.json").err
    assert (enfilade("replay over.json").code, opened) == (0, [fought()])


def test_a_demo_is_one_battle_unless_it_loops(enfilade, opened):
    enfilade("demo yard.toml --bots random,elite --seed 5")
    enfilade("demo yard.toml --seed 7 --loop")
    assert [match.battle.seed for match in opened] == [5, 7, 8, 9]
    assert players(opened[0]) == ["random", "elite"]


def test_a_script_is_found_by_name_and_a_bare_loop_goes_through_them(enfilade, opened):
    enfilade("demo Ramming-Speed")
    enfilade("demo --loop")
    assert (opened[0].battle.rules, opened[0].director is not None) == ("percentile", True)
    assert len({match.battle.scenario.field.name for match in opened[1:]}) == 3


def test_a_broken_mod_does_not_keep_the_menu_shut(enfilade, opened):
    run = enfilade("--mod gone")
    assert (run.code, len(opened), "warning: gone" in run.err) == (0, 1, True)


def test_a_gif_is_written_without_a_window(enfilade, opened):
    Path("yard.toml").write_text(Path("yard.toml").read_text("utf-8").replace("limit = 8", "limit = 1"), "utf-8")
    assert (enfilade("demo yard.toml --bots random,random --seed 1 --gif show.gif").code, opened) == (0, [])
    assert Image.open("show.gif").n_frames > 1


def test_campaign_play_opens_a_new_file_and_refuses_a_damaged_one(enfilade, monkeypatch):
    paths = []
    monkeypatch.setattr(launch, "open_campaign", lambda path, _: paths.append(path))
    Path("torn.json").write_text("{")
    assert [enfilade(f"campaign play {file}").code for file in ("", "new.json", "torn.json")] == [0, 0, 2]
    assert paths == [None, Path("new.json")]


def test_a_solo_save_opened_as_hotseat_calls_nobody_you(enfilade, opened):
    enfilade("play yard.toml")
    save_record(opened[0].record(), Path("solo.json"))
    enfilade("play solo.json --hotseat")
    assert [seat.name for seat in opened[1].seats] == ["Player 1", "Player 2"]


def test_a_demo_limits_a_bots_time(enfilade, opened):
    enfilade("demo yard.toml")
    enfilade("demo yard.toml --seconds 2")
    assert [match.host.seconds for match in opened] == [10, 2]
