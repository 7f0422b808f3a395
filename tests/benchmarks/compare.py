"""Times a turn between veterans in this checkout and in another, such as a release's.

python -m tests.benchmarks.compare ../enfilade-0.1.0 [--battles N] [--rules NAME]

The two play a battle each by turns, so that both meet the same drift in a shared machine's speed.
"""

import argparse
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

# Run in each checkout, so it may use only what every version has.
PLAYER = """
import gc, runpy, sys
from game.cli import OBJECTS_BETWEEN_COLLECTIONS
from game import load_map

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
scenario, play = load_map("crossroads"), runpy.run_path(sys.argv[2])["play"]
for seed in sys.stdin:
    print(*play(scenario, sys.argv[1], int(seed)), flush=True)
"""


def player_in(checkout, rules):
    command = [sys.executable, "-c", PLAYER, rules, Path(__file__).with_name("test_battles.py")]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=checkout, env=environment)


def battle(player, seed):
    print(seed, file=player.stdin, flush=True)
    return [float(figure) for figure in player.stdout.readline().split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("--battles", type=int, default=40)
    parser.add_argument("--rules", default="column")
    given = parser.parse_args()
    with ExitStack() as stack:
        checkouts = Path(__file__).parents[2], given.other.resolve()
        players = [stack.enter_context(player_in(checkout, given.rules)) for checkout in checkouts]
        rounds = [[battle(player, seed) for player in players] for seed in range(given.battles)]
    ours, theirs = ([*map(sum, zip(*battles, strict=True))] for battles in zip(*rounds, strict=True))
    for place, name in enumerate(("A turn", "The engine")):
        here, there = (1000 * totals[place] / totals[2] for totals in (ours, theirs))
        print(f"{name}: {here:.1f} ms against {there:.1f}, {here / there:.2f} of it")


if __name__ == "__main__":
    main()
