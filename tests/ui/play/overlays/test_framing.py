"""The camera while orders are given, and the cover marks."""

import pytest

from game.ui.board.sprites.tokens import base_token
from game.ui.play.overlays.cover import cover_marks
from game.ui.play.overlays.framing import SQUARE_SIZES
from tests.benchmarks.legibility import measure
from tests.ui.play.helpers import open_battle, scenario

WIDE = " ".join(["." * 70] * 20 + ["." * 40 + "A" + "." * 14 + "Z" + "." * 14] + ["." * 70] * 20)


def test_orders_open_on_the_fight_and_one_key_shows_the_whole_map_and_comes_back(driver):
    camera = open_battle(driver, scenario(WIDE)).camera
    framed = camera.size, camera.centre
    assert camera.size >= 32
    assert all(camera.viewport.contains(camera.rect_of(square)) for square in ((40, 20), (55, 20)))
    driver.act("whole-map")
    assert camera.squares_shown().size == (70, 41)
    driver.act("whole-map")
    assert (camera.size, camera.centre) == framed


def test_a_zoom_that_the_player_chose_outlasts_the_turn(driver):
    camera = open_battle(driver, scenario(WIDE)).camera
    driver.act("zoom-out")
    chosen = camera.size
    camera.frame([(40, 20)], SQUARE_SIZES)
    assert camera.size == chosen


@pytest.mark.parametrize("side", range(4))
def test_every_sides_figure_is_32_pixels_at_the_smallest_framing(driver, side):
    assert min(base_token(side, min(SQUARE_SIZES)).get_bounding_rect(255).size) >= 32


def test_the_legibility_measure_finds_text_over_a_figure(driver, monkeypatch):
    scene = open_battle(driver)
    assert not any(measure(driver)[0].values())
    monkeypatch.setattr("game.ui.board.label_layer.LabelLayer.keep_clear", lambda *_: None)
    assert scene.view.name_of(1) in measure(driver)[0]["covered_units"]


def test_a_shield_stands_on_each_side_of_a_square_that_has_cover(driver):
    view = open_battle(driver, scenario("A.=.......Z")).view
    assert [(round(mark.at[0], 1), mark.hard) for mark in cover_marks(view, view.units[1])] == [
        (1.8, True),
        (3.2, True),
    ]
