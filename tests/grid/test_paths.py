import heapq
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.grid.blast import blast_area, roll_path
from game.grid.geometry import Direction, neighbours
from game.grid.paths import DijkstraMap, StepCosts, can_step, step_cost
from game.grid.terrain import Terrain
from tests.arena import terrain

COSTS = StepCosts(2, 3, 2, 4)


def reach(ground, start=(0, 0)):
    return DijkstraMap(ground, COSTS, ground.bit(start), 500)


def test_steps_cost_two_diagonals_three_rough_double_and_climbs_four_more():
    assert reach(terrain(".. ..")).metres((1, 1)) == 3
    assert [reach(terrain(f".{tile}.")).metres((2, 0)) for tile in ".:*=+"] == [4, 6, 6, 8, 4]
    assert [reach(terrain(f".{tile}.")).metres((2, 0)) for tile in "#o~_L"] == [None] * 5


def test_no_diagonal_step_passes_a_blocked_corner():
    assert reach(terrain(".# ..")).path((1, 1)) == ((0, 1), (1, 1))
    assert reach(terrain(".# #.")).path((1, 1)) is None


@given(st.lists(st.text("....#=:+~", min_size=7, max_size=7), min_size=5, max_size=5))
def test_the_flood_agrees_with_a_plain_search_and_its_paths_are_that_long(rows):
    ground = Terrain(["." + rows[0][1:], *rows[1:]])
    best, queue = {}, [(0, (0, 0))]
    while queue:
        metres, square = heapq.heappop(queue)
        if best.setdefault(square, metres) == metres:
            for step in neighbours(square):
                if step not in best and can_step(ground, square, step):
                    heapq.heappush(queue, (metres + step_cost(ground, COSTS, square, step), step))
    found = reach(ground)
    assert set(ground.squares(found.within(500))) == set(best)
    for square, metres in best.items():
        steps = list(pairwise(((0, 0), *found.path(square))))
        assert all(can_step(ground, *step) for step in steps)
        assert found.metres(square) == metres == sum(step_cost(ground, COSTS, *step) for step in steps)


def test_at_a_wall_a_contact_grenade_stops_and_a_timed_one_rebounds():
    ground = terrain("....#")
    assert roll_path(ground, COSTS, (2, 0), Direction.EAST, 6, rebounds=False) == ((3, 0),)
    assert roll_path(ground, COSTS, (2, 0), Direction.EAST, 6, rebounds=True) == ((3, 0), (2, 0), (1, 0))


def test_a_slanting_grenade_glances_off_a_wall():
    ground = terrain("..... ..... #####")
    assert roll_path(ground, COSTS, (0, 0), Direction.SOUTH_EAST, 6, rebounds=True) == ((1, 1), (2, 0))


def test_a_three_metre_blast_fills_nine_squares_and_a_cone_a_quarter_of_its_disc():
    ground = terrain("..... " * 5)
    assert blast_area(ground, (2, 2), 9).bit_count() == 9
    assert set(ground.squares(blast_area(ground, (2, 2), 16, Direction.EAST))) == {
        (2, 2),
        (3, 1),
        (3, 2),
        (3, 3),
        (4, 2),
    }


@pytest.mark.parametrize("limit", [0, 1, 2, 7, 12])
@pytest.mark.parametrize("row", [0, 3, 15, 29])
def test_a_short_search_agrees_with_a_long_one(row, limit):
    rng = Random(row)
    ground = Terrain("".join(rng.choices("........#*=", k=7)) for _ in range(30))
    short, long = (DijkstraMap(ground, COSTS, ground.bit((3, row)), metres) for metres in (limit, 500))
    assert short.within(limit) == long.within(limit)
    for square in ground.squares(ground.everywhere):
        assert short.path(square) == (long.path(square) if ground.has(long.within(limit), square) else None)
