"""Battles between bot profiles: the ladder in docs/players/bots.md, and the tuning of weights.

python -m tests.benchmarks.selfplay ladder --battles 400 --rules column --jobs 2
python -m tests.benchmarks.selfplay duel "elite place.danger=1.2" veteran
python -m tests.benchmarks.selfplay tune elite place.danger place.calm --rules column --battles 4 --rounds 10
"""

import argparse
import gc
import json
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache, partial
from itertools import product
from math import exp
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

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
from game.match.chances import chance_history, judged_turns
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
    dice: float = 0.0
    """The chance of winning that they gave it, over all the turns."""
    history: tuple = ()
    """What the judge is fitted to."""

    @property
    def earned(self) -> float:
        """Its win, less what the dice did for it."""
        return self.won - self.dice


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


def record_of(bout: Bout, load=scenario_of) -> Record:
    seed, side = divmod(bout.number, 2)
    bots = {side: bot_of(bout.first, 2 * seed + side), 1 - side: bot_of(bout.second, 2 * seed + 1 - side)}
    with Battle(load(bout.map, bout.house), bout.rules, seed, deploy=True) as battle:
        while prompt := battle.prompt:
            battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
        past = tuple(battle.journal), tuple(battle.answers), (), (), RULES_VERSION
        return Record(battle.scenario, battle.rules, seed, (Seat("One"), Seat("Two")), *past)


def fight(bout: Bout, load=scenario_of) -> Result:
    return result_of(record_of(bout, load), bout.number % 2)


def result_of(record: Record, side: int) -> Result:
    view, outcome = record.blank_view(None).fold(record.journal), record.outcome
    troops = sum((1 if unit.side == side else -1) * unit.up for unit in view.units.values())
    won, lost = outcome.winner == side, outcome.winner == 1 - side
    dice = sum(swing.dice for swing in chance_history(record, side))
    luck = luck_of(record)[side]
    return Result(won, lost, outcome.ending == "goal", view.turn, troops, luck, dice, history_of(record))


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
    """Search for the named weights by CMA-ES, on a scale of logarithms. It needs `pip install -e ".[tune]"`.

    In each round every candidate plays the same `--battles` against each of `--against`, and is marked on its wins
    less what the judge puts down to dice. The last line printed is the best guess.
    """
    import cma

    name, *keys = options.names
    start = profile_of(name, options.rules[0]).model_dump()
    weights = {key: start[key.split(".")[0]][key.split(".")[1]] for key in keys}

    def spec(point: Iterable[float]) -> str:
        return " ".join([name, *(f"{key}={weights[key] * exp(x):.3g}" for key, x in zip(keys, point, strict=True))])

    settings = {"popsize": options.candidates, "seed": options.seed + 1, "CMA_diagonal": True, "verbose": -9}
    search = cma.CMAEvolutionStrategy([0.0] * len(keys), options.nudge, settings)
    for first in range(2 * options.seed, 2 * options.seed + options.rounds * options.battles, options.battles):
        points, numbers = search.ask(), range(first, first + options.battles)
        bouts = [b for point in points for foe in options.against for b in _bouts(options, spec(point), foe, numbers)]
        earned = np.array([result.earned for result in run(bouts)]).reshape(len(points), -1).mean(axis=1)
        search.tell(points, list(-earned))
        print(f"{earned.mean():.0%} with even luck. Next: {spec(search.mean)}", flush=True)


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
    parser.add_argument("--nudge", type=float, default=0.4, help="the first spread of the weights' logarithms")
    parser.add_argument("--against", nargs="+", default=["veteran"], help="the bots to tune against")
    parser.add_argument("--candidates", type=int, default=16, help="in each round of tuning")
    parser.add_argument("--rounds", type=int, default=1, help="of tuning, each of --battles")
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    task = {"ladder": ladder, "duel": duel, "tune": tune}[options.task]
    with ProcessPoolExecutor(options.jobs) as pool:
        task(options, partial(_run, pool.map if options.jobs > 1 else map, options.log))


if __name__ == "__main__":
    main()
