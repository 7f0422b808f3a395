"""Bots under `fire-and-move`: they pin, go round, and fear both."""

import numpy as np
import pytest

from game import Suppress, Watch, in_crossfire
from game.bots.utility.analysis.maps.crossfire import between, flanks
from game.tactics.combat.fire_and_move import COSINE_QUARTERS, well_apart
from tests.arena import MISS, Arena
from tests.bots.helpers import end_of, every_rulebook, of_kind, order_of, play, zone

HOUSE = ("fire-and-move",)
DUG_IN = """
    ................
    ................
    .b..............
    ................
    ...........=A...
    a..........=B...
    ................
"""
ROUND_THE_END = """
    ......a......
    .............
    .............
    .......=.....
    b......=A....
    .......=.....
"""


@pytest.mark.parametrize("degrees", COSINE_QUARTERS)
def test_the_crossfire_maps_agree_with_the_rule(degrees):
    terrain = Arena(DUG_IN).truth.terrain
    squares = [(x, y) for y in range(terrain.height) for x in range(terrain.width)]
    places, one, other = np.arange(len(squares)), (9, 3), (2, 5)
    assert [*flanks(terrain, places, one, other, degrees)] == [well_apart(one, at, other, degrees) for at in squares]
    assert [*between(terrain, places, one, other, degrees)] == [well_apart(at, one, other, degrees) for at in squares]


@every_rulebook
def test_it_pins_enemies_who_are_dug_in_and_only_under_the_house_rule(rules):
    def pins(house):
        return of_kind(play(Arena(DUG_IN, rules, house=house).load(then=MISS), 1), Suppress)

    assert pins(HOUSE)
    assert not pins(())


@every_rulebook
def test_it_goes_round_for_a_crossfire(rules):
    arena = Arena(ROUND_THE_END, rules, house=HOUSE, a=["ke-2000"], b=["ke-2000"]).load(then=MISS)
    target = arena["A"]
    assert not in_crossfire(arena.truth, arena["a"], target)
    play(arena, 1)
    assert in_crossfire(arena.truth, arena["a"], target)


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_a_pin_keeps_it_from_a_walk_that_it_would_take(rules):
    def walks(pinned):
        arena = Arena("a=........A .=.........", rules, house=HOUSE, first=1, a=["knife"], goals=zone((0, 1)))
        arena.load(then=MISS).give("A", Suppress(arena["a"].square, arena.ids["a"]) if pinned else Watch())
        return end_of(arena, order_of(arena)) != arena["a"].square

    assert (walks(pinned=False), walks(pinned=True)) == (True, False)
