"""Plays a bot against itself on the two-sided maps that are not missions, and prints a table.

python -m tests.benchmarks.map_balance --battles 20 --told 20
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cache
from itertools import cycle
from statistics import median_low
from typing import NamedTuple

from game.battle import Battle
from game.content.maps import load_map, map_names
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.match.batch.workers import cpu_count, worker_pool
from game.match.event_kinds import kinds_of
from game.match.players import SAME_PROCESS
from game.model import events
from game.model.view import Ghost, View

ATTACKS = (events.Shot, events.Struck, events.Threw, events.Rammed)
_load = cache(load_map)


class Trial(NamedTuple):
    map: str
    rules: RulebookName
    seed: int
    bot: str
    told: int | None = None
    """The side whose bot is told where every hidden enemy is."""


class Played(NamedTuple):
    trial: Trial
    outcome: events.Outcome
    turns: int
    first_attack: int | None
    counts: Counter[str]


def told_view(battle: Battle, side: int) -> View:
    """The side's view, with each unseen enemy as if it had been seen a moment ago. It still cannot be shot at."""
    view = battle.view(side)
    for id, unit in battle.view(None).units.items():
        if id not in view.units and view.hostile(side, unit.side):
            view.ghosts.pop(id, None)
            if unit.up:
                view.ghosts[id] = Ghost(unit, view.turn)
    return view


def play(trial: Trial) -> Played:
    bots = [SAME_PROCESS.start(trial.bot, trial.seed, side) for side in range(2)]
    counts: Counter[str] = Counter()
    with Battle(_load(trial.map), trial.rules, trial.seed, deploy=True) as battle:
        while prompt := battle.prompt:
            told = prompt.side == trial.told and not prompt.deploying
            view = told_view(battle, prompt.side) if told else battle.view(prompt.side)
            battle.submit(bots[prompt.side].decide(view, prompt))
    truth, first_attack = battle.blank_view(None), None
    for event in (event for audience, event in battle.journal if audience & events.REFEREE):
        truth.apply(event)
        counts.update(kinds_of(event))
        if first_attack is None and isinstance(event, ATTACKS):
            first_attack = truth.turn
        if isinstance(event, events.PhaseBegan) and event.phase == "end":
            counts.update("prone" if unit.position.prone else "upright" for unit in truth.units.values() if unit.awake)
    assert battle.outcome
    return Played(trial, battle.outcome, battle.turn, first_attack, counts)


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)}/{len(hits)}" if hits else ""


def row(name: str, even: list[Played], told: list[Played]) -> str:
    counts = sum((each.counts for each in even), Counter[str]())
    cells = [
        *(share([each.outcome.winner == 0 for each in even if each.trial.rules == rules]) for rules in RULEBOOK_NAMES),
        str(median_low([each.first_attack or each.turns for each in even])),
        share([each.first_attack != 1 for each in even]),
        share([each.outcome.ending == "goal" for each in even]) if _load(name).field.goals else "",
        f"{sum(each.turns for each in even) / len(even):.1f}",
        *(f"{counts[kind] / len(even):.1f}" for kind in ("opportunity_shot", "ram")),
        f"{counts['prone'] / max(1, counts['prone'] + counts['upright']):.0%}",
    ]
    cells += [share([each.outcome.winner == each.trial.told for each in told])] if told else []
    return f"| `{name}` | {' | '.join(cells)} |"


def measure(name: str, options: argparse.Namespace, executor: Executor) -> str:
    seeds = range(options.seed, options.seed + options.battles)
    even = [Trial(name, rules, seed, options.bot) for rules in RULEBOOK_NAMES for seed in seeds]
    numbered = zip(range(options.told), cycle(RULEBOOK_NAMES))
    told = [Trial(name, rules, options.seed + number, options.bot, number % 2) for number, rules in numbered]
    return row(name, list(executor.map(play, even)), list(executor.map(play, told)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", nargs="+")
    parser.add_argument("--bot", default="elite")
    parser.add_argument("--battles", type=int, default=20, help="for each map and rulebook")
    parser.add_argument("--told", type=int, default=0, help="for each map, with one side told where the enemy is")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cpu_count())
    options = parser.parse_args()
    headings = ["Map", *(f"Side 1: {rules}" for rules in RULEBOOK_NAMES), "First attack", "None on turn 1"]
    headings += ["Ended by goal", "Turns", "Opportunity shots", "Rams", "Prone"]
    headings += ["Told bot wins"] if options.told else []
    duels = [name for name in map_names() if len(_load(name).squads) == 2 and not _load(name).is_mission]
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    with worker_pool(options.jobs) as pool:
        for name in options.maps or duels:
            print(measure(name, options, pool), flush=True)


if __name__ == "__main__":
    main()
