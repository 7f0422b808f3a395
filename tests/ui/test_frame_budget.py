"""A bot thinks in what drawing leaves of a frame, and a picture that stands still is not drawn again."""

import pytest

from game.match import Match, Seat
from game.ui import app
from game.ui.board.animation import timing
from game.ui.spectator.demo import DemoScene
from tests.ui.play.helpers import show
from tests.ui.spectator.matches import bot_match, yard


@pytest.mark.parametrize("screen", ["battle", "demo"])
def test_a_frame_that_is_not_drawn_would_have_looked_the_same(driver, monkeypatch, screen):
    monkeypatch.setattr(app, "_FRAME_BUDGET", 0)  # One slice a frame, however fast the machine.
    monkeypatch.setattr(timing, "_CATCH_UP", 0)
    if screen == "battle":
        show(driver, Match(yard(), [Seat("You"), Seat("Foe", "veteran")], "pool", 1))
    else:
        driver.open(DemoScene(driver.app, iter([bot_match()])))
        driver.press("w")
    scene, rested = driver.scene, 0
    for _ in range(40):
        if screen == "battle" and scene.ordering:
            driver.press("return")
        if not driver.app.step(0.5):
            rested += scene.match.busy
            left = driver.pixels()
            driver.app.draw()
            assert driver.pixels() == left
            driver.app.step(0)
    assert rested
