"""Regions that are shifted or carried over equal those worked out afresh."""

from itertools import product
from random import Random

from game.grid.bit_grid import BitGrid
from game.grid.geometry import within
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, SOLID, WALKABLE, Tile


def test_a_disc_holds_the_squares_in_range_wherever_its_centre_is():
    grid = BitGrid(7, 4)
    for x, y, metres in product(range(-3, 10), range(-6, 10), (0, 2, 3, 5, 9, 17, 400)):
        near = (square for square in grid.squares(grid.everywhere) if within(square, (x, y), metres))
        assert grid.disc((x, y), metres) == grid.region(near)


def test_a_changed_terrain_knows_where_its_tiles_are():
    chance, ground = Random(1), Terrain(["......"] * 5)
    for _ in range(50):
        ground = ground.changed({(chance.randrange(6), chance.randrange(5)): chance.choice(list(Tile)) for _ in "ab"})
        for tiles in (CLEAR, SOLID, WALKABLE):
            assert ground.where(tiles) == Terrain(ground.rows).where(tiles)
