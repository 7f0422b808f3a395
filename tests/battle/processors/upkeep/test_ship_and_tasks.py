import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.battle.effects.ship import damage_interior
from game.content.schema.scenario import Goal, Task
from game.grid.terrain import Terrain
from game.model.orders import Fire, Move, Perform, Strike, Throw, UseDoor, Work
from game.tactics.legality.choices import standing_order
from game.tactics.preview.orders import fire_preview
from game.words.modifiers import modifier_text
from game.words.rolls import roll_text
from tests.arena import BEST, FUMBLE, HIT, MISS, RULES, Arena, referee

every_rulebook = pytest.mark.parametrize("rules", RULES)
DECK = "HHHHHHHHHHHH Hb+,c/a,,,AH HHHHHHHHHHHH"
GIANT = {"species": "ridgeback", "stamina": 100}


def d10(face):
    return lambda faces: face if faces == list(range(1, 11)) else None


@every_rulebook
def test_a_breach_vents_the_rooms_open_to_it_and_a_shut_door_or_sealed_suit_saves(rules):
    arena = Arena(DECK, rules, first=None, ship=True, A=["sealed-suit"]).load(MISS, number=d10(1))
    arena.turn(a=Fire((1001,)))
    assert arena.truth.terrain[11, 1] == "_"
    assert {harm.target for harm in arena.events("harm") if harm.source == "vacuum"} == {1, 3}


@every_rulebook
def test_shutting_a_door_gives_a_room_its_air_back_and_vacuum_clears_smoke(rules):
    arena = Arena(
        "HHHHHHHHHHH Hb,,,/,a,A_ HHHHHHHHHHH", rules, ship=True, a={**GIANT, "gear": ["smoke-grenade"]}, A=GIANT
    )
    arena.load(BEST).turn(b=(arena.path("b", (4, 1)), UseDoor((5, 1))), a=Throw("smoke-grenade", (8, 1)))
    assert {harm.target for harm in arena.events("harm")} == {1, 1001}
    assert not arena.truth.markers


@given(st.lists(st.text(",,#/+_=", min_size=5, max_size=5), min_size=3, max_size=3), st.sampled_from("H#+Lo"))
def test_a_sealed_room_never_vents(rows, wall):
    inside = [row.replace("_", ",") for row in rows]
    ground = Terrain([f"__{wall * 5}__", *(f"_{wall}{row}{wall}_" for row in inside), f"__{wall * 5}__"])
    assert {ground[square] for square in ground.squares(ground.open_to_void)} == {"_"}


def damaged(kind, grid="HHHHHHHHHHH Ha,,,,,,A+H HHHHHHHHHHH", at=(7, 1), spread=10, **details):
    arena = Arena(grid, ship=True, **details)
    world, faces = arena.battle._world, iter((kind, spread, kind))
    world.roll = lambda stage: next(faces)
    with referee(arena.battle):
        damage_interior(world, at, None)
    del world.roll
    return arena


def test_lights_out_hides_all_but_the_nearest():
    arena = damaged("darkness")
    assert not arena.view("a").enemies
    assert arena.turn(a=arena.path("a", (6, 1))).view("a").enemies


def test_smoke_from_a_fault_blocks_sight_and_a_jammed_door_is_locked():
    assert not damaged("smoke").view("a").enemies
    assert damaged("jammed-door").truth.terrain[9, 1] == "L"


def test_a_live_cable_shocks_on_entry_and_at_the_end_of_the_turn():
    arena = damaged("cable", at=(4, 1))
    assert [harm.source for harm in arena.turn(a=arena.path("a", (3, 1))).events("harm")] == ["live-cable"] * 2


def test_spilt_fluid_trips_a_runner_and_not_a_walker():
    for gait, end in (("run", (2, 1)), ("walk", (5, 1))):
        arena = damaged("fluid", at=(4, 1)).load(then=MISS)
        arena.turn(a=arena.path("a", (5, 1), gait))
        assert (arena["a"].square, arena["a"].position.prone) == (end, gait == "run")


def test_failed_gravity_doubles_steps_and_hampers_attacks():
    arena = damaged("weightless")
    assert "12 m" in arena.refusal("a", Move(((2, 1), (3, 1), (4, 1))))
    (attack,) = fire_preview(arena.view("a"), arena["a"], Fire((1001,)))
    assert "No gravity" in [modifier_text(modifier) for modifier in attack.trial.modifiers]


@every_rulebook
def test_primitive_weapons_and_melee_never_count_as_misses_but_a_fumble_damages_the_interior(rules):
    arena = Arena("HHHHHHH Ha,,bAH HHHHHHH", rules, ship=True, a=["bow"], b=["knife"]).load(then=MISS)
    assert not arena.turn(a=Fire((1001,)), b=Strike(1001, "knife")).events("tallied")
    (damage,) = arena.load(FUMBLE).turn(b=Strike(1001, "knife")).events("ship_damage")
    assert damage.damage != "breach"


def with_task(rules, **details):
    task = Task(**{"title": "Hack", "object": "console", "at": (0, 0), **details})
    goals = [Goal(kind="tasks", title="Hack", side=0, otherwise=1)]
    arena = Arena(".a....L.A", rules, tasks=[task], goals=goals)
    return arena, Work(next(iter(arena.truth.markers)))


@every_rulebook
def test_a_task_counts_its_successes_and_is_a_standing_order_until_done(rules):
    arena, work = with_task(rules, successes=2, opens=[(6, 0)])
    assert "whole turn" in arena.refusal("a", (arena.path("a", (0, 0)), work))
    arena.load(HIT, MISS, HIT).turn(a=work).turn(a=work)
    assert arena.view("a").markers[work.marker].thing.progress == (1, 0)
    assert arena.view("A").markers[work.marker].thing.progress == (0, 0)
    assert standing_order(arena.view("a"), arena["a"]).action == work
    assert (arena.turn(a=work).battle.outcome.winner, arena.truth.terrain[6, 0]) == (0, "/")


def test_a_task_may_need_one_success_against_a_hard_number():
    arena, work = with_task("percentile", shifts=-3)
    assert "against 25" in roll_text(arena.load(HIT).turn(a=work).events("task-done")[0].roll)


def test_a_bomb_goes_off_at_its_deadline_and_the_goal_is_lost():
    arena, _ = with_task("column", object="bomb", deadline=2, explosive="sonic-marble")
    assert not arena.turn().events("blast")
    assert arena.turn().events("blast")
    assert arena.battle.outcome.winner == 1


@every_rulebook
def test_a_fugue_fills_its_turns_and_is_lost_to_an_attack_unless_willpower_holds(rules):
    def damage_dealt(willpower):
        arena = Arena("a......A", rules, a=["shattering-fugue"]).load(MISS, willpower, then=HIT)
        fugue = Perform("shattering-fugue", 1001)
        return arena.turn(a=fugue, A=Fire((1,))).turn(a=fugue).events("harm")

    assert damage_dealt(HIT)
    assert not damage_dealt(MISS)


def test_one_piece_shields_and_another_mends():
    arena = Arena("ba....A", b=["warding-canon", "mending-air"]).load(then=BEST)
    arena.turn(b=Perform("warding-canon", 1), A=Fire((1,)))
    assert arena["a"].health.points == 35
    arena.turn(b=Perform("mending-air", 1)).turn(b=Perform("mending-air", 1))
    assert arena["a"].health.points > 35
