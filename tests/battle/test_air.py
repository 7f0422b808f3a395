"""What a side knows of the air aboard a ship, and what its previews make of doors."""

import pytest

from game.battle.effects import structures
from game.grid.tiles import Tile
from game.model.orders import Fire, Move, Order, UseDoor
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.warnings import order_warnings
from tests.arena import MISS, RULES, Arena, referee

BENT = "_HHHHHHHH _H,,#aH,H _H#,#,HAH _H,,,,H,H _HHHHHHHH"
LOCK = "_HHHHHHHH _,a+,,HAH _HHHHHHHH"


@pytest.mark.parametrize("rules", RULES)
def test_a_unit_without_air_learns_of_the_hole_and_nobody_else_does(rules, tmp_path):
    arena = Arena(BENT, rules, ship=True)
    with referee(arena.battle) as world:
        structures.demolish(world, (1, 1))
    assert arena.view("a").terrain[1, 1] is Tile.HULL
    view = arena.turn().until("a").reload(tmp_path).view("a")
    assert view.terrain.has(view.vacuum, arena["a"].square)
    assert arena.turn().view("A").terrain[1, 1] is Tile.HULL


@pytest.mark.parametrize("shuts", [False, True])
def test_a_door_left_open_lets_the_air_out_as_previewed(shuts):
    arena = Arena(LOCK, ship=True).until("a")
    order = Order(arena["a"].id, Move(((3, 1), (4, 1))))
    if shuts:
        arena.turn(a=order.move).until("a")
        order = Order(order.unit, action=UseDoor((3, 1)))
    draft, before = OrderDraft(arena.view("a"), arena.battle.prompt), arena["a"].health.points
    draft.put(order)
    warned = any("without air" in words for words in order_warnings(draft))
    arena.turn(a=order.move or order.action)
    assert warned == (arena["a"].health.points < before) == (not shuts)


def test_a_sealed_suit_needs_no_warning():
    arena = Arena(LOCK, ship=True, a=["sealed-suit"]).until("a")
    assert not order_warnings(OrderDraft(arena.view("a"), arena.battle.prompt))


def test_a_miss_that_flies_off_an_open_deck_is_saved(tmp_path):
    arena = Arena("a,,,A", "pool", ship=True).load(then=MISS).until("a")
    arena.give("a", Fire((arena.ids["A"],))).reload(tmp_path)
    assert arena.view("a").misses == 1
