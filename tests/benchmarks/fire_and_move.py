"""What pinning and flanking are worth: a bot against itself without them, in straight fights under the house rule.

python -m tests.benchmarks.fire_and_move
python -m tests.benchmarks.fire_and_move --tuning --battles 54 --bot "veteran action.pin=1.5"
"""

import argparse
import gc
import sys
from functools import cache
from itertools import product
from statistics import fmean

from game import load_map, with_house_rules
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.schema.scenario import Scenario
from game.match.batch.inference import luck_adjusted, wilson_interval
from tests.benchmarks.selfplay import LADDER_SEED, Bout, Result, fight, percent

MAPS = ("crossroads", "saddle", "salt-flats")
RULES = ("column", "percentile", "pool")
WITHOUT = "skill.pins=false skill.flanks=false"
TARGET = 0.62


@cache
def straight_fight(name: str, house: tuple[str, ...]) -> Scenario:
    """The map with no vehicles, no goal but to be the last side standing, and the same squad at both ends."""
    scenario = with_house_rules(load_map(name), house)
    squads = (scenario.catalogue.squads["rangers"],) * 2
    field = scenario.field.model_copy(update={"goals": ()})
    return scenario.model_copy(update={"field": field, "squads": squads, "vehicles": ()})


def summary(results: list[Result]) -> str:
    wins = [result.won for result in results]
    return (
        f"won {sum(wins)} and lost {sum(result.lost for result in results)} of {len(wins)}, "
        f"{percent(fmean(wins), *wilson_interval(sum(wins), len(wins)))}; "
        f"with even luck {percent(*luck_adjusted(wins, [result.luck for result in results], 2))}; "
        f"lead {fmean(result.troops for result in results):+.1f} units "
        f"after {fmean(result.turns for result in results):.1f} turns"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--battles", type=int, default=400)
    parser.add_argument("--bot", default="veteran")
    parser.add_argument("--without", default=WITHOUT, help="how its rival differs")
    parser.add_argument("--rules", nargs="+", default=RULES)
    parser.add_argument("--tuning", action="store_true", help="use the seeds that are kept for tuning")
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    first, settings = 0 if options.tuning else 2 * LADDER_SEED, list(product(MAPS, options.rules))
    bots = options.bot, f"{options.bot} {options.without}"
    bouts = [
        Bout(*bots, *settings[number // 2 % len(settings)], number, ("fire-and-move",))
        for number in range(first, first + options.battles)
    ]
    results = []
    for bout in bouts:
        results.append(fight(bout, straight_fight))
        if len(results) % 36 == 0:
            print(f"so far: {summary(results)}", file=sys.stderr)
    for rules in options.rules:
        print(f"{rules}: {summary([each for bout, each in zip(bouts, results, strict=True) if bout.rules == rules])}")
    print(f"all: {summary(results)}")
    return int(fmean(result.won for result in results) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
