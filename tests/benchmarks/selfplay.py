"""Battles between bot profiles: the ladder in docs/bots.md, and the tuning of weights.

python -m tests.benchmarks.selfplay ladder --battles 400 --rules column --jobs 2
python -m tests.benchmarks.selfplay duel "elite place.danger=1.2" veteran
python -m tests.benchmarks.selfplay tune elite place.danger place.progress
"""

import argparse
import gc
import json
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache, partial
from itertools import product
from math import copysign, exp, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from game.battle import RULES_VERSION, Battle
from game.bots import Bot, make_bot
from game.bots.custom import load_bot
from game.bots.utility.bot import UtilityBot
from game.bots.utility.profile import Profile, load_profile
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.house_rules import with_house_rules
from game.content.maps import load_map
from game.match.batch.battle_result import Luck, luck_of
from game.match.batch.inference import luck_adjusted, wilson_interval
from game.match.chances import judged_turns
from game.records import Record, Seat

RUNGS = (
    ("elite", "swarm"),
    ("elite", "poacher"),
    ("elite", "veteran"),
    ("veteran", "recruit"),
    ("recruit", "random"),
    ("veteran", "camper"),
    ("veteran", "rusher"),
)
MINDLESS = Path(__file__).with_name("mindless")
MAPS = ("crossroads", "airstrip", "freight-yard", "hill-farms", "market-town", "mill-river", "orbital-dock")
LADDER_SEED = 2_000_000
"""Tuning and duels use seeds below this."""


class Bout(NamedTuple):
    first: str
    second: str
    map: str
    rules: str
    number: int
    """Two in a row share a seed, and change ends."""
    house: tuple[str, ...] = ()


class Result(NamedTuple):
    """As the first bot sees it."""

    won: bool
    lost: bool
    by_goal: bool
    turns: int
    troops: int
    """Its lead in units still up."""
    luck: Luck
    history: tuple = ()
    """What the judge is fitted to."""

    @property
    def margin(self) -> float:
        return (self.won - self.lost) / 2 + self.troops / 12


@cache
def scenario_of(map: str, house: tuple[str, ...]):
    return with_house_rules(load_map(map), house)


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
    """`random`, a mindless bot, a .py file or a profile."""
    path = Path(spec) if spec.endswith(".py") else MINDLESS / f"{spec.split()[0]}.py"
    if path.is_file():
        return load_bot(path, seed)
    return make_bot(spec, seed) if spec == "random" else UtilityBot(partial(profile_of, spec), seed)


def fight(bout: Bout, load=scenario_of) -> Result:
    seed, side = divmod(bout.number, 2)
    bots = {side: bot_of(bout.first, 2 * seed + side), 1 - side: bot_of(bout.second, 2 * seed + 1 - side)}
    with Battle(load(bout.map, bout.house), bout.rules, seed, deploy=True) as battle:
        while prompt := battle.prompt:
            battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
        view, outcome, seats = battle.view(None), battle.outcome, (Seat("One"), Seat("Two"))
        past = tuple(battle.journal), tuple(battle.answers), (), (), RULES_VERSION
        record = Record(battle.scenario, battle.rules, seed, seats, *past)
    troops = sum((1 if unit.side == side else -1) * unit.up for unit in view.units.values())
    won, lost = outcome.winner == side, outcome.winner == 1 - side
    return Result(won, lost, outcome.ending == "goal", view.turn, troops, luck_of(record)[side], history_of(record))


def history_of(record: Record) -> tuple:
    """Whether side 1 won, and its standing and luck in each turn."""
    turns, view = judged_turns(record)
    won = None if record.outcome.winner is None else not view.hostile(0, record.outcome.winner)
    return won, [(turn.standings[0], turn.dice(0)) for turn in turns]


def percent(rate: float, low: float, high: float) -> str:
    return f"{rate:.0%} ({100 * low:.0f}-{100 * high:.0f})"


Run = Callable[[Iterable[Bout]], list[Result]]
HEADINGS = (
    "First : second",
    "Rulebook",
    "Battles",
    "First wins",
    "With even luck",
    "Lead in units",
    "By goal",
    "Turns",
)


def _table(options: argparse.Namespace, run: Run, pairs: Iterable[tuple[str, str]], first: int) -> None:
    print("| " + " | ".join(HEADINGS) + " |\n" + "|---" * len(HEADINGS) + "|")
    for rules, pair in product(options.rules, pairs):
        results = run(_bouts(options, *pair, range(first, first + options.battles), [rules]))
        wins = [result.won for result in results]
        cells = [
            *(" : ".join(pair), rules, str(len(wins))),
            percent(fmean(wins), *wilson_interval(sum(wins), len(wins))),
            percent(*luck_adjusted(wins, [result.luck for result in results], 2)),
            f"{fmean(result.troops for result in results):+.1f}",
            f"{fmean(result.by_goal for result in results):.0%}",
            f"{fmean(result.turns for result in results):.1f}",
        ]
        print("| " + " | ".join(cells) + " |", flush=True)


def _bouts(options: argparse.Namespace, first: str, second: str, numbers: Iterable[int], rules=()) -> list[Bout]:
    """Each setting in turn, from both ends."""
    settings, house = list(product(options.maps, rules or options.rules)), tuple(options.house)
    return [Bout(first, second, *settings[number // 2 % len(settings)], number, house) for number in numbers]


def ladder(options: argparse.Namespace, run: Run) -> None:
    _table(options, run, [RUNGS[index] for index in options.rungs], 2 * LADDER_SEED)


def duel(options: argparse.Namespace, run: Run) -> None:
    """Each of the bots named against the last."""
    *challengers, holder = options.names
    _table(options, run, [(challenger, holder) for challenger in challengers], 2 * options.seed)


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


def _run(mapper: Callable, log: Path | None, bouts: Iterable[Bout]) -> list[Result]:
    results = list(mapper(fight, bouts))
    if log:
        with log.open("a", encoding="utf-8") as file:
            file.writelines(json.dumps(result.history) + "\n" for result in results)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("ladder", "duel", "tune"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--battles", type=int, default=200, help="for each row, over all the maps")
    parser.add_argument("--maps", nargs="+", default=MAPS)
    parser.add_argument("--rules", nargs="+", default=["column", "percentile", "pool"])
    parser.add_argument("--rungs", nargs="+", type=int, default=range(4))
    parser.add_argument("--house", nargs="+", default=[])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--log", type=Path, help="add each battle's turns to this file, for tests.benchmarks.judge")
    parser.add_argument("--nudge", type=float, default=0.6)
    parser.add_argument("--against", help="tune against this bot, not against the opposite nudges")
    parser.add_argument("--step", type=float, default=4)
    parser.add_argument("--rounds", type=int, default=1, help="of tuning, each of --battles")
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    task = {"ladder": ladder, "duel": duel, "tune": tune}[options.task]
    with ProcessPoolExecutor(options.jobs) as pool:
        task(options, partial(_run, pool.map if options.jobs > 1 else map, options.log))


if __name__ == "__main__":
    main()
