"""The house rule `bleed-out`: the clock of the fallen, and the ways to stop it."""

import pytest

from game import make_bot
from game.battle.effects.casualties import set_health
from game.model.copying import replace
from game.model.orders import Aid, Carry
from game.tactics.dying import turns_to_live
from tests.arena import MISS, RULES, Arena, referee

GRID = """
    ab....#....
    ......#...A
"""
every_rulebook = pytest.mark.parametrize("rules", RULES)


def fallen(rules="column", fate="out", house=("bleed-out",), grid=GRID):
    arena = Arena(grid, rules, house=house).load(then=MISS)
    with referee(arena.battle) as world:
        set_health(world, arena.ids["b"], replace(arena["b"].health, points=0, fate=fate), None)
    return arena


@every_rulebook
def test_one_who_falls_dies_as_the_fourth_turn_ends(rules):
    arena, clock = fallen(rules), []
    for _ in range(4):
        clock.append(turns_to_live(arena.view("a").units[arena.ids["b"]]))
        arena.turn()
    assert clock == [4, 3, 2, 1] and arena["b"].health.fate == "dead"


def test_no_blow_kills_a_standing_unit_outright_but_only_under_the_rule():
    assert [fallen(fate="dead", house=house)["b"].health.fate for house in (("bleed-out",), ())] == ["out", "dead"]
    assert turns_to_live(fallen(house=())["b"]) is None


@every_rulebook
@pytest.mark.parametrize("action", [Aid, Carry])
def test_any_friend_can_save_one_who_is_dying_but_not_raise_them(rules, action):
    arena = fallen(rules)
    arena.turn(a=action(arena.ids["b"]))
    for _ in range(5):
        arena.turn()
    assert arena["b"].health.fate == "out"


def test_the_enemy_is_not_told_the_clock_and_a_save_keeps_it(tmp_path):
    arena = fallen(grid="ab...A")
    arena.turn()
    arena.reload(tmp_path)
    assert [turns_to_live(arena.view(letter).units[arena.ids["b"]]) for letter in "aA"] == [3, None]


def test_a_bot_goes_to_a_dying_friend():
    arena, bot = fallen(grid="a..b..#....\n......#...A"), make_bot("veteran", 1)
    battle = arena.battle
    while battle.turn < 6 and (prompt := battle.prompt):
        battle.submit(bot.decide(battle.view(0), prompt) if prompt.side == 0 else [])
    assert arena["b"].health.fate == "out" and turns_to_live(arena["b"]) is None
