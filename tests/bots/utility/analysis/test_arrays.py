"""The arrays with which a bot weighs all squares at once agree with the rules for one square."""

from dataclasses import replace

from game.bots.utility.analysis.arrays import HARD, NO_LINE, OPEN, SOFT, cell, cover_map_of
from game.bots.utility.analysis.objectives import distance_map_to
from game.grid.tiles import STANDABLE
from game.model.components import Position
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.movement.walking import movement_range
from tests.arena import Arena

GRID = """
a....#......=..
..=..#..**.....
..=..o..**..#..
.....#......#..
..##.+...=..#..
..#......=.....
*.#..=.......:A
"""
CODES = {None: OPEN, "soft-cover": SOFT, "hard-cover": HARD}


def code(field, shooter, target):
    line = best_line_of_fire(field, shooter, target)
    return CODES[line.cover and line.cover.factor] if line else NO_LINE


def test_cover_against_a_figure_is_what_the_rules_give_on_every_square():
    arena = Arena(GRID)
    field, terrain = arena.truth, arena.truth.terrain
    squares = list(terrain.squares(terrain.where(STANDABLE) & ~terrain.opaque))
    for there in squares[::4]:
        foe, aspect = replace(arena["A"], position=Position(there)), cover_map_of(terrain, there, True)
        for here in (square for square in squares if square != there):
            unit = replace(arena["a"], position=Position(here))
            assert aspect.cover[cell(terrain, here)] == code(field, foe, unit), (there, here)
            assert bool(aspect.own_cover[cell(terrain, here)]) == bool(code(field, unit, foe)), (there, here)


def test_the_way_to_a_goal_is_as_long_as_the_shortest_path():
    arena = Arena(GRID)
    view, terrain = arena.view("a"), arena.truth.terrain
    metres, reach = distance_map_to(view, terrain.bit((0, 0)), (1, 1)).metres, movement_range(view, arena["a"], 200)
    assert all(metres[cell(terrain, square)] == reach.metres(square) for square in [(0, 0), (4, 2), (9, 0), (14, 0)])
