"""Specialists keep to the posts that their talents call for."""

from game.bots import make_bot
from game.content.schema.scenario import Goal
from game.grid.geometry import within
from game.model.orders import Order
from tests.arena import Arena
from tests.bots.helpers import expert, order_of, room

ROW = "." * 30


def end_of(arena):
    move = order_of(arena).move
    return move.path[-1] if move and move.path else arena["a"].square


def test_a_guard_goes_to_a_leader_whose_shield_needs_it():
    arena = Arena(room("b" + "." * 9 + "a" + "." * 18 + "A", ROW), b=expert("auto-pistol", kind="auditor-vell"), A=[])
    prompt = arena.until("a").battle.prompt
    guard = make_bot("veteran").decide(arena.view("a"), prompt, fixed=[Order(arena.ids["b"])])[-1]
    assert within(guard.move.path[-1], arena["b"].square, 6)


def test_a_spotter_stays_back_from_ground_that_a_rifleman_takes():
    goals = [Goal(kind="zone", title="Yard", side=0, squares=((14, 0),))]
    grid = "a" + ROW + "#A"
    assert end_of(Arena(grid, a=expert("auto-pistol"), goals=goals)) == (14, 0)
    assert end_of(Arena(grid, a=expert("auto-pistol", kind="spotter"), goals=goals)) == (0, 0)
