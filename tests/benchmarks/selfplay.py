"""Battles between bot profiles: the ladder in docs/bots.md, and the tuning of weights.

python -m tests.benchmarks.selfplay ladder --battles 200 --jobs 2
python -m tests.benchmarks.selfplay duel "elite place.danger=1.2" veteran
python -m tests.benchmarks.selfplay tune elite place.danger place.progress
"""

import argparse
import gc
import json
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import product
from math import copysign, exp, inf, sqrt
from random import Random
from statistics import fmean, stdev
from time import monotonic
from typing import NamedTuple

from game.battle import Battle
from game.bots import Bot, make_bot
from game.bots.utility.bot import UtilityBot
from game.bots.utility.profile import Profile, load_profile
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.maps import load_map
from game.match.batch.results import wilson_interval
from game.model import events

RUNGS = (
    ("recruit", "random"),
    ("veteran", "recruit"),
    ("elite", "veteran"),
    ("veteran", "camper"),
    ("veteran", "rusher"),
)
LARGE_MAPS = ("airstrip", "freight-yard", "hill-farms", "market-town", "mill-river", "orbital-dock")
LADDER_SEED = 2_000_000
"""Tuning and duels use seeds below this."""
scenario_of = cache(load_map)


class Bout(NamedTuple):
    first: str
    second: str
    map: str
    rules: str
    seed: int
    """On odd seeds the bots change ends."""


class Result(NamedTuple):
    """As the first bot sees it; `dealt` and `own` are points of damage, by bot."""

    won: bool
    lost: bool
    timeout: bool
    margin: float
    dealt: tuple[int, int]
    own: tuple[int, int]


@lru_cache(maxsize=8)
def profile_of(spec: str, rules: str) -> Profile:
    """A profile's name, then any changes: `elite place.danger=1.2 skill.finesse=false`."""
    name, *changes = spec.split()
    tables: dict[str, dict[str, object]] = {}
    for change in changes:
        key, value = change.split("=")
        table, figure = key.split(".")
        tables.setdefault(table, {})[figure] = json.loads(value)
    return load_profile(name, rules).changed(tables)


def bot_of(spec: str, seed: int) -> Bot:
    return make_bot(spec, seed) if spec == "random" else UtilityBot(partial(profile_of, spec), seed)


def fight(bot_match: Bout) -> Result:
    side = bot_match.seed % 2
    bots = {side: bot_of(bot_match.first, bot_match.seed), 1 - side: bot_of(bot_match.second, bot_match.seed)}
    with Battle(scenario_of(bot_match.map), bot_match.rules, bot_match.seed) as battle:
        while prompt := battle.prompt:
            battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
        view, outcome = battle.view(None), battle.outcome
        dealt, own = [0, 0], [0, 0]
        for audience, event in battle.journal:
            if isinstance(event, events.Harmed) and audience & events.audience_of(None):
                source, victim = view.units.get(event.attacker), view.units.get(event.target)
                if source and victim:
                    dealt[source.side != side] += event.taken
                    own[source.side != side] += event.taken * (source.side == victim.side)
    won, lost = outcome.winner == side, outcome.winner == 1 - side
    standing = [(1 if unit.side == side else -1) * unit.up for unit in view.units.values()]
    margin = (won - lost) / 2 + sum(standing) / len(standing)
    return Result(won, lost, outcome.timeout, margin, tuple(dealt), tuple(own))


def wilson(wins: int, battles: int) -> str:
    """A share with its 95% interval."""
    low, high = wilson_interval(wins, battles)
    return f"{wins / battles:.0%} ({100 * low:.0f}-{100 * high:.0f})"


Run = Callable[[Iterable[Bout]], list[Result]]


def ladder(options: argparse.Namespace, run: Run) -> None:
    """Plays a pair of battles for each map and rulebook, round after round, so that a run cut short is still even."""
    rungs, settings = [RUNGS[index] for index in options.rungs], list(product(options.maps, options.rules))
    played: dict[Bout, Result] = {}
    deadline = monotonic() + 60 * options.minutes
    with suppress(KeyboardInterrupt):
        for seed in range(LADDER_SEED, LADDER_SEED + options.battles, 2):
            bouts = [Bout(*rung, *setting, seed + end) for rung in rungs for setting in settings for end in (0, 1)]
            played |= dict(zip(bouts, run(bouts), strict=True))
            print(f"{len(played)} battles, {sum(result.won for result in played.values())} won", file=sys.stderr)
            if monotonic() > deadline:
                break
    print("| " + " | ".join(["First wins", "Battles a cell", *options.rules, "All", "Turn limit", "Own side"]) + " |")
    print("|---" * (len(options.rules) + 5) + "|")
    for rung in rungs if played else ():
        cells = [
            [result for bout, result in played.items() if bout[:2] == rung and bout.rules == rules]
            for rules in options.rules
        ]
        print("| " + " | ".join(_row(rung, cells)) + " |")


