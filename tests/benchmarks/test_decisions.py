"""How long bots think: `pytest tests/benchmarks/test_decisions.py -s`."""

import statistics
import time
from collections import defaultdict

import pytest

from game import Battle, load_map, make_bot
from game.rules.registry import RULEBOOKS

BATTLES = 6


def timed(slices, spans):
    """The decision; the processor seconds of each slice go into `spans`."""
    while True:
        start = time.process_time()
        try:
            next(slices)
        except StopIteration as finished:
            return finished.value
        finally:
            spans.append(time.process_time() - start)


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize("level", ["veteran", "elite"])
@pytest.mark.parametrize(("map", "battles"), [("crossroads", BATTLES), ("market-town", 2)])
def test_a_sides_orders_for_a_turn(level, rules, map, battles):
    """Counts turns that a side begins with all six units. Where units take turns, their goes are added up."""
    scenario, turns, slices = load_map(map), defaultdict(float), []
    for seed in range(battles):
        bot, whole = make_bot(level, seed), {}
        with Battle(scenario, rules, seed) as battle:
            while prompt := battle.prompt:
                view, spans, key = battle.view(prompt.side), [], (seed, prompt.side, prompt.turn)
                battle.submit(timed(bot.deliberate(view, prompt), spans).orders)
                slices += spans
                if whole.setdefault(key, len(view.friends) == 6):
                    turns[key] += sum(spans)
    assert len(turns) > battles
    print(
        f"\n{level}, {map}, {rules}: median {1000 * statistics.median(turns.values()):.0f} ms,",
        f"worst {1000 * max(turns.values()):.0f} ms of {len(turns)};",
        f"slices: 99% under {1000 * statistics.quantiles(slices, n=100)[-1]:.1f} ms, worst {1000 * max(slices):.0f} ms",
    )
