"""Plays every stock squad without talents against every other, and prints a table.

python -m tests.benchmarks.squad_balance --battles 4
"""

import argparse
from collections import Counter
from concurrent.futures import Executor
from itertools import combinations, product
from typing import get_args

from game.content.library import stock_catalogue
from game.content.maps import load_map
from game.content.rulebooks import RulebookName
from game.match import simulate
from game.match.batch.inference import wilson_interval
from game.match.batch.workers import cpu_count, worker_pool

RULEBOOKS = get_args(RulebookName)
# The raiders are the rangers under other names. Squads with talents are measured in talent_squads.py.
STOCK = stock_catalogue()
SQUADS = [
    name for name, squad in STOCK.squads.items() if name != "raiders" and not any(map(STOCK.talents_of, squad.units))
]

Tally = Counter[tuple[str, str]]
"""By squad and rulebook."""


def round_robin(maps: list[str], battles: int, seed: int, executor: Executor) -> tuple[Tally, Tally]:
    """Battles won, and battles fought. Each pair changes ends after every battle."""
    won: Tally = Counter()
    fought: Tally = Counter()
    for number, (scenario, rules, pair) in enumerate(product(map(load_map, maps), RULEBOOKS, combinations(SQUADS, 2))):
        first = seed + number * battles
        results = simulate(scenario, battles, swap=True, rules=rules, seed=first, squads=pair, executor=executor)
        if results.interrupted:
            break
        for squad, wins in zip(pair, results.wins, strict=True):
            won[squad, rules] += wins
            fought[squad, rules] += results.battles
    return won, fought


def row(squad: str, won: Tally, fought: Tally) -> str:
    catalogue = stock_catalogue()
    wins, battles = (sum(tally[squad, rules] for rules in RULEBOOKS) for tally in (won, fought))
    low, high = wilson_interval(wins, battles)
    rates = " | ".join(f"{won[squad, rules] / max(1, fought[squad, rules]):.0%}" for rules in RULEBOOKS)
    points = catalogue.squad_points(catalogue.squads[squad])
    return f"| `{squad}` | {points} | {rates} | {wins / max(1, battles):.0%} | {low * 100:.0f}-{high:.0%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", nargs="+", default=["crossroads"])
    parser.add_argument("--battles", type=int, default=4, help="for each pair, map and rulebook; an even number")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cpu_count())
    options = parser.parse_args()
    with worker_pool(options.jobs) as pool:
        won, fought = round_robin(options.maps, options.battles, options.seed, pool)
    print(f"| Squad | Points | {' | '.join(rules.title() for rules in RULEBOOKS)} | All | 95% interval |")
    print("|---" * (len(RULEBOOKS) + 4) + "|")
    print("\n".join(row(squad, won, fought) for squad in SQUADS))
    print(f"\n{fought.total() // 2} battles, {fought.total() // 2 - won.total()} drawn")


if __name__ == "__main__":
    main()