def _row(rung: tuple[str, str], cells: list[list[Result]]) -> list[str]:
    results, own = [result for cell in cells for result in cell], ""
    if "veteran" in rung:
        place = rung.index("veteran")
        own = f"{sum(r.own[place] for r in results) / max(1, sum(r.dealt[place] for r in results)):.1%}"
    wins = [wilson(sum(result.won for result in cell), len(cell)) for cell in (*cells, results)]
    return [" : ".join(rung), str(len(cells[0])), *wins, f"{fmean(r.timeout for r in results):.1%}", own]


def _bouts(options: argparse.Namespace, first: str, second: str, seeds: Iterable[int]) -> list[Bout]:
    """Each setting in turn, from both ends."""
    settings = list(product(options.maps, options.rules))
    return [Bout(first, second, *settings[seed // 2 % len(settings)], seed) for seed in seeds]


def duel(options: argparse.Namespace, run: Run) -> None:
    """Each of the bots named against the last."""
    *challengers, holder = options.names
    for challenger in challengers:
        bouts = _bouts(options, challenger, holder, range(options.seed, options.seed + options.battles))
        results = run(bouts)
        margins = [result.margin for result in results]
        shares = (
            fmean(result.won for bot_match, result in zip(bouts, results, strict=True) if bot_match[2:4] == setting)
            for setting in product(options.maps, options.rules)
        )
        print(
            f"{challenger}: {wilson(sum(r.won for r in results), len(results))},",
            f"margin {fmean(margins):+.2f} ± {stdev(margins) / sqrt(len(margins)):.2f},",
            "by map and rules " + " ".join(f"{share:.0%}" for share in shares),
            flush=True,
        )


def tune(options: argparse.Namespace, run: Run) -> None:
    """Nudge all the named weights up or down at random and set that bot against its opposite, many times over.

    After each round a weight moves the way that won, by as much of its gain as exceeds the standard error.
    """
    name, *keys = options.names
    start, dice = profile_of(name, options.rules[0]).model_dump(), Random(options.seed)
    weights = {key: start[key.split(".")[0]][key.split(".")[1]] for key in keys}

    def spec(signs: dict[str, int], nudge: float) -> str:
        return " ".join([name, *(f"{key}={weights[key] * exp(nudge * signs[key]):.3g}" for key in keys)])

    for first in range(options.seed, options.seed + options.rounds * options.battles, options.battles):
        trials = {seed: {key: dice.choice((-1, 1)) for key in keys} for seed in range(first, first + options.battles)}
        bouts = [
            _bouts(options, spec(signs, options.nudge), options.against or spec(signs, -options.nudge), [seed])[0]
            for seed, signs in trials.items()
        ]
        margins = [result.margin for result in run(bouts)]
        mean, error = fmean(margins), stdev(margins) / sqrt(len(margins))
        edges = [(signs, margin - mean) for signs, margin in zip(trials.values(), margins, strict=True)]
        gains = {key: fmean(signs[key] * edge for signs, edge in edges) for key in keys}
        for key, gain in gains.items():
            weights[key] *= exp(copysign(min(options.nudge, options.step * max(0, abs(gain) - error)), gain))
        ranked = sorted(gains.items(), key=lambda pair: -abs(pair[1]))
        print(
            f"Margin {mean:+.2f}. Gains ± {error:.3f}:",
            *(f"{key} {gain:+.3f}" for key, gain in ranked if abs(gain) > error),
        )
        print(spec(dict.fromkeys(keys, 0), 0), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("ladder", "duel", "tune"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--maps", nargs="+", default=LARGE_MAPS)
    parser.add_argument("--rules", nargs="+", default=["column", "percentile", "pool"])
    parser.add_argument("--rungs", nargs="+", type=int, default=range(len(RUNGS)))
    parser.add_argument("--minutes", type=float, default=inf, help="end the ladder early")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--nudge", type=float, default=0.6)
    parser.add_argument("--against", help="tune against this bot, not against the opposite nudges")
    parser.add_argument("--step", type=float, default=4)
    parser.add_argument("--rounds", type=int, default=1, help="of tuning, each of --battles")
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    task = {"ladder": ladder, "duel": duel, "tune": tune}[options.task]
    if options.jobs == 1:
        task(options, lambda bouts: list(map(fight, bouts)))
        return
    with ProcessPoolExecutor(options.jobs) as pool:
        task(options, lambda bouts: list(pool.map(fight, bouts)))


if __name__ == "__main__":
    main()
