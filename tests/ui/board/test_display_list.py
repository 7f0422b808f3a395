"""What is played back or comes from a cache is what a fresh drawing gives."""

import pytest
from pygame import Rect, Surface

from game import load_map
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen
from tests.benchmarks.legibility import order_screens


@pytest.mark.parametrize(("name", "rules"), [("the-pumphouse", "column"), ("beast-pit", "pool")])
def test_each_hover_shows_what_a_fresh_frame_shows(driver, name, rules):
    for _ in order_screens(driver, load_map(name), rules, 1, prompts=1):
        scene = driver.scene
        (x, y), enemy = scene.controller.desk.unit.square, scene.view.enemies[0].square
        for square in ((x + 1, y), enemy, (x - 2, y + 1), (x, y), (x + 1, y)):
            driver.move(scene.camera.rect_of(square).center)
            driver.app.draw()
            kept = driver.pixels()
            driver.texts()  # This draws with no cache.
            assert driver.pixels() == kept
            driver.app.draw()


def test_a_part_is_worked_out_once_unless_it_draws_straight_on_the_surface():
    camera, kept, drawn = Camera(4, 4), {}, []
    camera.resize(Rect(0, 0, 128, 128))

    def painted(pen):
        drawn.append("painted")
        pen.paint(Surface.fill, "red", (0, 0, 1, 1))

    def straight(pen):
        drawn.append("straight")
        pen.surface.fill("blue", (1, 0, 1, 1))

    for _ in range(2):
        pen = Pen(surface := Surface((128, 128)), camera, kept=kept)
        pen.repeat(0, painted)
        pen.repeat(1, straight)
        assert (surface.get_at((0, 0))[:3], surface.get_at((1, 0))[:3]) == ((255, 0, 0), (0, 0, 255))
    assert drawn == ["painted", "straight", "straight"]
