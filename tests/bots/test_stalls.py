"""A bot of any level gets through awkward ground to its goal or its enemy, and finishes a fight."""

import pytest

from game import Battle, make_bot
from game.content.maps import parse_map
from game.content.schema.scenario import ParkedVehicle
from game.model import orders
from tests.arena import Arena
from tests.bots.awkward import LEVELS, awkward_map, gets_through
from tests.bots.helpers import every_rulebook, of_kind, play, zone

ONCE_STALLED = (96, 131, 150, 170, 187, 218, 235, 379, 415, 524, 649)


@pytest.mark.parametrize("seed", [*range(36), *ONCE_STALLED])
def test_unopposed_it_reaches_its_goal_or_its_enemy(seed):
    assert gets_through(seed), awkward_map(seed)


@every_rulebook
def test_it_does_not_park_across_the_only_door(rules):
    grid = "..............#####HH\n" * 2 + "ab............+...#HA\n" + "..............#####HH\n" * 2
    car = ParkedVehicle(type="ground-car", at=(6, 2), side=0, crew=2)
    arena = Arena(grid, rules, vehicles=[car], goals=zone((16, 2), (17, 2)))
    play(arena, 6)
    assert arena.truth.scores[0] and (13, 2) not in arena.vehicle.squares


LOCKED_CELL = """
turn_limit = 12
grid = '''
11......#####.###
........L,,,#.#2#
........#####.###
'''
tasks = [{ object = "console", at = [7, 0], side = 1, opens = [[8, 1]] }]
goals = [{ kind = "escort", side = 1, area = { from = [0, 2], to = [1, 2] }, otherwise = 2 }]
[[sides]]
starts = [[0, 0], [10, 1]]
squad.units = [{ skills = { technician = 6 }, gear = ["knife"] }, { vip = true }]
[[sides]]
squad.units = [{ name = "Guard" }]
"""


@every_rulebook
@pytest.mark.parametrize("level", LEVELS)
def test_it_works_the_console_that_lets_its_vip_out(level, rules):
    battle, bot = Battle(parse_map(LOCKED_CELL), rules, 1), make_bot(level, 1)
    while prompt := battle.prompt:
        battle.submit(bot.decide(battle.view(prompt.side), prompt))
    assert (battle.outcome.winner, battle.outcome.ending) == (0, "goal")


@every_rulebook
def test_knife_fighters_fight_it_out(rules):
    squad = "[[sides]]\nsquad.units = [" + '{ gear = ["knife"] }, ' * 3 + "]\n"
    battle = Battle(parse_map("grid = '''\n" + "1..........2\n" * 3 + "'''\n" + squad * 2), rules, 1)
    bot = make_bot("veteran", 1)
    while prompt := battle.prompt:
        battle.submit(bot.decide(battle.view(prompt.side), prompt))
    assert not battle.outcome.timeout


@pytest.mark.parametrize("level", ["recruit", "veteran"])
def test_it_takes_a_poor_shot_when_it_has_no_other(level):
    poor = {"gear": ["auto-pistol"], "skills": {}, "dexterity": 20}
    arena = Arena("a" + "~" * 7 + "=A", "percentile", a=poor, A=["skeinsuit"], turn_limit=10)
    assert of_kind(play(arena, 9, level), orders.Fire)
