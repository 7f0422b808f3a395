import pytest

from game.grid.geometry import Direction
from game.model.orders import Cover, Fire, Watch
from tests.arena import MISS, RULES, Arena
from tests.battle.test_failed_orders import failures


def shoot(arena, letter="a"):
    return Fire((arena.ids[letter],))


def facing_away():
    return Direction.WEST, Watch()


@pytest.mark.parametrize("rules", RULES)
def test_a_watcher_with_its_back_to_a_raider_says_so_to_its_own_side(rules, tmp_path):
    arena = Arena(".a......A .........", rules, first=0)
    arena.load(then=MISS).turn(a=facing_away(), A=(arena.path("A", (6, 0)), shoot(arena)))
    assert failures(arena) == ["a did not fire at A: A was behind them"]
    assert failures(arena.reload(tmp_path), 1) == []


@pytest.mark.parametrize("rules", RULES)
def test_a_watcher_who_cannot_see_the_attacker(rules):
    arena = Arena("a.......A ######### b........", rules, first=0)
    arena.load(then=MISS).turn(a=shoot(arena, "A"), b=Watch(), A=shoot(arena))
    assert failures(arena) == ["b did not fire at A: they could not see the attacker"]


def test_a_watcher_far_from_a_quiet_enemy_has_nothing_to_explain():
    arena = Arena("a.......A ######### b........", first=0)
    arena.load(then=MISS).turn(a=shoot(arena, "A"), b=Watch())
    assert failures(arena) == []


def test_an_enemy_who_keeps_out_of_a_covered_area():
    arena = Arena("a........A .......... ..........", first=0)
    arena.load(then=MISS).turn(a=Cover((3, 1)), A=(arena.path("A", (7, 0)), shoot(arena)))
    assert failures(arena) == ["a did not fire at A: A took no step in the area that they covered"]


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_where_units_take_turns_a_watcher_answers_moves_alone(rules):
    arena = Arena("a.......A", rules, first=0)
    arena.load(then=MISS).turn(a=Watch(), A=shoot(arena))
    assert failures(arena) == ["a did not fire at A: they were waiting for a move, and A took no step in their sight"]


def test_a_chance_below_the_one_that_was_set():
    arena = Arena("a.......A", "percentile", first=0)
    arena.load(then=MISS).turn(a=Watch(least=99), A=(arena.path("A", (6, 0)), None))
    assert failures(arena) == ["a did not fire at A: the chance was below what you set for movers"]
