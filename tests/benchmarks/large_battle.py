"""The window in a very large battle: `python -m tests.benchmarks.large_battle MAP [--turns N] [--rules R] [--demo]`.

It prints processor time for each turn, the slowest frame, the time to close in mid-turn, and peak memory.
With no map, it plays 100 a side in a generated town of 256 × 256.
"""

import argparse
import gc
import os
import tempfile
import time
from pathlib import Path

from game import load_map, make_bot
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game.content.library import load_library
from game.match import Match
from game.records import Seat
from game.ui.app import App
from game.ui.menus.in_battle.briefing import BriefingScene
from tests.benchmarks.armies import town


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("map", nargs="?")
    parser.add_argument("--turns", type=int, default=10)
    parser.add_argument("--rules", default="column")
    parser.add_argument("--demo", action="store_true")
    given = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ENFILADE_DATA=tempfile.mkdtemp())
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    scenario = load_map(given.map) if given.map else town(100, 256, 256)
    seats = [Seat("Bot", "veteran") for _ in scenario.squads]
    match = Match(scenario, seats if given.demo else [Seat("You"), *seats[1:]], given.rules, 1)
    app, player, advance, thinking = App(load_library()), make_bot("veteran", 1), match.advance, []
    match.advance = lambda: thinking.append(timed(advance))
    app.watch(iter([match])) if given.demo else app.play(match)
    print(f"First frame: {timed(app.step):.2f} s")
    if isinstance(app.scene, BriefingScene):
        app.pop()
        print(f"First frame after the briefing: {timed(app.step):.2f} s")

    def frame():
        if match.waiting and (controller := app.scene.controller):
            match.submit(player.decide(match.battle.view(0), match.waiting))
            controller.done = True
        return timed(lambda: app.step(0.1))

    while match.battle.turn <= given.turns and not match.over:
        turn, frames = match.battle.turn, []
        thinking.clear()
        while match.battle.turn == turn and not match.over:
            frames.append(frame())
        slow = sum(seconds > 0.1 for seconds in frames)
        print(
            f"Turn {turn}: {sum(thinking):.1f} s of rules and bots; slowest frame {max(frames) * 1000:.0f} ms", end=""
        )
        print(f", and {slow} of {len(frames)} over 100 ms", flush=True)
    while not match.over and (match.battle.prompt or not match.busy):
        frame()
    print(f"Closing in mid-turn: {timed(lambda: (app.quit(), app.close())):.2f} s")
    print(f"Peak memory: {int(Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0]) // 1024} MB")


if __name__ == "__main__":
    main()
