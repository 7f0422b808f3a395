"""Fitting the judge's weights to battles, and checking its chances on others.

python -m tests.benchmarks.judge fit --battles 2000 --jobs 2    # plays them, and rewrites assets/bots/judge.toml
python -m tests.benchmarks.judge fit LOG...                     # the same from `--log` files of selfplay or missions
python -m tests.benchmarks.judge check LOG...

With `--contest mission`, only such battles count, and the weights of races are kept.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np
import tomlkit

from game.bots.judge import DICE_TERMS, TERMS, Contest, Standing, win_chance
from game.content.io.paths import ASSETS
from tests.benchmarks.selfplay import MAPS, Bout, fight

MISSIONS = ("beast-pit", "blackout", "convoy", "cordon", "derelict", "kestrel-hill", "pump-seven", "spillway")
PAIRS = (("veteran", "veteran"), ("elite", "veteran"), ("veteran", "recruit"))
RIDGE = 0.3
"""Keeps a weight that the battles say little about near 0."""


def curve(lead):
    return 0.5 + lead / (2 * np.sqrt(4 + lead * lead))


def fitted(terms, wins, offset=0.0):
    """The most likely weights, by Fisher scoring."""
    weights = np.zeros(terms.shape[1])
    for _ in range(40):
        lead = offset + terms @ weights
        chance, slope = curve(lead), 2 / (4 + lead * lead) ** 1.5
        gain = slope / (chance * (1 - chance))
        information = (terms.T * gain * slope) @ terms + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(information, terms.T @ (gain * (wins - chance)) - RIDGE * weights)
    return weights


def rows_of(battles):
    """For each turn of each battle that somebody won: side 1's standing, its luck, and whether it won."""
    return [(Standing(*standing), dice, won) for won, turns in battles if won is not None for standing, dice in turns]


def contest_of(battle):
    return Standing(*battle[1][0][0]).contest


def fit(battles):
    """Leaves the weights of a contest that none of the battles was."""
    file = ASSETS / "bots" / "judge.toml"
    tables = tomlkit.parse(file.read_text(encoding="utf-8"))
    for contest in sorted(set(map(contest_of, battles))):
        standings, dice, wins = zip(*(row for row in rows_of(battles) if row[0].contest == contest), strict=True)
        terms, wins = np.array([standing.terms() for standing in standings]), np.array(wins, float)
        weights = fitted(terms, wins)
        # A turn's dice owe nothing to what went before, so what they add to the forecast is what they caused.
        weights = [*weights, *fitted(np.array(dice), wins, terms @ weights)]
        tables[contest].update(zip(TERMS + DICE_TERMS, np.round(weights, 3).tolist(), strict=True))
        tables[contest].comment(f"from {sum(contest_of(battle) == contest for battle in battles)} battles")
    file.write_text(tomlkit.dumps(tables), encoding="utf-8")
    print(tomlkit.dumps(tables))


def check(battles):
    """Each turn counts for the team that is ahead."""
    chances, wins = np.array([(win_chance(standing), won) for standing, _, won in rows_of(battles)]).T
    chances, wins = np.maximum(chances, 1 - chances), np.where(chances < 0.5, 1 - wins, wins)
    print(f"{len(battles)} battles. Brier score {np.mean((chances - wins) ** 2):.3f}")
    print("| Chance given | Turns | Mean given | Won |\n|---|---|---|---|")
    for low in range(50, 100, 10):
        if (these := (100 * chances >= low) & (100 * chances < low + 10)).any():
            print(f"| {low}-{low + 10}% | {these.sum()} | {chances[these].mean():.1%} | {wins[these].mean():.1%} |")


def played(count, jobs, seed):
    settings = list(product(PAIRS, ("column", "percentile", "pool"), MAPS + MISSIONS))
    rounds = ((settings[index % len(settings)], 2 * (seed + index) + index % 2) for index in range(count))
    bouts = [Bout(*pair, map, rules, number) for (pair, rules, map), number in rounds]
    with ProcessPoolExecutor(jobs) as pool:
        return [result.history for result in pool.map(fight, bouts)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("fit", "check"))
    parser.add_argument("logs", nargs="*", type=Path)
    parser.add_argument("--battles", type=int, default=2000, help="to play, if no log is named")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--contest", nargs="+", choices=get_args(Contest), default=get_args(Contest))
    options = parser.parse_args()
    logged = [json.loads(line) for log in options.logs for line in log.read_text(encoding="utf-8").splitlines()]
    battles = logged or played(options.battles, options.jobs, options.seed)
    chosen = [battle for battle in battles if battle[1] and contest_of(battle) in options.contest]
    {"fit": fit, "check": check}[options.task](chosen)


if __name__ == "__main__":
    main()
