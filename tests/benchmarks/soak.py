"""Plays many battles across all maps, missions, generated goals, teams, rulebooks and bots, and reports each fault.

    python -m tests.benchmarks.soak --first 0 --battles 10000

With the same options, battle `n` is always the same: a run can be resumed, and `--first n --battles 1` repeats a fault.
"""

import argparse
import gc
import random
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from functools import cache, partial
from typing import get_args

from game.battle.invariants import check_invariants
from game.bots import LEVELS
from game.content.errors import ContentError
from game.content.house_rules import with_house_rules
from game.content.maps import find_map, load_map, map_names, parse_map, with_squads
from game.content.maps.generator import GOALS, KINDS, SIDE_COUNTS, generate
from game.content.vocabulary import HouseRule
from game.match import Match, bot_seats
from game.match.workers import cpu_count, worker_pool
from game.records import RecordWriter, VerifyStatus, battle_report, read_record, verify
from tests.benchmarks.variations import with_deployment, with_guards, with_teams, with_triggers
from tests.records.helpers import RULEBOOKS

MOST_ORDERS = 20_000
MOST_SECONDS = 120
BATCH = 200
MOST_GROWTH = 1.2
"""Of the peak memory, from the middle of a run to its end. Caches fill in the first half."""

shipped = cache(load_map)


def setting(number, levels, units=0):
    chance = random.Random(number)
    if chance.random() < 0.45:
        kind, width, height = chance.choice(KINDS), chance.randrange(28, 56), chance.randrange(20, 40)
        goal, sides = chance.choice(GOALS), chance.choice(SIDE_COUNTS)
        name = f"{kind} {width}x{height} {goal} for {sides}"
        text = generate(kind, number, width, height, goal=goal, sides=sides)
    else:
        mission = chance.random() < 0.6
        name = chance.choice([name for name in map_names() if shipped(name).is_mission == mission])
        text = find_map(name).read_text(encoding="utf-8")
    if chance.random() < 0.4:
        name, text = f"{name} with random triggers", with_triggers(text, chance)
    scenario = parse_map(text)
    if chance.random() < 0.5:
        squads = list(scenario.catalogue.squads.values())
        scenario = with_squads(scenario, [chance.choice(squads) for _ in scenario.squads])
    for vary, share in ((with_teams, 0.4), (with_deployment, 0.3), (with_guards, 0.15)):
        scenario = vary(scenario, chance) if chance.random() < share else scenario
    scenario = with_house_rules(scenario, [rule for rule in get_args(HouseRule) if chance.random() < 0.2])
    bots = chance.choices(levels, k=len(scenario.squads))
    rules = chance.choice(RULEBOOKS)
    return name, thinned(scenario, units, chance) if units else scenario, rules, bots


def thinned(scenario, units, chance):
    """Each squad keeps its VIPs and a few others; more, where the map's vehicles or goals need them."""
    ranks = [sorted(squad.units, key=lambda unit: (not unit.vip, chance.random())) for squad in scenario.squads]
    sizes = [chance.randint(1, units) for _ in ranks]
    for least in range(max(map(len, ranks))):
        squads = [
            squad.model_copy(update={"units": tuple(ranked[: max(size, least)])})
            for squad, ranked, size in zip(scenario.squads, ranks, sizes, strict=True)
        ]
        with suppress(ContentError):
            return with_squads(scenario, squads)
    return scenario


def fight(number, scenario, rules, bots, save_every=1):
    with Match(scenario, bot_seats(bots), rules, number, deploy=number % 4 != 3) as match:
        checked = 0
        while match.busy:
            match.advance()
            assert not match.failures, str(match.failures[0])
            if len(match.battle.answers) > checked:
                match.record()  # Plays the orders through to the next prompt.
                check_invariants(match.battle)
                checked += 1
                assert checked < MOST_ORDERS, "the battle does not end"
        record = match.record()
    verdict = verify(record)
    assert verdict.finding is VerifyStatus.AGREES, verdict.message
    if number % save_every == 0:
        save_and_go_on(number, record)


def save_and_go_on(number, record):
    assert read_record(RecordWriter().encode(record), "soak") == record, "the record reads back changed"
    battle_report(record)
    with Match.resume(record.until(random.Random(number).randrange(len(record.journal)))) as resumed:
        for answer in record.answers[len(resumed.battle.answers) :]:
            resumed.battle.submit(answer)
        assert tuple(resumed.battle.journal) == record.journal, "saving and loading changed later events"


def _stalled(*_):
    raise TimeoutError(f"stalled for {MOST_SECONDS} s")


def soak(levels, number, save_every=1, units=0):
    """The battle's fault, if any, as where it rose and its story; and this process's peak memory in MB."""
    signal.signal(signal.SIGVTALRM, _stalled)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    fault, told = None, ""
    try:
        name, scenario, rules, bots = setting(number, levels, units)
        told = f"{name}, {rules}, {','.join(bots)}"
        fight(number, scenario, rules, bots, save_every)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        words = "".join(letter for letter in str(error).rsplit(": ", 1)[-1][:24] if not letter.isdigit())
        story = "".join(traceback.format_exception(error, limit=-4))
        fault = (frame.filename, frame.lineno, words), f"battle {number} ({told}):\n{story}"
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    if number % 100 == 0:
        gc.collect()
    return fault, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--battles", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=cpu_count())
    parser.add_argument("--bots", nargs="+", choices=LEVELS, default=LEVELS, help="the levels to draw from")
    parser.add_argument("--save-every", type=int, default=5, help="how often a battle is also saved and resumed")
    parser.add_argument("--units", type=int, default=0, help="thin each squad to at most so many, for speed")
    given = parser.parse_args()
    end, began = given.first + given.battles, time.monotonic()
    faults, peaks = Counter(), []
    trial = partial(soak, given.bots, save_every=given.save_every, units=given.units)
    with worker_pool(given.jobs) as pool:
        for start in range(given.first, end, BATCH):
            for fault, peak in pool.map(trial, range(start, min(start + BATCH, end))):
                peaks.append(peak)
                if fault:
                    faults[fault[0]] += 1
                    if faults[fault[0]] == 1:
                        print(fault[1], flush=True)
            done = f"{len(peaks)} battles in {time.monotonic() - began:.0f} s, {faults.total()} faults"
            print(f"{done}, peak {max(peaks):.0f} MB; go on with --first {given.first + len(peaks)}", flush=True)
    halfway = max(peaks[: len(peaks) // 2 + 1])
    print(f"{len(faults)} distinct faults. Peak memory: {halfway:.0f} MB halfway, {max(peaks):.0f} MB at the end.")
    return bool(faults) or (given.battles >= 2 * BATCH and max(peaks) > MOST_GROWTH * halfway)


if __name__ == "__main__":
    sys.exit(main())
