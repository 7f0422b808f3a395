"""Measures whether missions are worth playing, and prints a table in Markdown.

python -m tests.benchmarks.missions cell-nine my-map.toml rescue defend --battles 20

Each name is a map, a file or a generated goal, which gets new ground for each battle. Side 1 is played by nobody
(`idle`), by a bot that only runs for the goal and fires at will (`runner`), and by `elite`. Its allies are played
likewise, and its enemies by `veteran`. The last three figures are from the battles of `elite`. A `!` marks a miss.
The house rules are those that the Missions menu starts with, unless `--house` names others or none.

A map is played with its own forces, which the campaign takes for even. So is a generated goal, unless `--contracts` is
given: it is then the campaign's contract for a new company, against each faction in turn, scaled to a threat of 100%.
"""

import argparse
import gc
import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import cycle
from pathlib import Path
from statistics import fmean, median_low
from time import process_time
from typing import NamedTuple

from game.battle import RULES_VERSION, Battle
from game.campaign.battles.scenarios import build_scenario
from game.campaign.enemy.forces import enemy_force
from game.campaign.enemy.threat import best_team, threat_of
from game.campaign.founding import new_campaign
from game.campaign.offers import Board
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.house_rules import with_house_rules
from game.content.library import load_library
from game.content.maps import load_map, parse_map
from game.content.maps.generator import GOALS, SETTINGS, Request, generate_map
from game.content.rulebooks import DEFAULT_RULEBOOK, RULEBOOK_NAMES, RulebookName
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import Arrive
from game.content.vocabulary import HOUSE_RULES
from game.match.batch.workers import worker_pool
from game.model import events, mission
from game.records import Record, Seat
from tests.benchmarks.selfplay import bot_of, history_of

WIN_RATES = {"idle": (0, 0.1), "runner": (0, 0.3), "elite": (0.4, 0.8)}
TURNS = 6, 14
MOST_QUIET = 0.25
CONTRACT_TEAM = 5
ATTACKS = (events.Shot, events.Struck, events.Threw, events.Rammed, events.TalentUsed)
HAPPENINGS = (*ATTACKS, events.Exploded, mission.Handled, mission.GoalChanged, mission.Arrived)


class Trial(NamedTuple):
    name: str
    player: str
    seed: int
    rules: RulebookName | None
    faction: str
    house: tuple[str, ...]
    contract: bool = False


class Played(NamedTuple):
    won: bool
    standing: int
    """Enemies still up at the end."""
    turns: int
    after_contact: int
    quiet: int
    """Turns after the first attack with no attack, blast, arrival, goal met, or anything taken or freed."""
    strength: tuple[float, float]
    ending: str
    history: tuple
    """What the judge is fitted to."""


@cache
def scenario_of(name: str, seed: int, faction: str) -> Scenario:
    if name not in GOALS:
        return load_map(name)
    return parse_map(generate_map(Request(list(SETTINGS)[seed % len(SETTINGS)], seed, name, faction=faction)))


def even_contract(goal: str, seed: int, rules: RulebookName | None) -> Scenario:
    campaign = new_campaign(load_library(), seed, rules or DEFAULT_RULEBOOK)
    tables = campaign.tables
    kind = next(name for name, kind in tables.contracts.items() if kind.goal == goal)
    factions = [name for name, faction in tables.factions.items() if faction.moves]
    grade = tables.offers.grades["usual"]
    offer = Board(campaign).add_generated(kind, factions[seed % len(factions)], grade, CONTRACT_TEAM)
    team = best_team(campaign, offer)
    offers = [offer.model_copy(update={"grade": grade.model_copy(update={"strength": n})}) for n in range(50, 200)]
    even = offers[bisect_left(offers, 100, key=lambda each: threat_of(campaign, each, team).percent)]
    return build_scenario(campaign, even, enemy_force(campaign, even), team)


def strength(scenario: Scenario) -> tuple[float, float]:
    """The enemy's points over those of side 1's team: at the start, and with all who may arrive. No captive counts."""
    catalogue, friends, points = scenario.catalogue, scenario.field.allies_of(0), [0, 0]
    for side in range(len(scenario.squads)):
        units = (unit for unit in scenario.troopers(side).values() if not unit.captive)
        points[side in friends] += sum(map(catalogue.unit_points, units))
    at_start = points[False] / points[True]
    for action in (action for trigger in scenario.triggers for action in trigger.do if isinstance(action, Arrive)):
        points[action.side in friends] += catalogue.squad_points(action.squad)
    return at_start, points[False] / points[True]


