from game.grid.geometry import Direction
from game.model.orders import Move
from game.tactics.line_of_sight import field_of_fire, field_of_view, sees
from tests.arena import Arena


def test_leaning_is_mutual_but_two_leans_do_not_meet_and_the_prone_do_not_lean():
    arena = Arena("a...... .....#A")
    assert sees(arena.truth, arena["a"], arena["A"])
    assert sees(arena.truth, arena["A"], arena["a"])
    assert not arena.turn(A=Move(prone=True)).view("a").enemies
    assert not Arena("....... a#...#A").view("a").enemies


def test_a_field_of_fire_is_the_half_plane_ahead_with_its_edge():
    arena = Arena("... .a. ..A").turn(a=Direction.NORTH)
    assert {y for _, y in arena.truth.terrain.squares(field_of_fire(arena.truth, arena["a"]))} == {0, 1}


def test_visibility_limits_sight_and_optics_triple_it():
    arena = Arena("a........A", visibility=6, a=["optics"])
    assert arena.view("a").enemies
    assert not arena.view("A").enemies
    assert field_of_view(arena.truth, arena["A"]).bit_count() == 4
