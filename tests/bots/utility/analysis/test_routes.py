"""Floods as arrays agree with the pathfinder that the rules use."""

from random import Random

import pytest

from game.bots.utility.analysis.goals.routes import flood, shortest_way
from game.bots.utility.analysis.maps.arrays import FAR, cell, indices, ring_metres
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain

COSTS = StepCosts(2, 3, 2, 2)


@pytest.mark.parametrize("seed", range(10))
def test_a_flood_has_the_pathfinders_metres_and_paths(seed):
    rng = Random(seed)
    terrain = Terrain("".join(rng.choices("......#*=/", k=9)) for _ in range(14))
    starts = terrain.region((rng.randrange(9), rng.randrange(14)) for _ in range(2))
    reach, metres = DijkstraMap(terrain, COSTS, starts, 999), flood(terrain, COSTS, starts)
    assert (ring_metres(terrain, reach.rings) == metres).all()
    for square in terrain.squares(terrain.everywhere):
        expected = reach.metres(square)
        assert metres[cell(terrain, square)] == (FAR if expected is None else expected)
        assert shortest_way(terrain, COSTS, starts, square) == (reach.path(square) or ())


def test_a_way_longer_than_a_flood_counts_is_still_found():
    terrain = Terrain(["." * 200, "#" * 199 + ".", "." * 200, "." + "#" * 199, "." * 200])
    assert flood(terrain, COSTS, terrain.bit((0, 0)))[cell(terrain, (199, 4))] == FAR - 1
    assert len(shortest_way(terrain, COSTS, terrain.bit((0, 0)), (199, 4))) == 601


def test_opening_a_door_needs_no_new_flood():
    assert flood(Terrain([".+."]), COSTS, 1) is flood(Terrain(["./."]), COSTS, 1)


def test_the_cells_of_regions_come_in_turn():
    assert indices([1 << 70, 1 << 9 | 1 << 30, 1 << 9]).tolist() == [70, 9, 30, 9]
