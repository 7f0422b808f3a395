"""How long the battle screen takes from a movement of the pointer to a frame with the preview in it.

python -m tests.benchmarks.hover
"""

import argparse
import gc
import os
import random
import statistics
import tempfile
import time

from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.library import load_library
from game.content.maps import load_map
from game.match import Match, Seat
from game.ui.app import App
from game.ui.play import BattleScene
from tests.benchmarks.armies import sixty_a_side
from tests.ui.driver import Driver

NEARBY = 10


def mid_battle(scenario, rules, seed):
    """Bots play both sides until the first one is asked for orders with several enemies in sight."""
    match = Match(scenario, [Seat("You", "veteran"), Seat("Foe", "veteran")], rules, seed)
    while not match.over:
        prompt = match.battle.prompt
        if prompt and prompt.side == 0 and len(match.battle.view(0).enemies) >= 3:
            match.take_over(0)
            return match
        match.advance()
    raise SystemExit("The sides never met: try another seed.")


def hovers(driver, scene, tool, chance, count):
    """Milliseconds of processor time to work out a new square's preview, and then to draw the frame."""
    desk = scene.controller.desk
    x, y = desk.unit.square
    squares = [(x + dx, y + dy) for dx in range(-NEARBY, NEARBY + 1) for dy in range(-NEARBY, NEARBY + 1)]
    squares = tool.targets() if tool.name in ("fire", "melee") else chance.sample(squares, len(squares))
    desk.armed = tool
    for square in [square for square in squares if scene.camera.square_at(scene.camera.rect_of(square).center)][:count]:
        began = time.process_time()
        desk.preview(square)
        worked_out = time.process_time()
        driver.move(scene.camera.rect_of(square).center)
        yield 1000 * (worked_out - began), 1000 * (time.process_time() - began)


def spread(times):
    return f"{statistics.median(times):4.1f} / {sorted(times)[len(times) * 95 // 100]:4.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="crossroads")
    parser.add_argument("--large", action="store_true", help="60 units a side, in place of the map")
    parser.add_argument("--rules", default="column")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--squares", type=int, default=60, help="for each unit and tool")
    parser.add_argument("--window", type=int, nargs=2, default=(1920, 1080), metavar=("WIDTH", "HEIGHT"))
    given = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ENFILADE_DATA=folder)
        app, chance, times = App(load_library()), random.Random(given.seed), {}
        driver = Driver(app)
        scenario = sixty_a_side() if given.large else load_map(given.map)
        scene = driver.open(BattleScene(app, mid_battle(scenario, given.rules, given.seed)))
        driver.resize(tuple(given.window))
        driver.settle()
        desk = scene.controller.desk
        for unit in desk.draft.prompt.units:
            desk.select(unit)
            driver.settle()
            for tool in desk.tools:
                if tool.label in ("Move", "Drive", "Fire", "Throw", "Launch", "Cover area"):
                    times.setdefault(tool.label, []).extend(hovers(driver, scene, tool, chance, given.squares))
        app.close()
    width, height = given.window
    print(f"At {width} × {height}, in ms of processor time: median / 95th percentile. A frame is 16.7.")
    for label, taken in times.items():
        if not taken:
            continue
        preview, frame = (spread(column) for column in zip(*taken, strict=True))
        print(f"{label:<11} {len(taken):>4} squares   preview {preview}   with its frame {frame}")


if __name__ == "__main__":
    main()
