from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.grid.blast import blast_area
from game.grid.geometry import Direction, bearing, metres_between
from game.grid.lines import line_crosses, squares_crossed
from game.grid.terrain import Terrain
from game.grid.tiles import Tile
from tests.arena import terrain

HALF = Fraction(1, 2)


@st.composite
def spots(draw):
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    rows = [draw(st.text("...#", min_size=width, max_size=width)) for _ in range(height)]
    return Terrain(rows), (draw(st.integers(0, width - 1)), draw(st.integers(0, height - 1)))


def squares(ground):
    return list(product(range(ground.width), range(ground.height)))


def crosses_inside(a, b, square):
    """By clipping the segment to the open square, in fractions: nothing in common with the game's own code."""
    enter, leave = Fraction(0), Fraction(1)
    for start, end, centre in zip(a, b, square, strict=True):
        if start == end:
            if start != centre:
                return False
        else:
            low, high = sorted((centre + side - start) / (end - start) for side in (-HALF, HALF))
            enter, leave = max(enter, low), min(leave, high)
    return enter < leave


def clear_by_definition(ground, a, b):
    walls = {square for square in squares(ground) if ground[square] == "#"} - {a, b}
    if any(crosses_inside(a, b, wall) for wall in walls):
        return False
    for (x, y), (dx, dy) in product(walls, [(1, 1), (1, -1)]):
        cx, cy = x + dx * HALF, y + dy * HALF
        on_line = (cx - a[0]) * (b[1] - a[1]) == (cy - a[1]) * (b[0] - a[0]) and min(a[0], b[0]) < cx < max(a[0], b[0])
        if (x + dx, y + dy) in walls and on_line:
            return False
    return True


@given(spots())
def test_sight_agrees_with_an_independent_exact_check(spot):
    ground, origin = spot
    expected = {square for square in squares(ground) if clear_by_definition(ground, origin, square)}
    assert set(ground.squares(ground.view(origin))) == expected
    assert {square for square in squares(ground) if ground.clear_line(origin, square)} == expected


@given(spots())
def test_sight_is_mutual(spot):
    ground, origin = spot
    for square in squares(ground):
        assert ground.has(ground.view(origin), square) == ground.has(ground.view(square), origin)


@given(spots(), st.integers(0, 12))
def test_sight_and_blasts_are_unchanged_under_the_eight_rotations_and_mirrors(spot, radius):
    ground, origin = spot
    for flip_x, flip_y, swap in product((False, True), repeat=3):

        def moved(square, flip_x=flip_x, flip_y=flip_y, swap=swap):
            x = ground.width - 1 - square[0] if flip_x else square[0]
            y = ground.height - 1 - square[1] if flip_y else square[1]
            return (y, x) if swap else (x, y)

        tiles = {moved(square): ground[square] for square in squares(ground)}
        width, height = (ground.height, ground.width) if swap else (ground.width, ground.height)
        twin = Terrain("".join(tiles[x, y] for x in range(width)) for y in range(height))
        assert set(twin.squares(twin.view(moved(origin)))) == set(map(moved, ground.squares(ground.view(origin))))
        blast = ground.squares(blast_area(ground, origin, radius**2))
        assert set(twin.squares(blast_area(twin, moved(origin), radius**2))) == set(map(moved, blast))


@given(spots(), st.data())
def test_haze_hides_all_whose_line_crosses_enough_of_it(spot, data):
    ground, origin = spot
    haze, depth = data.draw(st.sets(st.sampled_from(squares(ground)), min_size=1)), data.draw(st.integers(1, 3))
    assert set(ground.squares(ground.view_through(origin, ground.region(haze), depth))) == {
        end
        for end in ground.squares(ground.view(origin))
        if len(haze.intersection(squares_crossed(origin, end))) < depth
    }


@given(spots(), st.data())
def test_the_squares_on_a_line_agree_with_the_exact_check(spot, data):
    ground, start = spot
    end = data.draw(st.sampled_from(squares(ground)))
    expected = {square for square in squares(ground) if crosses_inside(start, end, square)} - {start, end}
    assert (
        set(squares_crossed(start, end))
        == {square for square in squares(ground) if line_crosses(start, end, square)}
        == expected
    )


def test_nothing_leaves_a_room_whose_walls_touch_only_at_corners():
    ground = terrain("_______ ___#___ __#,#__ _#,,,#_ __#,#__ ___#___ _______")
    inside = [square for square in squares(ground) if ground[square] == ","]
    for origin in inside:
        for reached in (ground.view(origin), blast_area(ground, origin, 100**2), ground.room(origin)):
            assert {ground[square] for square in ground.squares(reached)} <= {",", "#"}
        assert not ground.has(ground.open_to_void, origin)


def test_one_wall_beside_a_corner_does_not_block_but_two_do():
    assert terrain(".# ..").clear_line((0, 0), (1, 1))
    assert not terrain(".# #.").clear_line((0, 0), (1, 1))


def test_windows_and_low_cover_pass_sight_and_shut_doors_do_not():
    ground = terrain(".o=/.+.")
    assert list(ground.squares(ground.view((0, 0)))) == [(x, 0) for x in range(6)]


def test_a_unit_leans_only_at_the_end_of_a_wall():
    ground = terrain("### ... .#. .#. .#.")
    assert ground.leans((0, 2)) == ((0, 1),)
    assert ground.leans((0, 3)) == ()


def test_distances_round_up_and_bearings_snap_to_eight_ways():
    assert [metres_between((0, 0), square) for square in [(0, 0), (1, 1), (3, 4), (62, 1)]] == [0, 3, 10, 125]
    assert [bearing((0, 0), square) for square in [(5, 2), (7, 3), (-1, -9)]] == [
        Direction.EAST,
        Direction.SOUTH_EAST,
        Direction.NORTH,
    ]


@pytest.mark.parametrize("walls", [0.03, 0.12, 0.35])
def test_a_view_kept_from_before_a_change_is_still_exact(walls):
    dice = Random(walls)
    ground = Terrain("".join(dice.choices("#.", (walls, 1 - walls), k=23)) for _ in range(17))
    origins = dice.sample(squares(ground), 6)
    for _ in range(80):
        flipped = dice.choice(squares(ground))
        ground = ground.changed({flipped: Tile.GROUND if ground[flipped] is Tile.WALL else Tile.WALL})
        for origin in origins:
            assert ground.view(origin) == ground.region(s for s in squares(ground) if ground.clear_line(origin, s))
        fresh = Terrain(ground.rows)
        assert all(ground.leans(square) == fresh.leans(square) for square in squares(ground)[::3])


@pytest.mark.parametrize("seed", range(12))
def test_a_view_that_is_patched_as_walls_open_and_shut_equals_a_fresh_one(seed):
    chance = Random(seed)
    ground = Terrain("".join(chance.choices(".#", (7, 3), k=17)) for _ in range(13))
    origins = [(chance.randrange(17), chance.randrange(13)) for _ in range(25)]
    for _ in range(80):
        tile = Tile(chance.choice("....#"))
        ground = ground.changed({(chance.randrange(17), chance.randrange(13)): tile})
        assert [ground.view(origin) for origin in origins] == [ground.sight.scan(origin) for origin in origins]
