"""Whole battles, many units and many cores: `pytest tests/benchmarks/test_battles.py -s`."""

import json
import resource
import statistics
import subprocess
import sys
import time

import pytest

from game import Battle, load_map, make_bot
from game.rules.registry import RULEBOOKS
from tests.benchmarks.armies import town


def play(scenario, rules, seed, turns=None):
    """Processor seconds in all, those of the engine, and turns played."""
    start, engine, bot = time.process_time(), 0, make_bot("veteran", seed)
    with Battle(scenario, rules, seed) as battle:
        while (prompt := battle.prompt) and (turns is None or battle.turn <= turns):
            orders, decided = bot.decide(battle.view(prompt.side), prompt), time.process_time()
            battle.submit(orders)
            engine += time.process_time() - decided
    return time.process_time() - start, engine, min(battle.turn, turns or battle.turn)


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_whole_battle(rules):
    scenario = load_map("crossroads")
    seconds, engine, turns = zip(*(play(scenario, rules, seed) for seed in range(20)), strict=True)
    assert min(turns) > 1
    print(f"\ncrossroads, {rules}: median {statistics.median(seconds):.2f} s, {statistics.mean(turns):.1f} turns")
    print(f"A turn: {1000 * sum(seconds) / sum(turns):.1f} ms; the engine {1000 * sum(engine) / sum(turns):.1f} ms")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_ten_times_the_units(rules):
    small = town(6, 48, 32)
    seconds, engine, turns = map(sum, zip(*(play(small, rules, seed) for seed in range(10)), strict=True))
    big_seconds, big_engine, big_turns = play(town(60, 152, 101), rules, 1, turns=12)
    assert big_turns > 1
    each, big_each = seconds / turns, big_seconds / big_turns
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\n60 against 60, {rules}: {big_each:.2f} s a turn, {big_each / each:.0f} × 6 against 6; {megabytes:.0f} MB")
    print(f"The engine alone: {big_engine / big_turns:.2f} s, {big_engine / big_turns / (engine / turns):.0f} ×")
    bots, big_bots = each - engine / turns, big_each - big_engine / big_turns
    print(f"The bots alone: {big_bots:.2f} s, {big_bots / bots:.1f} ×")


def test_two_cores():
    def run(jobs):
        command = [sys.executable, "-m", "game", "simulate", "crossroads", "--battles", "60", "--json", "--jobs", jobs]
        start = time.perf_counter()
        digest = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["digest"]
        return time.perf_counter() - start, digest

    # Each at its best of three, taken by turns, since a shared machine's speed drifts more than the margin.
    (one, first), (two, second) = map(min, zip(*((run("1"), run("2")) for _ in range(3)), strict=True))
    assert first == second
    print(f"\nsimulate, 60 battles: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f} ×")
