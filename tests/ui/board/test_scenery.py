"""Smooth outlines, darkness and light, and weather."""

from random import Random

import numpy as np
import pygame
import pytest

from game.content.maps import parse_map
from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.match import Match, Seat
from game.model.components import Cloud
from game.model.events import TileChanged
from game.ui.board.animation_state import AnimationState
from game.ui.board.terrain import ground
from tests.ui.board.factories import OPEN, board_of, marker, picture, pixels, unit, view_of
from tests.ui.play.helpers import show

ROOMS = "######### #,,,#,,,# #,,,#,,,# #,,,#,,,# #########"


def colour(drawn, x, y):
    return drawn.get_at((int(x * 24), int(y * 24)))


def brightness(view, x, y):
    return colour(picture(view), x + 0.5, y + 0.5).grayscale().r


def wet(drawn, x, y):
    return colour(drawn, x, y).b > colour(drawn, x, y).r


@pytest.mark.parametrize("seed", range(3))
def test_the_middle_of_every_square_shows_what_it_is(seed):
    random = Random(seed)
    rows = ["".join(random.choices(f".{Tile.WATER}", (1 + seed, 3 - seed), k=12)) for _ in range(8)]
    drawn = picture(view_of(" ".join(rows)))
    assert ["".join(f".{Tile.WATER}"[wet(drawn, x + 0.5, y + 0.5)] for x in range(12)) for y in range(8)] == rows


def test_a_diagonal_shore_has_no_steps():
    drawn = picture(view_of(" ".join(f"{Tile.WATER * y:.<12}" for y in range(12))))
    shore = [sum(wet(drawn, x / 24, y / 24) for x in range(288)) - y for y in range(72, 216)]
    assert max(shore) - min(shore) < 10  # Steps would differ by a square, 24 pixels.


def test_outlines_and_light_meet_across_chunks_and_follow_changes(monkeypatch):
    grid = " ".join(f"{Tile.WATER * y:.<6}..####" for y in range(6))
    view = view_of(grid, unit(1, (6, 1)), weather="night", theme="wilderness")
    whole = pygame.surfarray.array3d(picture(view)).astype(int)
    monkeypatch.setattr(ground, "_CHUNK_PIXELS", 72)
    board = board_of(view)
    assert np.percentile(abs(whole - pygame.surfarray.array3d(picture(view, board=board))), 99.9) <= 4
    view.apply(TileChanged((10, 4), Tile.RUBBLE))
    view.place(unit(1, (6, 1), facing=Direction.WEST))
    assert pixels(view, board=board) == pixels(view)


def test_night_is_dark_but_for_torches_lamps_and_fires():
    dark = brightness(view_of(weather="night"), 5, 3)
    assert dark < 0.5 * brightness(view_of(), 5, 3)
    lit = [
        view_of(OPEN, unit(1, (3, 3)), weather="night"),
        view_of(OPEN, marker(1, (4, 3), Cloud("fire", ((4, 3),), 2)), weather="night"),
        view_of(OPEN[:43] + "+" + OPEN[44:], weather="night"),
    ]
    assert all(brightness(view, 5, 3) > 1.25 * dark for view in lit)
    assert brightness(view_of(OPEN, unit(1, (3, 3), facing=Direction.WEST), weather="night"), 5, 3) == dark


def test_failed_lights_darken_their_own_room():
    failed = marker(1, (1, 1), Cloud("darkness", tuple((x, y) for x in (1, 2, 3) for y in (1, 2, 3)), 9))
    assert brightness(view_of(ROOMS, failed), 2, 2) < 0.35 * brightness(view_of(ROOMS), 2, 2)
    assert brightness(view_of(ROOMS, failed), 6, 2) == brightness(view_of(ROOMS), 6, 2)


def test_light_stops_at_walls_and_never_falls_out_of_sight():
    def next_room(*pieces, side):
        return brightness(view_of(ROOMS, *pieces, side=side, weather="night"), 5, 2)

    assert next_room(unit(1, (3, 2)), side=None) == next_room(side=None)
    fire = marker(9, (7, 2), Cloud("fire", ((7, 2),), 2))
    assert next_room(unit(1, (1, 1)), fire, side=0) == next_room(unit(1, (1, 1)), side=0)
    assert next_room(fire, side=None) > next_room(side=None)


@pytest.mark.parametrize(
    ("look", "moves"), [({"weather": "fog"}, True), ({"weather": "dust"}, True), ({"theme": "snow"}, True), ({}, False)]
)
def test_weather_moves_with_the_clock(look, moves):
    view = view_of(**look)
    assert (pixels(view, AnimationState(clock=1)) != pixels(view)) == moves


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_weather_drifts_while_orders_are_given_and_rests_with_the_player(driver, reduced_motion):
    app = driver.app
    scenario = parse_map("weather = 'dust'\ngrid = '''\n11......22\n11......22\n11......22\n'''")
    show(driver, Match(scenario, [Seat("You"), Seat("Foe", "recruit")], "column", 1))
    app.change_settings(reduced_motion=reduced_motion)
    app.last_input = app.clock
    app.step(0.1)
    assert app.step(0.1) != reduced_motion
    app.step(10)
    assert not app.step(0.1)