def fight(trial: Trial) -> Record:
    if trial.contract and trial.name in GOALS:
        scenario = even_contract(trial.name, trial.seed, trial.rules)
    else:
        scenario = scenario_of(trial.name, trial.seed if trial.name in GOALS else 0, trial.faction)
    friends = scenario.field.allies_of(0)
    names = [trial.player if side in friends else "veteran" for side in range(len(scenario.squads))]
    bots = [None if name == "idle" else bot_of(name, 4 * trial.seed + side) for side, name in enumerate(names)]
    with Battle(with_house_rules(scenario, trial.house), trial.rules, trial.seed, deploy=True) as battle:
        while prompt := battle.prompt:
            bot = bots[prompt.side]
            battle.submit(bot.decide(battle.view(prompt.side), prompt) if bot else [])
        past = tuple(battle.journal), tuple(battle.answers), (), (), RULES_VERSION
        return Record(battle.scenario, battle.rules, trial.seed, tuple(map(Seat, names)), *past)


def play(trial: Trial) -> Played:
    return summed_up(fight(trial))


def summed_up(record: Record) -> Played:
    scenario, outcome, truth = record.scenario, record.outcome, record.blank_view(None)
    friends, turn, contact, lively = scenario.field.allies_of(0), 0, None, set()
    for event in (event for audience, event in record.journal if audience & events.REFEREE):
        truth.apply(event)
        turn = event.turn if isinstance(event, events.PhaseBegan) else turn
        contact = contact or (turn if isinstance(event, ATTACKS) else None)
        lively |= {turn} if isinstance(event, HAPPENINGS) else set()
    after = set(range(contact, turn + 1)) if contact else set()
    standing = sum(unit.up and unit.side not in friends for unit in truth.units.values())
    figures = standing, turn, len(after), len(after - lively), strength(scenario)
    return Played(outcome.winner in friends, *figures, f"{outcome.cause} {outcome.goal}".strip(), history_of(record))


def share(count: int, total: int, least: float, most: float) -> str:
    return f"{count}/{total}" + "!" * (not least * total <= count <= most * total)


def row(name: str, results: dict[str, Sequence[Played]]) -> str:
    everyone = [each for played in results.values() for each in played]
    cells = [" / ".join(f"{fmean(each.strength[part] for each in everyone):.0%}" for part in range(2))]
    cells += [share(sum(each.won for each in played), len(played), *WIN_RATES[who]) for who, played in results.items()]
    if elite := results.get("elite"):
        wins, turns = [each for each in elite if each.won], sorted(each.turns for each in elite)
        cells.append(share(sum(each.standing > 0 for each in wins), len(wins), 0.5, 1))
        middle = median_low(turns)
        cells.append(f"{middle} ({turns[0]}-{turns[-1]})" + "!" * (not TURNS[0] <= middle <= TURNS[1]))
        quiet = sum(each.quiet for each in elite) / max(1, sum(each.after_contact for each in elite))
        cells.append(f"{quiet:.0%}" + "!" * (quiet > MOST_QUIET))
    return f"| `{name}` | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="by default every generated goal")
    parser.add_argument("--battles", type=int, default=20, help="for each mission and player")
    parser.add_argument("--players", nargs="+", choices=WIN_RATES, default=list(WIN_RATES))
    parser.add_argument("--rules", nargs="+", choices=RULEBOOK_NAMES, default=[None], help="taken in turn")
    parser.add_argument("--faction", default="", help="the enemy's squad on generated maps")
    parser.add_argument("--contracts", action="store_true", help="play generated goals at the campaign's even threat")
    parser.add_argument("--house", nargs="*", choices=HOUSE_RULES, default=["momentum", "fire-and-move"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--each", action="store_true", help="also print every battle")
    parser.add_argument("--log", type=Path, help="add the battles of elite to this file, for tests.benchmarks.judge")
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    offered = {kind.goal for kind in new_campaign(load_library(), 0).tables.contracts.values()}
    goals = [goal for goal in GOALS if goal in offered or not options.contracts]
    if unknown := [name for name in options.names if name in GOALS and name not in goals]:
        parser.error(f"the campaign has no contract for {unknown[0]}")
    headings = [
        "Mission",
        "Enemy's points: at first / in all",
        *(f"{player.capitalize()} wins" for player in options.players),
    ]
    headings += ["With enemies standing", "Turns", "Quiet turns"] if "elite" in options.players else []
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    seeds = list(zip(range(options.seed, options.seed + options.battles), cycle(options.rules)))
    with worker_pool(options.jobs) as pool:
        for name in options.names or goals:
            results = {}
            for player in options.players:
                trials = [
                    Trial(name, player, seed, rules, options.faction, tuple(options.house), options.contracts)
                    for seed, rules in seeds
                ]
                results[player] = list((pool.map if options.jobs > 1 else map)(play, trials))
                for trial, played in zip(trials, results[player], strict=True) if options.each else ():
                    print(name, player, trial.seed, played._replace(history=()))
            if options.log:
                with options.log.open("a", encoding="utf-8") as file:
                    file.writelines(json.dumps(each.history) + "\n" for each in results.get("elite", ()))
            print(row(name, results), flush=True)
    if options.jobs == 1:
        print(f"\n{process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
