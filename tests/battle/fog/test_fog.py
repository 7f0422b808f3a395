"""Changing only hidden facts changes no view, preview, path, refusal or bot order."""

import pytest

from game.battle import Battle
from game.bots import LEVELS, make_bot
from game.content.schema.scenario import LaidMine
from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.model.events import audience_of
from game.model.orders import Cover, Fire, Move, Order, Plant, Throw, UseDoor, Watch
from game.tactics.legality.orders import refusal
from game.tactics.movement.walking import plan_move
from game.tactics.preview.danger import path_danger
from game.tactics.preview.orders import blast_preview, fire_preview
from tests.arena import BEST, HIT, MISS, RULES, Arena, referee, scenario

every_rulebook = pytest.mark.parametrize("rules", RULES)
GRID = "a......A#...#... ........#.B.+... b.......#...#..."


def all_that_side_0_can_learn(rules, gear, mines, errand):
    """B is behind walls throughout, and does its errand in the first turn."""
    made = scenario(GRID, mines=mines, a=["auto-rifle", "frag-grenade"], B=gear)
    battle = Battle(made, rules, seed=3)
    while battle.turn < 2 or battle.prompt.side != 0:
        doing = battle.turn == 1 and battle.prompt.allowance.fresh
        battle.submit([errand if id == 1002 and doing else Order(id) for id in battle.prompt.units])
    view, prompt = battle.view(0), battle.prompt
    unit = view.units[prompt.units[0]]
    move = plan_move(view, unit, (6, 1))
    return (
        [event for audience, event in battle.journal if audience & audience_of(0)],
        view,
        move,
        [(step.square, step.chance) for step in path_danger(view, unit, move)],
        [attack.trial.modifiers for attack in fire_preview(view, unit, Fire((1001,)))],
        blast_preview(view, view.units[1], Throw("frag-grenade", (7, 1))).landings,
        [refusal(view, prompt, [Order(unit.id, action=Fire((id,)))]) for id in (1002, 1003)],
        [make_bot(level, 1).decide(view, prompt) for level in LEVELS],
    )


@every_rulebook
def test_changing_only_hidden_facts_changes_nothing_that_a_side_can_learn(rules):
    plain = all_that_side_0_can_learn(rules, ["auto-rifle"], [], Order(1002))
    assert plain[6][0] == plain[6][1]
    mine = LaidMine(type="mine", at=(5, 1), side=1)
    errands = [
        Order(1002, Move(((11, 1), (12, 1), (13, 1)))),
        Order(1002, action=Plant("mine", (9, 0))),
        Order(1002, action=Cover((9, 1))),
    ]
    for errand in errands:
        assert all_that_side_0_can_learn(rules, ["ke-2000", "mine", "skeinsuit"], [mine], errand) == plain


@every_rulebook
def test_a_hidden_enemy_interrupts_a_move_and_never_refuses_it(rules):
    arena = Arena("a.+A.", rules)
    assert arena.turn(a=arena.path("a", (4, 0)))["a"].square == (2, 0)


def test_a_side_remembers_where_it_last_saw_an_enemy():
    arena = Arena("a....A #####. #####. #####.")
    view = arena.turn(A=arena.path("A", (5, 3))).view("a")
    assert (view.enemies, view.ghosts[1001].figure.square) == ([], (5, 0))


def test_a_side_remembers_the_ground_as_it_last_saw_it():
    arena = Arena("a..... #####. .A+...").turn(A=UseDoor((2, 2)))
    assert (arena.view("a").terrain[2, 2], arena.truth.terrain[2, 2]) == ("+", "/")
    assert arena.turn(a=arena.path("a", (5, 2))).view("a").terrain[2, 2] == "/"


@every_rulebook
def test_a_shot_from_an_unseen_enemy_shows_only_its_direction(rules):
    arena = Arena("a......A", rules, visibility=6, A=["auto-rifle", "optics"]).load(HIT).turn(A=Fire((1,)))
    (shot,), (harm,) = arena.events("shot", side=0), arena.events("harm", side=0)
    assert (shot.attacker, shot.origin, shot.weapon, shot.roll) == (None, None, "", None)
    assert (harm.attacker, harm.source, harm.rolls) == (None, "", ())
    assert arena.view("a").gunfire[0].towards == Direction.EAST


def test_a_seen_enemy_shows_its_gear_but_not_its_kept_shots_or_its_fuses():
    arena = Arena("a........A", "pool", first=1, A=["auto-rifle", "frag-grenade"]).load(BEST)
    arena.turn(A=[Throw("frag-grenade", (5, 0), fuse=2), Watch()])
    seen, (grenade,) = arena.view("a").units[1001], arena.view("a").markers.values()
    assert (seen.kit, seen.readiness, grenade.fuse, grenade.source) == (arena["A"].kit, None, None, None)
    assert arena.view("A").markers[grenade.id].fuse.turn == 3


def test_a_thrower_does_not_learn_what_its_blast_did_out_of_sight():
    arena = Arena("a.....# #####A# #####.# #####.#", a=["frag-grenade"], visibility=10).load(then=BEST)
    arena.turn(a=Throw("frag-grenade", (5, 0)))
    assert arena.events("harm")
    assert not arena.events("harm", side=0)


@every_rulebook
def test_a_mine_is_hidden_until_a_neighbour_passes_an_intuition_check(rules):
    mines = [LaidMine(type="mine", at=(3, 0), side=1)]
    wary = Arena("a......#A", rules, mines=mines).load(HIT)
    assert not wary.view("a").markers
    assert (wary.turn(a=wary.path("a", (5, 0)))["a"].square, len(wary.view("a").markers)) == ((2, 0), 1)
    unwary = Arena("a......#A", rules, mines=mines).load(then=MISS)
    assert unwary.turn(a=unwary.path("a", (5, 0))).events("blast")[0].centre == (3, 0)
    assert unwary["a"].health.points < unwary["a"].health.full


def test_a_view_is_a_copy_that_its_holder_cannot_turn_against_the_battle():
    arena = Arena("a..A")
    arena.view("a").units.clear()
    assert len(arena.view("a").units) == 2


def test_a_unit_leans_through_a_window_as_soon_as_it_is_broken():
    arena = Arena(".a#.. .o... ....A")
    assert 1001 not in arena.view("a").units
    with referee(arena.battle) as world:
        world.set_tile((1, 1), Tile.BROKEN_WINDOW, 0)
    assert 1001 in arena.view("a").units
