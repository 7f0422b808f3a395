"""The stock squads with talents, and the rangers, each against each: who wins, and how often each talent is used.

python -m tests.benchmarks.talent_squads
python -m tests.benchmarks.talent_squads --leaders
"""

import argparse
import gc
from collections import Counter
from itertools import combinations, product

from game import Battle, load_map, make_bot, talents_of, with_house_rules
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.library import stock_catalogue
from game.content.maps import with_squads
from game.match.batch.inference import wilson_interval
from game.model.talents import UseTalent
from tests.arena import RULES

STOCK = stock_catalogue()
TALENTED = [name for name, squad in STOCK.squads.items() if any(map(STOCK.talents_of, squad.units))]
LEADERS = {kind.faction: name for name, kind in STOCK.specialists.items() if kind.second_phase}


def led(name):
    """A faction's last soldier becomes its boss, at no charge."""
    *rest, last = STOCK.squads[name].units
    return STOCK.squads[name].model_copy(update={"units": (*rest, last.model_copy(update={"kind": LEADERS[name]}))})


def fight(scenario, rules, seed, ready, used):
    """The winning side. It counts the turns in which a talent was ready with an enemy in sight, and its uses."""
    bots, chances = [make_bot("veteran", 2 * seed + side) for side in range(2)], set()
    with Battle(scenario, rules, seed) as battle:
        while prompt := battle.prompt:
            view = battle.view(prompt.side)
            orders = bots[prompt.side].decide(view, prompt)
            for id in prompt.units if view.enemies else ():
                talents = (each.talent for each in talents_of(view, view.units[id]) if each.ready)
                chances.update((talent.name, id, view.turn) for talent in talents if talent.ordered)
            uses = {(o.action.talent, o.unit, view.turn) for o in orders if isinstance(o.action, UseTalent)}
            used.update(name for name, _, _ in uses)
            chances |= uses
            battle.submit(orders)
        ready.update(name for name, _, _ in chances)
        return battle.outcome.winner


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--map", default="saddle")
    parser.add_argument("--battles", type=int, default=2, help="for each pair and rulebook; ends alternate")
    parser.add_argument("--leaders", action="store_true", help="the factions with their bosses, against the others")
    parser.add_argument("--seed", type=int, default=80_000)
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    squads = {name: STOCK.squads[name] for name in (*TALENTED, "rangers")}
    pairs = list(combinations(squads, 2))
    if options.leaders:
        squads |= {name: led(name) for name in LEADERS}
        pairs = [pair for pair in pairs if (pair[0] in LEADERS) != (pair[1] in LEADERS)]
    ground = with_house_rules(load_map(options.map), ["fire-and-move"])
    won, fought, ready, used = Counter(), Counter(), Counter(), Counter()
    for number, (pair, rules, _) in enumerate(product(pairs, RULES, range(options.battles))):
        sides = pair[::-1] if number % 2 else pair
        winner = fight(with_squads(ground, [squads[name] for name in sides]), rules, options.seed + number, ready, used)
        fought.update(sides)
        won.update(() if winner is None else [sides[winner]])
    print("| Squad | Points | Wins | 95% interval |\n|---|---|---|---|")
    for name, squad in squads.items():
        low, high = wilson_interval(won[name], fought[name])
        print(
            f"| `{name}` | {STOCK.squad_points(squad)} | {won[name]} of {fought[name]} | {low * 100:.0f}-{high:.0%} |"
        )
    print("\n| Talent | Ready | Used | Share |\n|---|---|---|---|")
    for name in (name for name in STOCK.talents if ready[name]):
        print(f"| `{name}` | {ready[name]} | {used[name]} | {used[name] / ready[name]:.0%} |")


if __name__ == "__main__":
    main()
