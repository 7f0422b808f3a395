import json
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

import game
from game.match import Match
from game.match.batch.standings import TournamentBattle, ratings
from game.records import load_record

WATCHER = """
import gc, game
print("noise")
def decide(view, prompt):
    assert not any(type(thing).__name__ == "Battle" for thing in gc.get_objects())
    assert view.side == prompt.side
    return [game.standing_order(view, view.units[id]) for id in prompt.units]
"""


def test_a_round_robin_changes_ends_and_keeps_its_records(enfilade):
    report = enfilade(
        "tournament --bots random,Recruit --maps yard.toml --battles 2 --jobs 1 --records out --json"
    ).json
    assert [(row["bot"], row["battles"], row["wins"]) for row in report["standings"]] == [
        ("Recruit", 2, 2),
        ("random", 2, 0),
    ]
    assert report["cross_table"] == {"random": {"Recruit": 0}, "Recruit": {"random": 2}}
    first_seats = [load_record(battle["record"]).seats[0].bot for battle in report["played"]]
    assert first_seats == ["random", "recruit"]


def test_a_bot_file_plays_in_a_process_that_holds_no_battle(enfilade):
    Path("mine.py").write_text(WATCHER)
    (battle,) = enfilade("tournament --bots mine.py,random --maps yard.toml --battles 1 --seconds 99 --json").json[
        "played"
    ]
    assert battle["forfeit"] is None


@pytest.mark.parametrize(
    ("body", "seconds", "cause"),
    [
        ("while True: pass", 0.2, "ran out of time"),
        ("return [7]", 99, "illegal order"),
        ("__import__('os')._exit(0)", 99, "its process ended"),
    ],
)
def test_a_bot_that_fails_forfeits_and_leaves_no_process(enfilade, body, seconds, cause):
    Path("bad.py").write_text(f"def decide(view, prompt):\n    {body}\n")
    report = enfilade(f"tournament --bots random,bad.py --maps yard.toml --battles 1 --seconds {seconds} --json").json
    assert [(row["wins"], row["forfeits"]) for row in report["standings"]] == [(1, 0), (0, 1)]
    assert cause in report["played"][0]["forfeit"]
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bots elite", "at least two"),
        ("--bots elite,Elite", "named twice"),
        ("--bots elite,gone.py", "gone.py"),
        ("--bots elite,random --seconds nan", "--seconds"),
        ("--bots elite,random --maps three-fords", "2 teams, not 3"),
    ],
)
def test_bad_input_is_refused(enfilade, options, cause):
    run = enfilade(f"tournament {options}")
    assert (run.code, cause in run.err) == (2, True)


def test_ratings_do_not_favour_late_wins_and_grow_surer_with_more_battles():
    battles = [TournamentBattle(index, "m", 0, ("a", "b"), winner) for index, winner in enumerate("aaaaaabbbbb")]
    rated = ratings("ab", battles)
    assert rated["a"][0] > rated["b"][0]
    assert rated["a"][1] < ratings("ab", battles[:2])["a"][1]


def test_a_bot_that_does_not_load_wins_nothing_whoever_it_meets(enfilade):
    Path("a.py").write_text("1 / 0")
    Path("b.py").write_text("def think(): pass")
    Path("late.py").write_text("def decide(view, prompt):\n    return [7]\n")
    report = enfilade("tournament --bots late.py,a.py,b.py --maps yard.toml --battles 1 --jobs 1 --json").json
    rows = {row["bot"]: (row["wins"], row["draws"], row["losses"], row["forfeits"]) for row in report["standings"]}
    assert rows == {"late.py": (2, 0, 0, 0), "a.py": (0, 0, 2, 2), "b.py": (0, 0, 2, 2)}


def test_files_in_the_current_folder_do_not_hide_standard_modules(enfilade):
    Path("mine.py").write_text(WATCHER)
    for name in ("select", "signal", "random", "struct"):
        Path(f"{name}.py").write_text("raise SystemExit(3)")
    command = "-m game tournament --bots mine.py,random --maps yard.toml --battles 1 --seconds 99 --json"
    environment = os.environ | {"PYTHONPATH": str(Path(game.__file__).parents[1])}
    run = subprocess.run([sys.executable, *command.split()], env=environment, capture_output=True, check=True)
    assert [battle["forfeit"] for battle in json.loads(run.stdout)["played"]] == [None]


def test_a_watched_tournament_and_its_records_agree_with_an_unwatched_one(enfilade, monkeypatch):
    tables = []

    def watch(programme, _):
        while battle := programme.current:
            if isinstance(battle, Match):
                battle.play_out()
            programme.advance()
        tables.append(programme.rows())

    monkeypatch.setattr("game.ui.launch.open_tournament", watch)
    line = "tournament --bots random,recruit --maps yard.toml --battles 2 --records out --json"
    assert enfilade(f"{line} --watch").json == enfilade(f"{line} --jobs 1").json
    enfilade("replay out")
    assert tables[0] == tables[1]
    assert [(row.name, row.wins, row.losses) for row in tables[0]] == [("Recruit", 2, 0), ("Random", 0, 2)]
