"""Plays many battles across all maps, missions, generated goals, teams, rulebooks and bots, and reports each fault.

    python -m tests.benchmarks.soak --first 0 --battles 5000

With the same options, battle `n` is always the same. So a run can be resumed or shared out by ranges of numbers, and
`--first n --battles 1` repeats a fault.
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
from itertools import groupby
from typing import NamedTuple

from game.bots import LEVELS
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.errors import ContentError
from game.content.house_rules import with_house_rules
from game.content.maps import find_map, load_map, map_names, parse_map, with_squads
from game.content.maps.generator import GOALS, KINDS, SIDE_COUNTS, generate
from game.content.vocabulary import HOUSE_RULES
from game.match import Match, bot_seats
from game.match.batch.workers import cpu_count, worker_pool
from game.records import RecordWriter, VerifyStatus, battle_report, read_record, verify
from tests.benchmarks.variations import with_deployment, with_guards, with_initiative, with_teams, with_triggers
from tests.invariants import check_invariants
from tests.records.helpers import RULEBOOKS

MOST_ORDERS = 20_000
MOST_SECONDS = 120
REPORT_EVERY = 25
WARM_AFTER = 200
MOST_GROWTH = 1.2
"""Of the peak memory, from the middle of a run to its end. Caches fill in the first half."""

shipped = cache(load_map)


class Result(NamedTuple):
    fault: tuple | None
    """Where it rose, and its story."""
    covered: list
    seconds: float
    peak_megabytes: float


def setting(number, levels, units=0):
    chance = random.Random(number)
    if chance.random() < 0.4:
        kind, width, height = chance.choice(KINDS), chance.randrange(28, 56), chance.randrange(20, 40)
        goal, sides = chance.choice(GOALS), chance.choice(SIDE_COUNTS)
        name = f"generated {goal}, {kind} {width}x{height} for {sides}"
        text = generate(kind, number, width, height, goal=goal, sides=sides)
    else:
        mission = chance.random() < 0.45
        name = chance.choice([name for name in map_names() if shipped(name).is_mission == mission])
        text = find_map(name).read_text(encoding="utf-8")
    if chance.random() < 0.4:
        name, text = f"{name}, with random triggers", with_triggers(text, chance)
    scenario = parse_map(text)
    if chance.random() < 0.5:
        squads = list(scenario.catalogue.squads.values())
        scenario = with_squads(scenario, [chance.choice(squads) for _ in scenario.squads])
    for vary, share in ((with_teams, 0.4), (with_deployment, 0.3), (with_guards, 0.15), (with_initiative, 0.15)):
        scenario = vary(scenario, chance) if chance.random() < share else scenario
    scenario = with_house_rules(scenario, [rule for rule in HOUSE_RULES if chance.random() < 0.35])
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
            if len(match.battle.answers) > checked and (match.battle.prompt or match.battle.outcome):
                check_invariants(match.battle)
                checked += 1
                assert checked < MOST_ORDERS, "the battle does not end"
        record = match.record()
    verdict = verify(record)
    assert verdict.finding is VerifyStatus.AGREES, verdict.message
    if number % save_every == 0:
        save_and_go_on(number, record)
    return record


def save_and_go_on(number, record):
    assert read_record(RecordWriter().encode(record), "soak") == record, "the record reads back changed"
    battle_report(record)
    with Match.resume(record.until(random.Random(number).randrange(len(record.journal)))) as resumed:
        for answer in record.answers[len(resumed.battle.answers) :]:
            resumed.battle.submit(answer)
        assert tuple(resumed.battle.journal) == record.journal, "saving and loading changed later events"


def _stalled(*_):
    raise TimeoutError(f"stalled for {MOST_SECONDS} s")


def coverage(name, record):
    """What a finished battle exercised, as (heading, item)."""
    field, events = record.scenario.field, [event for _, event in record.journal]
    kinds = {event.kind for event in events}
    features = {
        "teams": len(field.teams) < len(field.sides),
        "deployment": record.deployed and any(side.deploy for side in field.sides),
        "house rules": field.house,
        **{kind: kind in kinds for kind in ("trigger", "arrival", "noticed", "alarm")},
    }
    return [
        ("Maps", name.partition(",")[0]),
        ("Rulebooks", record.rules),
        ("Endings", record.outcome.ending),
        *(("With", feature) for feature, used in features.items() if used),
    ]


def soak(levels, number, save_every=1, units=0, whole_every=1):
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGVTALRM, _stalled)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    fault, told, covered, began = None, "", [], time.process_time()
    try:
        name, scenario, rules, bots = setting(number, levels, units if (number + 1) % whole_every else 0)
        told = f"{name}, {rules}, {','.join(bots)}"
        covered = coverage(name, fight(number, scenario, rules, bots, save_every))
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        words = "".join(letter for letter in str(error).rsplit(": ", 1)[-1][:24] if not letter.isdigit())
        story = "".join(traceback.format_exception(error, limit=-4))
        fault = (frame.filename, frame.lineno, words), f"battle {number} ({told}):\n{story}"
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    if number % 100 == 0:
        gc.collect()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Result(fault, covered, time.process_time() - began, peak)


def print_totals(results, first, with_coverage):
    faults, seconds = sum(bool(each.fault) for each in results), sum(each.seconds for each in results)
    print(
        f"{len(results)} battles, {faults} faults, {seconds / len(results):.2f} s of CPU a battle, "
        f"peak {max(each.peak_megabytes for each in results):.0f} MB; go on with --first {first + len(results)}",
        flush=True,
    )
    if with_coverage:
        counts = sorted(Counter(item for each in results for item in each.covered).items())
        for heading, items in groupby(counts, lambda count: count[0][0]):
            print(f"  {heading}: {', '.join(f'{item} {count}' for (_, item), count in items)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--battles", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=cpu_count())
    parser.add_argument("--bots", nargs="+", choices=LEVELS, default=LEVELS, help="the levels to draw from")
    parser.add_argument("--save-every", type=int, default=3, help="how often a battle is also saved and resumed")
    parser.add_argument("--units", type=int, default=0, help="thin each squad to at most so many, for speed")
    parser.add_argument("--whole-every", type=int, default=11, help="with --units, how often the squads stay whole")
    given = parser.parse_args()
    faults, results = set(), []
    trial = partial(soak, given.bots, save_every=given.save_every, units=given.units, whole_every=given.whole_every)
    with worker_pool(given.jobs) as pool:
        for done, result in enumerate(pool.map(trial, range(given.first, given.first + given.battles)), 1):
            results.append(result)
            if result.fault and result.fault[0] not in faults:
                faults.add(result.fault[0])
                print(result.fault[1], flush=True)
            if done % REPORT_EVERY == 0 or done == given.battles:
                print_totals(results, given.first, done % (10 * REPORT_EVERY) == 0 or done == given.battles)
    peaks = [result.peak_megabytes for result in results]
    halfway = max(peaks[: len(peaks) // 2 + 1])
    print(f"{len(faults)} distinct faults. Peak memory: {halfway:.0f} MB halfway, {max(peaks):.0f} MB at the end.")
    return bool(faults) or (given.battles >= 2 * WARM_AFTER and max(peaks) > MOST_GROWTH * halfway)


if __name__ == "__main__":
    sys.exit(main())
