import csv
import io
import multiprocessing
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest

from game.content.errors import ContentError
from game.content.maps import parse_map
from game.match import BotFailure, simulate
from game.match.batch import workers
from game.match.batch.inference import wilson_interval
from game.model.events import REFEREE, Harmed, Shot
from game.records import battle_report, load_record
from tests.records.helpers import yard

BOTS = ["recruit", "random"]


@cache
def six():
    return simulate(yard(), 6, BOTS, swap=True, seed=10, jobs=1)


def test_the_results_are_the_same_however_the_work_is_shared_out():
    assert simulate(yard(), 6, BOTS, swap=True, seed=10, jobs=2) == six()
    with ThreadPoolExecutor(3) as threads:
        assert simulate(yard(), 6, BOTS, swap=True, seed=10, executor=threads).digest == six().digest
        assert threads.submit(int).result() == 0


def test_battle_i_uses_seed_plus_i():
    alone = simulate(yard(), 1, BOTS, seed=12)
    assert alone.played[0].digest == six().played[2].digest
    assert len({battle.digest for battle in six().played}) == 6


def test_the_figures_are_those_of_the_records(tmp_path):
    results = simulate(yard(), 6, BOTS, swap=True, seed=10, jobs=1, records=tmp_path / "new")
    records = [load_record(path) for path in sorted((tmp_path / "new").iterdir())]
    assert [[seat.bot for seat in record.seats] for record in records] == [BOTS, BOTS[::-1]] * 3
    winners = Counter(None if (won := r.outcome.winner) is None else r.seats[won].bot for r in records)
    assert (results.wins, results.draws) == ([winners[bot] for bot in BOTS], winners[None])
    assert results.turns == sum(record.turn for record in records)
    assert results.timeouts == sum(record.outcome.timeout for record in records)
    told = [event for record in records for audience, event in record.journal if audience & REFEREE]
    shots = [event.cause for event in told if isinstance(event, Shot)]
    assert results.events["shot"] == len(shots) > 0
    assert results.events["reaction_shot"] == shots.count("reaction")
    assert results.events["opportunity_shot"] == shots.count("opportunity")
    assert results.events["ship_damage"] == 0
    assert sum(results.damage_by_weapon.values()) == sum(event.taken for event in told if isinstance(event, Harmed))
    units = [unit for record in records for unit in battle_report(record).units]
    assert sum(results.friendly_fire) == sum(unit.friendly_fire for unit in units)
    assert results.falls.total() >= sum(unit.fate not in ("up", "escaped") for unit in units) > 0


def test_with_three_sides_the_bots_go_round_and_take_their_squads_along(tmp_path):
    scenario = parse_map("turn_limit = 1\ngrid = '''\n" + "1.....#2.....#3.....\n" * 6 + "'''")
    squads = ["Rangers", "raiders", "boarders"]
    results = simulate(scenario, 3, ["random"] * 3, swap=True, squads=squads, jobs=1, records=tmp_path)
    assert [battle.entrants for battle in results.played] == [(0, 1, 2), (2, 0, 1), (1, 2, 0)]
    second = load_record(sorted(tmp_path.glob("*.json"))[1])
    assert [squad.name for squad in second.scenario.squads] == ["boarders", "rangers", "raiders"]
    assert sum(results.wins) + results.draws == 3


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupt_reports_what_has_finished(jobs):
    def interrupt(done):
        if done == 2:
            raise KeyboardInterrupt

    results = simulate(yard(), 10**6, BOTS, jobs=jobs, progress=interrupt)
    assert (results.battles, results.interrupted) == (2, True)


def test_a_bots_failure_comes_back_from_a_worker_with_its_record(tmp_path):
    (tmp_path / "mine.py").write_text("def decide(view, prompt):\n    raise KeyError('lost')")
    with pytest.raises(BotFailure, match=r"mine\.py.*turn 1.*lost") as caught:
        simulate(yard(), 4, [str(tmp_path / "mine.py"), "random"], jobs=2)
    assert caught.value.record.turn == 1


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"bots": ["random"]}, "needs 2 bots"), ({"squads": ["rangers", "raders"]}, 'did you mean "raiders"')],
)
def test_a_wrong_lineup_is_refused(wrong, cause):
    with pytest.raises(ContentError, match=cause):
        simulate(yard(), 1, **wrong)


@pytest.mark.parametrize(("wins", "battles"), [(1, 2), (7, 40), (130, 200)])
def test_a_wilson_limit_is_a_rate_from_which_the_result_lies_1_96_standard_errors(wins, battles):
    low, high = wilson_interval(wins, battles)
    errors = [(wins / battles - rate) / (rate * (1 - rate) / battles) ** 0.5 for rate in (low, high)]
    assert errors == pytest.approx([1.96, -1.96], abs=0.001)


def test_a_wilson_interval_reaches_the_ends_exactly():
    assert (wilson_interval(0, 10)[0], wilson_interval(10, 10)[1], wilson_interval(0, 0)) == (0, 1, (0, 1))


def test_the_csv_has_a_row_a_battle_and_no_formulas():
    rows = list(csv.DictReader(io.StringIO(replace(six(), map="=1+1", bots=("@a.py", "random")).as_csv())))
    assert [row["seed"] for row in rows] == [str(seed) for seed in range(10, 16)]
    assert (rows[0]["map"], rows[0]["bot_1"], rows[1]["bot_1"]) == ("'=1+1", "'@a.py", "random")
    assert sum(int(row["shot"]) for row in rows) == six().events["shot"]


def test_an_interrupt_keeps_the_results_and_ends_workers_that_are_stuck(tmp_path, monkeypatch):
    def interrupt(done):
        while not (tmp_path / "stuck").exists():
            time.sleep(0.01)
        raise KeyboardInterrupt

    stuck = f"open({str(tmp_path / 'stuck')!r}, 'w').close(); time.sleep(600)"
    bot = f"import time\ndef decide(view, prompt):\n    if prompt.side == 1: {stuck}\n    return []"
    (tmp_path / "mine.py").write_text(bot)
    monkeypatch.setattr(workers, "_GRACE_SECONDS", 0.3)
    results = simulate(yard(), 8, [str(tmp_path / "mine.py"), "random"], swap=True, jobs=2, progress=interrupt)
    assert (results.battles, results.interrupted) == (1, True)
    assert multiprocessing.active_children() == []


def test_a_pair_shares_its_seed_and_keeps_both_records(tmp_path):
    results = simulate(yard(), 4, BOTS, paired=True, seed=10, jobs=1, records=tmp_path)
    assert [(b.seed, b.entrants) for b in results.played] == [(10, (0, 1)), (10, (1, 0)), (11, (0, 1)), (11, (1, 0))]
    assert results.played[3].digest == six().played[1].digest
    assert len(list(tmp_path.glob("*.json"))) == 4
    assert all(battle.luck[0].damage == pytest.approx(-battle.luck[1].damage) for battle in results.played)


def test_a_clear_run_stops_at_the_same_battle_however_the_work_is_shared_out():
    alone = simulate(yard(), 200, BOTS, paired=True, until_clear=True, jobs=1)
    assert alone.clear and alone.battles < 60 and alone.battles % 2 == 0
    with ThreadPoolExecutor(2) as threads:
        assert simulate(yard(), 70, BOTS, paired=True, until_clear=True, executor=threads) == alone
