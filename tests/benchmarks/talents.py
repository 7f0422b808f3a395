"""What answering an enemy's talent is worth: staged fights, with a side that answers it and one that ignores it.

python -m tests.benchmarks.talents
python -m tests.benchmarks.talents --tuning --fights 6 --only sniper mother-skarn
"""

import argparse
import gc
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from statistics import fmean
from unittest.mock import patch

from game import Battle, with_house_rules
from game.battle.effects import talents as casting
from game.battle.processors.attacks import attack as shooting
from game.bots.utility.analysis.talents.harm import points_lost
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.library import stock_catalogue
from game.content.schema.scenario import Goal
from game.tactics.talents.effects import foresee_cast
from tests.arena import RULES, referee, scenario
from tests.benchmarks.selfplay import LADDER_SEED, bot_of

STOCK = stock_catalogue()
YARD = """
    ....................
    ......#......=......
    .a..=.#..=...=..#.B.
    ....=........#..#...
    ..b.....##......=...
    ....#...........=.A.
    ..c.#.=....##...=...
    ......=.........#...
    .d..=....=...=..#.C.
    ....=.#......=......
    ......#.............
"""
POST = tuple((x, y) for x in range(1, 6) for y in range(2, 9) if YARD.split()[y][x] not in "#=")
HOLD = Goal(kind="zone", title="Hold", side=0, squares=POST, count=8)
OVERRUN = YARD.replace("A", ".").replace("....#......", "...A#......")
"""The specialist has got in among the riflemen."""
WOUNDED = {"second-phase": ("A", 50), "beaten": ("A", 33), "overrun": ("A", 33), "friend-down": ("B", 0)}
"""For each opening but the plain start: who is hurt, and the percentage of its health that is left."""
TURNS = 5
EAGER = "veteran talent.use=4 talent.escape=0.35"
"""The enemy uses a talent whenever it can, so that the answer is what is measured."""
RIFLEMAN = {"gear": ["auto-rifle", "skeinsuit"], "skills": {"projectile": 3}}
BOTS = {
    "Ignores, standing": "veteran skill.answers_talents=false skill.pins=false place.restless=20 place.ducking=0",
    "Ignores, roaming": "veteran skill.answers_talents=false",
    "Answers": "veteran",
}
"""Standing still happens to answer a lane, and roaming a mark, so the answer is held against the dearer of the two."""
TOUGH = {"stamina": 90}
"""One that attacks lasts long enough to use its talent."""
KINDS = [name for name, kind in STOCK.specialists.items() if kind.faction]
COUNTED = ("expose", "push", "inflict", "escape")
"""A talent that takes no health is measured by how many units these effects befall."""


@cache
def stage(kind, yard):
    """Four riflemen hold a post against two, and the specialist as its stock squad has it. A boss has a rifle."""
    squad = STOCK.squads[STOCK.specialists[kind].faction]
    sheets = [unit.model_dump(exclude={"name"}, exclude_defaults=True) for unit in squad.units if unit.kind == kind]
    mends = [species for name in STOCK.specialists[kind].talents for species in STOCK.talents[name].species]
    attacks = any(STOCK.talents[name].aim in ("square", "enemy") for name in STOCK.specialists[kind].talents)
    escort = RIFLEMAN | {"species": mends[0] if mends else "human"}
    units = dict.fromkeys("abcd", RIFLEMAN) | {
        "A": sheets[0] | (TOUGH if attacks else {}) if sheets else RIFLEMAN | {"kind": kind}
    }
    return with_house_rules(scenario(yard, goals=[HOLD], **units, B=escort, C=escort), ["fire-and-move"])


def cost_of(view, cast):
    """What one use costs side 0, by its exact odds: health taken, or given back to its enemies, or else units."""
    talent, effects = cast.talent, foresee_cast(view.copy(), cast)
    if talent.harm or talent.shots or talent.volley or talent.hypnotise or talent.revive:
        taken = sum(points for id, points in points_lost(effects).items() if view.units[id].side == 0)
        return taken + sum(each.points for each in effects)
    return len({e.unit.id for e in effects if e.effect in COUNTED and (e.unit.side == 0 or e.effect == "escape")})


def stopped_by_shields(attacks):
    """The mean points that shields take off these shots."""
    return sum(shot.harm.hundredths / 100 * (100 - shot.blow.percent) / shot.blow.percent for shot in attacks)


def cue_of(talent):
    """The opening that calls for a talent, if a plain fight seldom comes to it."""
    if talent.escape:
        return "beaten"
    if talent.aim == "fallen":
        return "friend-down"
    return "overrun" if talent.timing == "on-fall" and talent.harm else None


def set_up(battle, opening):
    if opening == "start":
        return
    letter, percent = WOUNDED[opening]
    unit = next(unit for unit in battle.view(None).units.values() if unit.sheet.listed_name == letter)
    health = replace(unit.health, points=unit.health.full * percent // 100, fate="up" if percent else "dead")
    with referee(battle) as world:
        world.put(unit.id, health)


def fight(kind, opening, bot, seed):
    """What each talent costs side 0."""
    costs, bots, set_going = Counter(), (bot_of(bot, seed), bot_of(EAGER, seed + 1)), casting.set_going

    def counting(world, cast):
        costs[cast.talent.name] += cost_of(battle.view(None), cast)
        set_going(world, cast)

    def rolling(world, id, firing):
        nonlocal stopped
        # As it is rolled: the burst at one who breaks cover meets it while its shield is still down.
        stopped += stopped_by_shields(firing.attacks)
        roll(world, id, firing)

    stopped, roll = 0.0, shooting._roll
    ground = stage(kind, OVERRUN if opening == "overrun" else YARD)
    with (
        Battle(ground, RULES[seed % len(RULES)], seed) as battle,
        patch.object(casting, "set_going", counting),
        patch.object(shooting, "_roll", rolling),
    ):
        set_up(battle, opening)
        while (prompt := battle.prompt) and battle.turn <= TURNS:
            battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
        for name in STOCK.specialists[kind].talents:
            if STOCK.talents[name].shield:
                costs[name] = stopped
    return costs


def mean_costs(kind, bot, seeds):
    """For a fight. A boss fights as many again from its second phase, and a talent as many again from its cue."""
    specialist, means = STOCK.specialists[kind], {}
    plain = ("start", "second-phase") if specialist.second_phase else ("start",)
    fought = cache(lambda opening, seed: fight(kind, opening, bot, seed))
    for name in specialist.talents:
        openings = filter(None, (*plain, cue_of(STOCK.talents[name])))
        means[name] = fmean(fought(opening, seed)[name] for opening, seed in product(openings, seeds))
    return means


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fights", type=int, default=6, help="for each stage and bot; a multiple of 3")
    parser.add_argument("--only", nargs="+", default=KINDS, choices=KINDS)
    parser.add_argument("--tuning", action="store_true", help="use the seeds that are kept for tuning")
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    first, bots, missed = 0 if options.tuning else 3 * LADDER_SEED, list(BOTS), False
    print(f"| Talent | {' | '.join(bots)} |\n{'|---' * (len(bots) + 1)}|")
    for kind in options.only:
        costs = [mean_costs(kind, BOTS[bot], range(first, first + options.fights)) for bot in bots]
        for talent in (STOCK.talents[name] for name in STOCK.specialists[kind].talents):
            # One that befalls only its own side is a weakness, with nothing to answer.
            if talent.catches != "friends" or talent.shield:
                row = [each[talent.name] for each in costs]
                missed |= not any(row) or row[2] > max(row[:2]) / 2
                print(f"| `{talent.name}` | {' | '.join(f'{cost:.2f}' for cost in row)} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
