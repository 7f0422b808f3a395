"""Allies: a to g and x to z fight A to G."""

import pytest

from game import Aid, Battle, Fire, Move, Order, Throw, Work, make_bot, refusal, simulate
from game.bots import LEVELS
from game.content.maps import parse_map
from game.content.schema.scenario import LaidMine, Task
from game.model.events import audience_of
from game.tactics.line_of_sight import side_field_of_view
from game.tactics.preview.danger import threats
from tests.arena import BEST, HIT, RULES, Arena, scenario
from tests.invariants import check_invariants

every_rulebook = pytest.mark.parametrize("rules", RULES)
TEAMS = (1, 2, 1)


@every_rulebook
def test_allies_see_each_other_and_what_each_other_sees(rules):
    arena = Arena("a.#x...A#B", rules, teams=TEAMS)
    view = arena.view("a")
    assert [[unit.sheet.name for unit in units] for units in (view.friends, view.allied_units, view.enemies)] == [
        ["a"],
        ["a", "x"],
        ["A"],
    ]
    assert side_field_of_view(view) == side_field_of_view(arena.view("x"))
    assert {threat.unit.side for threat in threats(arena.turn().view("a"))} <= {1}


@every_rulebook
def test_a_unit_passes_through_an_ally_and_will_not_shoot_one(rules):
    arena = Arena("a.x..#A", rules, teams=TEAMS)
    while arena.battle.prompt.side != 0:
        arena.battle.submit([])
    assert "own side" in refusal(arena.view("a"), arena.battle.prompt, [Order(1, action=Fire((2001,)))])
    assert arena.turn(a=arena.path("a", (4, 0)))["a"].square == (4, 0)


@every_rulebook
def test_a_medic_aids_an_ally(rules):
    medic = {"gear": ["medkit"], "skills": {"medic": 3}}
    arena = Arena("ax..#A", rules, teams=TEAMS, a=medic, x={"wounds": 60}).load(then=BEST)
    before = arena["x"].health.points
    assert arena.turn(a=Aid(2001))["x"].health.points > before


@every_rulebook
def test_allies_add_their_successes_at_one_sides_task(rules):
    task = Task(title="Hack", object="console", at=(1, 0), successes=2, side=0)
    arena = Arena("a.x#A", rules, teams=TEAMS, tasks=[task]).load(then=HIT)
    (id,) = arena.truth.markers
    assert arena.turn(a=Work(id), x=Work(id)).truth.markers[id].thing.done_by in (0, 2)


def test_allies_know_each_others_mines_and_fuses():
    mines = [LaidMine(type="mine", at=(13, 0), side=2)]
    arena = Arena("a#x...........#A", teams=TEAMS, mines=mines, x=["frag-grenade"]).load(BEST)
    arena.turn(x=Throw("frag-grenade", (9, 0), fuse=2))
    assert len(arena.view("a").markers) == 2 and arena.view("a").markers == arena.view("x").markers
    assert not arena.view("A").markers


def test_a_side_plans_round_the_move_that_its_ally_has_declared():
    battle = Arena("a...x#A", teams=TEAMS, first=1).battle
    first, second = (1, 2001) if battle.prompt.side == 0 else (2001, 1)
    paths = {1: ((1, 0), (2, 0)), 2001: ((3, 0), (2, 0))}
    battle.submit([Order(first, Move(paths[first]))])
    view = battle.view(battle.prompt.side)
    assert "will be standing there" in refusal(view, battle.prompt, [Order(second, Move(paths[second]))])


@every_rulebook
def test_what_neither_ally_sees_changes_nothing_that_they_can_learn(rules):
    def learnt(grid, gear):
        battle = Battle(scenario(grid, teams=TEAMS, B=gear), rules, seed=3)
        while battle.turn < 2 or battle.prompt.side != 0:
            battle.submit([Order(id) for id in battle.prompt.units])
        told = [event for audience, event in battle.journal if audience & (audience_of(0) | audience_of(2))]
        view = battle.view(0)
        return told, view, battle.view(2), [make_bot(level, 1).decide(view, battle.prompt) for level in LEVELS]

    grid = "a.#x...A#... ..#.....#.B."
    assert learnt(grid, {"gear": ["auto-rifle"]}) == learnt(grid, {"gear": ["ke-2000"], "at": (11, 0), "prone": True})


TWO_A_SIDE = """
turn_limit = 3
grid = '''
1..=....=..2
....#..#....
3..=....=..4
'''
sides = [
    { team = 2, squad.units = [{ gear = ["auto-rifle"] }] },
    { team = 1, squad.units = [{ wounds = 99 }] },
    { team = 2, squad.units = [{ gear = ["auto-rifle"] }] },
    { team = 1, squad.units = [{ wounds = 99 }] },
]
"""


@every_rulebook
def test_the_fog_holds_through_a_battle_of_two_against_two(rules):
    with Battle(parse_map(TWO_A_SIDE), rules, 2) as battle:
        while prompt := battle.prompt:
            battle.submit(make_bot("random", 2).decide(battle.view(prompt.side), prompt))
            check_invariants(battle)


def test_a_simulation_counts_a_win_for_the_team_and_for_each_of_its_sides():
    goal = 'goals = [{ kind = "survive", side = 3, count = 1 }]'
    results = simulate(parse_map(TWO_A_SIDE + goal), 2, jobs=1).as_json()
    assert (results["wins_by_team"], results["wins_by_side"], results["wins"]) == ([0, 2], [2, 0, 2, 0], [2, 0, 2, 0])


@every_rulebook
def test_allies_who_are_left_alone_on_the_field_have_won(rules):
    arena = Arena("ax...A", rules, teams=TEAMS, A={"wounds": 99}, x=[]).load(then=HIT)
    outcome = arena.turn(a=Fire((1001,))).battle.outcome
    assert outcome.winner in (0, 2) and not outcome.timeout
