"""The memory of `demo --loop` at × 8, on Linux: `python -m tests.benchmarks.demo_loop ROUNDS`."""

import os
import sys
from pathlib import Path

from game.content.library import load_library
from game.content.maps import map_names
from game.match import demo_matches, script_names
from game.ui.app import App


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 2**20


def main(rounds):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    library = load_library()
    app, demos = App(library), len(script_names(library)) + len(map_names(library))
    app.watch(demo_matches(library))
    app.scene.screening.animator.speed = 8
    for number in range(1, rounds + 1):
        print(f"Round {number}, MB after each of {demos} demos:", end="")
        for _ in range(demos):
            match = app.scene.match
            while app.scene.match is match:
                app.step(0.25)
                app.update_soundtrack(0.25)
            print("", resident_megabytes(), end="", flush=True)
        print()


if __name__ == "__main__":
    main(int(sys.argv[1]))
