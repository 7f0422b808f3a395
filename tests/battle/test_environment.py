"""Height, visibility, gravity, failing ship systems and slow tasks."""

from fractions import Fraction

import pytest

from game.content.errors import ContentError
from game.content.maps import load_map
from game.model.orders import Fire, Spring, Throw
from game.tactics.combat.explosives import throw_range
from game.tactics.environment import ship_failure_target, surprise_roll
from game.tactics.legality.choices import standing_order
from game.tactics.line_of_sight import field_of_view
from game.tactics.preview.orders import fire_preview
from game.tactics.status import encumbered, load_grams
from game.words.modifiers import modifier_text
from game.words.rolls import roll_text
from tests.arena import HIT, MISS, RULES, Arena
from tests.battle.processors.upkeep.test_ship_and_tasks import damaged, with_task

TWO_ROOMS = "HHHHHHHHHHH Hb,#a,,,A,H HHHHHHHHHHH"


def test_high_ground_sees_twice_as_far_and_is_not_seen_in_return():
    arena = Arena("a^......A....", visibility=10)
    assert not arena.view("a").enemies
    view = arena.turn(a=arena.path("a", (1, 0))).view("a")
    assert view.enemies
    assert not arena.view("A").enemies
    assert max(view.terrain.squares(field_of_view(view, arena["a"]))) == (11, 0)


@pytest.mark.parametrize(("visibility", "percent"), [(None, 45), (101, 45), (100, 35), (30, 25), (10, 15)])
def test_poor_visibility_makes_surprise_likelier(visibility, percent):
    arena = Arena("a..A", "percentile", first=None, ambushed=0, visibility=visibility)
    assert surprise_roll(arena.truth, arena["a"]).chance == Fraction(percent, 100)
    assert f"against {percent}" in roll_text(arena.events("check")[0].roll)


def test_gravity_divides_throws_and_springs():
    for gravity, reach in ((100, 22), (50, 44), (200, 11)):
        arena = Arena("a" + "." * 30 + "A", gravity=gravity, a={"species": "humma", "gear": ["doze-grenade"]})
        assert throw_range(arena.truth, arena["a"]) == reach
        assert (arena.refusal("a", Throw("doze-grenade", (20, 0))) is None) == (gravity == 50)
        assert (arena.refusal("a", Spring((12, 0))) is None) == (gravity != 200)


def test_gravity_multiplies_loads():
    for gravity in (100, 400):
        arena = Arena("a..A", gravity=gravity, a=["auto-rifle"] * 3)
        assert 22_500 / 4 < load_grams(arena.truth, arena["a"]) < 22_500
        assert encumbered(arena.truth, arena["a"]) == (gravity == 400)


@pytest.mark.parametrize(("written", "kept"), [("0.38", 38), ("2", 200), ("50", 0), ("0", 0), ("nan", 0), ("true", 0)])
def test_a_map_gives_its_gravity_in_g(tmp_path, written, kept):
    (path := tmp_path / "moon.toml").write_text(f'gravity = {written}\ngrid = """\n1......2\n........\n"""\n')
    if kept:
        assert load_map(path).field.gravity == kept
    else:
        with pytest.raises(ContentError, match=r"gravity.*from 0\.1 to 4"):
            load_map(path)


@pytest.mark.parametrize("suit", [[], ["sealed-suit"]])
def test_the_cold_hampers_those_without_a_sealed_suit(suit):
    arena = damaged("cold", a=["auto-rifle", *suit])
    (attack,) = fire_preview(arena.view("a"), arena["a"], Fire((1001,)))
    assert ("Freezing" in [modifier_text(modifier) for modifier in attack.trial.modifiers]) == (not suit)


def test_stale_air_makes_groggy_and_then_stuns_but_not_through_a_wall_or_a_sealed_suit():
    arena = damaged("stale-air", TWO_ROOMS, A=["sealed-suit"]).load(then=MISS)
    assert arena.turn()["a"].has("groggy")
    assert not arena["b"].states.lasting + arena["A"].states.lasting
    assert arena.turn()["a"].has("stunned")


@pytest.mark.parametrize(("face", "spreads"), [(5, True), (6, False)])
def test_damage_may_spread_to_the_whole_ship_for_two_more_turns(face, spreads, tmp_path):
    arena = damaged("weightless", TWO_ROOMS, spread=face)
    assert [event.whole_ship for event in arena.events("ship_damage", 0)] == [False, True][: 1 + spreads]
    assert arena.turn().reload(tmp_path).turn().view("b").in_cloud("weightless", (1, 1)) == spreads
    assert not arena.turn().view("b").in_cloud("weightless", (1, 1))


def test_a_larger_ship_is_less_likely_to_fail():
    ships = (Arena(" ".join(["a" + "," * 48 + "A", *["," * 50] * rows]), ship=True) for rows in (2, 3, 8, 20))
    assert [ship_failure_target(ship.truth) for ship in ships] == [5, 3, 2, 1]


@pytest.mark.parametrize("rules", RULES)
def test_a_slow_task_rolls_once_in_so_many_unbroken_turns(rules, tmp_path):
    arena, work = with_task(rules, turns=3)
    arena.turn(a=work).turn(a=work).turn()
    arena.turn(a=work).reload(tmp_path).load(MISS, HIT)
    rolls = []
    while arena.battle.prompt:
        assert standing_order(arena.view("a"), arena["a"]).action == work
        rolls += [event.roll and event.roll.success for event in arena.turn(a=work).events("work")]
    assert (rolls, arena.battle.outcome.winner) == ([None, False, None, None], 0)
