"""Fitting the judge's weights to battles, and checking its chances on others.

python -m tests.benchmarks.judge fit --battles 2000 --jobs 2    # plays them, and rewrites assets/bots/judge.toml
python -m tests.benchmarks.judge fit LOG...                     # the same from `--log` files of selfplay or missions
python -m tests.benchmarks.judge check LOG...

With `--contest mission`, only such battles count, and the weights of races are kept.
"""

import argparse
import json
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import get_args

import numpy as np
import tomlkit

from game import Battle
from game.bots.judge import DICE_TERMS, TERMS, Contest, Standing, standing_of, steepening_of, win_chance
from game.content.io.paths import ASSETS
from game.content.maps import load_map, map_names
from game.content.maps.generator import GOALS
from game.match.batch.workers import worker_pool
from tests.benchmarks import missions, selfplay
from tests.benchmarks.missions import Trial
from tests.benchmarks.selfplay import MAPS, Bout, history_of

PAIRS = (("veteran", "veteran"), ("elite", "elite"), ("elite", "veteran"), ("veteran", "recruit"))
RULES = (None, "column", "column", "percentile", "pool")
"""None is the map's own."""
HOUSES = ((), ("momentum", "fire-and-move"), ("momentum", "fire-and-move"))
RIDGE = 0.3
"""Keeps a weight that the battles say little about near 0."""


def curve(lead, steepening):
    """The chance that `win_chance` makes of a lead, and its slope."""
    steep = lead * (1 + steepening * lead * lead)
    slope = 2 / (4 + steep * steep) ** 1.5 * (1 + 3 * steepening * lead * lead)
    return 0.5 + steep / (2 * np.sqrt(4 + steep * steep)), slope


def fitted(terms, wins, steepening, offset=0.0):
    """The most likely weights, by Fisher scoring."""
    weights = np.zeros(terms.shape[1])
    for _ in range(40):
        chance, slope = curve(offset + terms @ weights, steepening)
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
        weights = fitted(terms, wins, steepening := steepening_of(contest))
        # A turn's dice owe nothing to what went before, so what they add to the forecast is what they caused.
        weights = [*weights, *fitted(np.array(dice), wins, steepening, terms @ weights)]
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


@cache
def missions_on_offer():
    """Generated goals count twice, since each stands for many maps."""
    written = []
    for name in map_names():
        with Battle(load_map(name)) as battle:
            written += [name] * (standing_of(battle.view(None), 0).contest == "mission")
    return written + 2 * [goal for goal in GOALS if goal not in ("zone", "points")]


def record_of(contest, number):
    """A battle of the kind that people play: its number draws the map, the bots and the rules."""
    draw = Random(f"{contest} {number}").choice
    rules, house = draw(RULES), draw(HOUSES)
    if contest == "race":
        return selfplay.record_of(Bout(*draw(PAIRS), draw(MAPS), rules, number, house))
    return missions.fight(Trial(draw(missions_on_offer()), draw(("veteran", "elite")), number, rules, "", house))


def history(contest, number):
    return history_of(record_of(contest, number))


def played(contests, numbers, jobs):
    with worker_pool(jobs) as pool:
        return [each for contest in contests for each in pool.map(partial(history, contest), numbers)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("fit", "check"))
    parser.add_argument("logs", nargs="*", type=Path)
    parser.add_argument("--battles", type=int, default=2000, help="to play of each contest, if no log is named")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--contest", nargs="+", choices=get_args(Contest), default=get_args(Contest))
    options = parser.parse_args()
    logged = [json.loads(line) for log in options.logs for line in log.read_text(encoding="utf-8").splitlines()]
    battles = logged or played(options.contest, range(options.seed, options.seed + options.battles), options.jobs)
    chosen = [battle for battle in battles if battle[1] and contest_of(battle) in options.contest]
    {"fit": fit, "check": check}[options.task](chosen)


if __name__ == "__main__":
    main()
