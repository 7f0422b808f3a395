"""Bots go round guards, wait for patrols and silence sentries, and fight when that stops paying."""

import pytest

from game.bots import finish, make_bot
from game.content.schema.scenario import Goal
from game.grid.geometry import Direction
from tests.arena import BEST, MISS, RULES, Arena

pytestmark = pytest.mark.parametrize("rules", RULES)


def guard(facing, **more):
    return {"gear": ["auto-rifle"], "unaware": True, "facing": facing, **more}


def exit_at(square):
    return [Goal(kind="break-out", title="Out", side=0, squares=[square], count=1)]


def play(arena, turns=12):
    """Gives the reasons for side 0's orders."""
    battle, bot, reasons = arena.battle, make_bot("veteran", 1), []
    while battle.prompt and battle.turn <= turns:
        decision = finish(bot.deliberate(battle.view(battle.prompt.side), battle.prompt))
        reasons += decision.reasons.values() if battle.prompt.side == 0 else ()
        battle.submit(decision.orders)
    return reasons


def test_it_goes_round_an_arc_without_one_roll(rules):
    grid = "a.............. " + "............... " * 5 + ".......A....... " + "............... " * 2
    arena = Arena(grid, rules, A=guard(Direction.NORTH), goals=exit_at((14, 0)))
    play(arena)
    assert arena.battle.outcome.winner == 0
    assert arena.events("noticed") + arena.events("shot") == []


def test_it_waits_for_a_patrol_to_turn_its_back(rules):
    grid = "a" + "." * 22 + "A " + "#" * 12 + "." + "#" * 11
    patrol = guard(Direction.WEST, patrol=[(19, 0), (23, 0)])
    arena = Arena(grid, rules, A=patrol, goals=exit_at((12, 1)))
    reasons = play(arena)
    assert "Waiting for the patrol to pass." in reasons
    assert arena.battle.outcome.winner == 0
    assert arena.events("noticed") + arena.events("shot") == []


def test_it_creeps_up_and_uses_the_knife_and_not_the_rifle(rules):
    arena = Arena("a..............A...", rules, a=["auto-rifle", "vibroknife"], A=guard(Direction.EAST, stamina=10))
    reasons = play(arena.load(then=MISS), 3)
    name = arena["A"].sheet.name
    assert f"Creeping up on {name}." in reasons and f"Silencing {name}." in reasons
    first = next(event for _, event in arena.battle.journal if event.kind in ("shot", "melee"))
    assert first.weapon == "vibroknife"


def test_with_no_way_past_and_nothing_quiet_it_opens_fire(rules):
    arena = Arena("a..............A.", rules, A=guard(Direction.WEST), goals=exit_at((16, 0))).load(then=BEST)
    play(arena, 4)
    assert arena.events("shot")[0].attacker == 1
