"""How often bots use each mechanic, in uses a battle.

python -m tests.benchmarks.mechanics --maps crossroads --battles 10 --level elite
python -m tests.benchmarks.mechanics --maps crossroads --squads sappers choir
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from game.battle import Battle
from game.content.maps import load_map, with_squads
from game.model import events, orders
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle, TimedBlow
from game.model.view import View
from game.rules.registry import RULEBOOKS
from game.tactics.actions.demolish import Demolish
from game.tactics.preview.orders import drive_preview
from tests.benchmarks.selfplay import bot_of

MECHANICS = (
    "smoke", "grenade", "long fuse", "charge", "mine", "breach", "missile", "heavy missile", "music", "split fire",
    "burst", "aim", "covered area", "opportunity shot", "ducking back", "stunt", "ram", "full speed", "carry",
)  # fmt: skip
FULL_SPEED = 30
"""A drive counts from more metres than this."""


def uses(view: View, order: orders.Order, acted: bool) -> Iterator[str]:
    """`acted` says that the unit has attacked earlier in this go."""
    unit, move, action = view.units[order.unit], order.move, order.action
    if order.retreat or (acted and isinstance(move, orders.Move) and move.path):
        yield "ducking back"
    if isinstance(move, orders.Drive) and (preview := drive_preview(view, unit, move)):
        yield from ["ram"] if preview.rams else []
        yield from ["full speed"] if preview.speed > FULL_SPEED else []
    match action:
        case orders.Throw(item) | orders.Plant(item):
            explosive = view.catalogue.explosives[item]
            yield "smoke" if explosive.cloud == "smoke" else explosive.use
            yield from ["long fuse"] if action.fuse and isinstance(action, orders.Throw) else []
            yield from ["breach"] if view.structure_left(action.square) > 0 else []
        case orders.Launch(item):
            yield "heavy missile" if view.catalogue.explosives[item].launch_turns > 1 else "missile"
        case orders.Fire(targets):
            yield from ["burst"] if action.burst else ["split fire"] if len(set(targets)) > 1 else []
            yield from ["aim"] if action.aimed else []
        case Demolish():
            yield "breach"
        case orders.Perform():
            yield "music"
        case orders.Cover():
            yield "covered area"
        case orders.Carry():
            yield "carry"
        case Jump() | Dive() | Tackle() | Shove() | Snatch() | TimedBlow():
            yield "stunt"


def count(map: str, rules: str, level: str, seed: int, squads: Sequence[str] = ()) -> Counter[str]:
    """Also the turns, and the turns that a unit ends on foot and prone."""
    found: Counter[str] = Counter()
    scenario = load_map(map)
    if squads:
        scenario = with_squads(scenario, [scenario.catalogue.squads[name] for name in squads])
    with Battle(scenario, rules, seed) as battle:
        bot, turn = bot_of(level, seed), 1
        while prompt := battle.prompt:
            view = battle.view(prompt.side)
            if prompt.turn != turn:
                standing = [unit for unit in battle.view(None).units.values() if unit.on_foot]
                found.update({"on foot": len(standing), "prone": sum(unit.position.prone for unit in standing)})
                turn = prompt.turn
            answer = bot.decide(view, prompt)
            for order in answer:
                conduct = view.units[order.unit].conduct
                found.update(uses(view, order, prompt.by_unit and (conduct.fired or conduct.threw)))
            battle.submit(answer)
        told = (event for audience, event in battle.journal if audience & events.REFEREE)
        found["opportunity shot"] = sum(isinstance(e, events.Shot) and e.cause == "opportunity" for e in told)
        found["turns"] = battle.turn
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--maps", nargs="+", default=["crossroads"])
    parser.add_argument("--rules", nargs="+", default=list(RULEBOOKS))
    parser.add_argument("--level", default="veteran", help="a profile, with any changes as in selfplay")
    parser.add_argument("--battles", type=int, default=10, help="for each map and rulebook")
    parser.add_argument("--squads", nargs="+", default=[], help="in place of the map's own")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    everywhere: Counter[str] = Counter()
    for map, rules in product(options.maps, options.rules):
        seeds = range(options.seed, options.seed + options.battles)
        total = sum((count(map, rules, options.level, seed, options.squads) for seed in seeds), Counter())
        everywhere += total
        used = ", ".join(f"{name} {total[name] / len(seeds):.1f}" for name in ("turns", *MECHANICS) if total[name])
        print(f"{map}, {rules}: prone {total['prone'] / max(1, total['on foot']):.0%}, {used}", flush=True)
    print("Never used:", ", ".join(name for name in MECHANICS if not everywhere[name]) or "none")


if __name__ == "__main__":
    main()
