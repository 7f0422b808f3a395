"""Plays `veteran` against itself on the two-sided maps, and prints the table in docs/maps.md.

python -m tests.benchmarks.map_balance --battles 20
"""

import argparse
from concurrent.futures import Executor

from game.content.maps import load_map, map_names
from game.match import simulate
from game.match.results import wilson_interval
from game.match.workers import cpu_count, worker_pool
from game.rules.registry import RULEBOOKS


def row(name: str, battles: int, seed: int, executor: Executor) -> str:
    scenario = load_map(name)
    runs = [simulate(scenario, battles, rules=rules, seed=seed, executor=executor) for rules in RULEBOOKS]
    wins, fought = sum(run.wins[0] for run in runs), sum(run.battles for run in runs)
    low, high = wilson_interval(wins, fought)
    rates = " | ".join(f"{run.wins[0] / run.battles:.0%}" for run in runs)
    turns = " / ".join(f"{run.turns / run.battles:.0f}" for run in runs)
    ends = f"{sum(run.draws for run in runs)} | {sum(run.timeouts for run in runs)}"
    return f"| `{name}` | {rates} | {wins / fought:.0%} | {low * 100:.0f}-{high:.0%} | {turns} | {ends} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", nargs="+", default=[name for name in map_names() if len(load_map(name).squads) == 2])
    parser.add_argument("--battles", type=int, default=20, help="for each map and rulebook")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cpu_count())
    options = parser.parse_args()
    print(f"| Map | {' | '.join(RULEBOOKS)} | All | 95% interval | Mean turns | Draws | At the limit |")
    print("|---" * (len(RULEBOOKS) + 6) + "|")
    with worker_pool(options.jobs) as pool:
        for name in options.maps:
            print(row(name, options.battles, options.seed, pool), flush=True)


if __name__ == "__main__":
    main()
