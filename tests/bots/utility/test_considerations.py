"""Each move is chosen in a small position where it pays."""

from dataclasses import replace

import pytest

from game.grid.geometry import metres_between
from game.model import orders
from game.model.components import Charge, Cloud, Position
from game.model.orders import Move
from game.model.snapshots import Marker
from game.tactics.line_of_sight import sees
from tests.arena import Arena
from tests.bots.helpers import altered, end_of, every_rulebook, expert, of_kind, order_of, play, room, zone


@every_rulebook
def test_it_takes_cover_from_which_it_can_still_shoot(rules):
    gun, grid = expert("auto-rifle"), "a..........~....\n...........~...B\n..=........~...A"
    arena = Arena(grid, rules, first=int(rules == "column"), A=gun, B=gun, goals=zone((0, 0), (1, 2)))
    assert of_kind(play(arena, 1), orders.Fire)
    # Under pool lying down is nearly as good as hard cover, and leaves both actions for shooting.
    assert (arena["a"].square, arena["a"].position.prone) == (((0, 0), True) if rules == "pool" else ((1, 2), False))


def test_the_wounded_pull_back_where_the_fresh_stand_and_fight():
    gun, grid = expert("auto-rifle"), "...#......\n...#......\n...#......\n....a....A"
    arena = Arena(grid, first=1, A=gun, a=gun)
    assert isinstance(order_of(arena).action, orders.Fire)
    hurt = order_of(arena, view=altered(arena, "a", health=replace(arena["a"].health, points=12)))
    assert not sees(arena.truth, arena["A"], replace(arena["a"], position=Position(end_of(arena, hurt))))


def test_it_works_round_an_enemys_cover():
    arena = Arena(
        ".......\n.......\n....=..\na...=A.\n....=..\n.......\n.......",
        A=["knife"],
        a=expert("gyrojet-rifle", species="vrusk"),
    )
    play(arena, 2)
    shots = [event for _, event in arena.battle.journal if event.kind == "shot"]
    assert shots and shots[-1].origin[0] >= 5


def test_pinned_in_the_open_it_lies_down():
    arena = Arena("a" + "." * 15 + "A", goals=zone((0, 0)), first=1, A=expert("auto-rifle"))
    assert order_of(arena).move == Move(prone=True)


def test_it_dodges_over_a_short_way_under_fire():
    grid = "a....." + "~" * 12 + "A"
    arena = Arena(grid, a=["knife"], first=1, A=expert("auto-rifle"), goals=zone((3, 0)))
    assert order_of(arena).move.gait == "dodge"


def test_it_steps_out_of_a_declared_throw():
    arena = Arena("\n".join(["." * 9] * 4 + ["a.......A"] + ["." * 9] * 4), A=["frag-grenade"], goals=zone((0, 4)))
    arena.give("A", orders.Throw("frag-grenade", (0, 4)))
    assert metres_between(end_of(arena, order_of(arena)), (0, 4)) > 3


@every_rulebook
@pytest.mark.parametrize("thing", [Charge("frag-grenade", 1, 1), Cloud("fire", ((0, 0), (1, 0)), 9)])
def test_it_leaves_a_live_charge_or_a_fire(rules, thing):
    arena = Arena("a.....#A", rules, goals=zone((0, 0)))
    view = arena.until("a").view("a")
    view.place(Marker(10_000, Position((0, 0)), thing))
    assert end_of(arena, order_of(arena, view=view))[0] > 1


@every_rulebook
def test_it_gets_out_of_vacuum_and_shuts_the_door_on_it(rules):
    arena = Arena("HHHHHHHHHHH\n_,a,/,,,#AH\nHHHHHHHHHHH", rules, ship=True, goals=zone((6, 1)))
    assert orders.UseDoor((4, 1)) in play(arena, 2)
    assert not arena.truth.terrain.has(arena.truth.vacuum, arena["a"].square)


@every_rulebook
def test_it_finds_an_enemy_who_hides(rules):
    arena = Arena(
        room("a...#....#...", "....#.##.#.#.", "....#.#..#.#.", "......#....#A"), rules, a=expert("auto-rifle")
    )
    assert of_kind(play(arena, 6), orders.Fire)
