"""One suite for every rulebook: the odds shown are the odds played, saving changes nothing, and battles end."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import esper
import pytest

import game.battle
from game.battle import Battle
from game.bots import make_bot
from game.content.library import stock_catalogue
from game.content.maps import parse_map, with_squads
from game.content.schema.scenario import ParkedVehicle
from game.model.events import Changed, Entry
from game.model.orders import Drive, Fire, Strike, Throw, Watch
from game.rules.registry import RULEBOOKS
from game.tactics.combat.melee import melee_attack
from game.tactics.preview.danger import path_danger
from game.tactics.preview.orders import blast_preview, drive_preview, fire_preview
from tests.arena import Arena
from tests.invariants import BrokenInvariant, check_invariants

pytestmark = pytest.mark.parametrize("rules", RULEBOOKS)
TOUGH = {"stamina": 100, "strength": 100}

YARD = '''
turn_limit = 5
grid = """
................
.11..#o##...22..
.11..+,,#.=.22..
.11..#,,+...22..
...*.####..~~...
..=.....:...^^..
................
................
"""
vehicles = [
    { type = "gun-truck", at = [0, 6], side = 1, crew = 2 },
    { type = "hover-cycle", at = [15, 7], heading = "west", side = 2, crew = 1 },
]
'''
SHIP = '''
turn_limit = 5
grid = """
________________
_HHHHHHHHHHHHHH_
_H11,,#,,,,,22H_
_H11,,+,,=,,22H_
_H11,,#,,#,,22H_
_HHHHHHHHHHHHHH_
________________
"""
'''


def taken(arena):
    return sum(harm.taken for harm in arena.events("harm") if harm.target == 1001)


def possible(spread):
    return {outcome: chance for outcome, chance in spread.items() if chance}


def skirmish(rules, seed):
    squads = random.Random(f"{rules}{seed}").sample(sorted(stock_catalogue().squads.items()), 2)
    return Battle(with_squads(parse_map((YARD, SHIP)[seed % 2]), [squad for _, squad in squads]), rules, seed)


def next_orders(battle, level="random"):
    return make_bot(level, battle.seed).decide(battle.view(battle.prompt.side), battle.prompt)


def play_out(battle):
    while battle.prompt:
        battle.submit(next_orders(battle))
    return battle.journal


@pytest.mark.parametrize(("grid", "weapon"), [("a....=A", "auto-rifle"), ("a.A", "ke-1000")])
def test_over_every_fall_of_the_dice_a_shot_does_what_its_preview_shows(rules, grid, weapon):
    arena = Arena(grid, rules, turn_limit=1, a=[weapon], A=["rflek-jacket"]).until("a")
    (attack,) = fire_preview(arena.view("a"), arena["a"], Fire((1001,)))
    assert arena.every_outcome(lambda a: a.give("a", Fire((1001,))), taken) == possible(attack.harm.damage)


def test_over_every_fall_of_the_dice_a_blow_lands_as_often_as_its_preview_shows(rules):
    action = Strike(1001, style="disarm")
    arena = Arena("aA", rules, turn_limit=1).until("a")
    spread = arena.every_outcome(lambda a: a.give("a", action), lambda a: not a["A"].kit.arms)
    assert spread[True] == melee_attack(arena.view("a"), arena["a"], arena["A"], action).chance


@pytest.mark.parametrize("fuse", [None, 0])
def test_over_every_fall_of_the_dice_a_grenade_lands_where_its_spread_shows(rules, fuse):
    action = Throw("smoke-grenade", (4, 1), fuse)
    arena = Arena(".....# a....# ..:..A", rules, turn_limit=1, a=["smoke-grenade"]).until("a")
    spread = arena.every_outcome(lambda a: a.turn(a=action), lambda a: a.events("blast")[0].centre, by_meaning=True)
    assert spread == blast_preview(arena.view("a"), arena["a"], action).landings


def test_over_every_fall_of_the_dice_a_blast_does_what_its_preview_shows(rules):
    action = Throw("sonic-marble", (3, 0))
    arena = Arena("a..A.", rules, turn_limit=1, a=["sonic-marble"], A=TOUGH).until("a")
    caught = next(c for c in blast_preview(arena.view("a"), arena["a"], action).caught if c.figure.id == 1001)
    assert arena.every_outcome(lambda a: a.give("a", action), taken, by_meaning=True) == possible(caught.damage)


@pytest.mark.parametrize(("speed", "diagonals"), [(15, 1), (16, 0), (30, 0), (31, 1), (60, 0), (61, 1)])
def test_ram_odds_equal_their_enumeration_at_the_edges_of_the_speed_bands(rules, speed, diagonals):
    straight = (speed - 3 * diagonals) // 2
    route = Drive((*((x, 1) for x in range(1, straight + 1)), *[(straight + 1, 2)] * diagonals))
    cycle = ParkedVehicle(type="hover-cycle", at=(0, 1), speed=speed, side=0, crew=1)
    grid = " ".join(["a" + "#" * 32, "...A" + "." * 29, "." * 33])
    arena = Arena(grid, rules, turn_limit=1, vehicles=[cycle], A=TOUGH).until("a")
    preview = drive_preview(arena.view("a"), arena["a"], route)
    spread = arena.every_outcome(
        lambda a: a.give("a", route), lambda a: (any(ram.hit for ram in a.events("ram")), taken(a)), by_meaning=True
    )
    assert preview.speed == speed
    if speed > 60:
        assert (preview.rams, spread) == ([], {(False, 0): 1})
    else:
        assert sum(chance for (hit, _), chance in spread.items() if hit) == preview.rams[0].chance
        assert sum(points * chance for (_, points), chance in spread.items()) == preview.rams[0].harm.exact_mean


def test_the_danger_shown_for_a_step_is_the_chance_of_being_hit_there(rules):
    winner = 0 if rules == "column" else 1
    arena = Arena("a.......A", rules, first=winner, turn_limit=1, A=["bolt-gun"]).give("A", Watch())
    move = arena.path("a", (2, 0))
    (step,) = path_danger(arena.view("a"), arena["a"], move)
    spread = arena.every_outcome(
        lambda a: a.battle.submit([a.order("a", move)]), lambda a: a.events("shot")[0].hit, by_meaning=True
    )
    assert (step.square, step.certain, step.chance) == ((1, 0), True, spread[True])


@pytest.mark.parametrize("seed", range(4))
def test_battles_end_with_their_invariants_whole_and_resuming_at_any_prompt_changes_nothing(rules, seed):
    with skirmish(rules, seed) as battle:
        while battle.prompt:
            orders = next_orders(battle)
            if seed == 0 or len(battle.answers) % 7 == 0:
                resumed = Battle.resume(battle.scenario, rules, seed, battle.journal, battle.answers)
            battle.submit(orders)
            resumed.submit(orders)
            check_invariants(battle)
            assert resumed.journal == battle.journal
        assert battle.outcome == resumed.outcome


def test_the_invariants_notice_a_leak(rules):
    arena = Arena("a#A", rules)
    moved = replace(arena["A"].position, square=(0, 0))
    arena.battle.journal.append(Entry(1, Changed(1001, moved)))
    with pytest.raises(BrokenInvariant, match="one to a square"):
        check_invariants(arena.battle)


def test_battles_in_one_process_do_not_disturb_each_other_and_leave_nothing_in_esper(rules):
    worlds = set(esper.list_worlds())
    with skirmish(rules, 1) as alone, skirmish(rules, 1) as one, skirmish(rules, 2) as other:
        play_out(alone)
        while one.prompt:
            slices = [battle.resolve(next_orders(battle)) for battle in (one, other) if battle.prompt]
            while slices := [work for work in slices if next(work, True) is None]:
                pass
        assert one.journal == alone.journal
    assert set(esper.list_worlds()) <= worlds


def test_battles_on_threads_do_not_disturb_each_other(rules):
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(play_out, [skirmish(rules, 3), skirmish(rules, 3)])
    assert first == second


def test_no_system_names_a_rulebook_or_an_item(rules):
    words = {rules, *stock_catalogue().gear, *stock_catalogue().vehicles} - {"mine", "optics"}
    for path in Path(game.battle.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert not [word for word in words if f'"{word}"' in source], path
