"""A busy 1080p frame in software, with bots thinking: `pytest tests/benchmarks/test_frame.py -s`.

It counts processor time, so that other work on the machine matters less, and leaves out the copy to the screen.
"""

import time

import numpy as np
import pytest

from game.content.library import load_library
from game.content.maps import load_map
from game.match import Match, bot_seats
from game.ui.app import App
from game.ui.spectator.demo import DemoScene
from tests.ui.driver import Driver

MOST_FRAMES = 2500


@pytest.mark.parametrize("fog", ["no fog", "a side's fog"])
def test_a_busy_frame(fog):
    app = App(load_library())
    driver = Driver(app)
    scene = driver.open(DemoScene(app, iter([Match(load_map("crossroads"), bot_seats(["elite"] * 2), "column", 1)])))
    driver.resize((1920, 1080))
    driver.press("w", "=", *["v"] * (fog != "no fog"))
    frames, thinking = [], []
    while len(frames) < MOST_FRAMES and not scene.screening.finished:
        thinking.append(scene.match.busy and scene.screening.animator.position == len(scene.match.battle.journal))
        start = time.process_time()
        app.step()
        frames.append((time.process_time() - start) * 1000)
    app.close()
    assert any(thinking)
    for name, times in (("all frames", np.array(frames)), ("bots thinking", np.array(frames)[thinking])):
        median, worst = np.percentile(times, (50, 99))
        print(f"\n1920 × 1080, {fog}, {name} ({len(times)}): median {median:.1f} ms, 99th percentile {worst:.1f} ms")
