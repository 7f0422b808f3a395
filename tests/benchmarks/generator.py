"""Generates many maps, checks each, and prints the times. It fails if any is slow, faulty or cannot be finished.

python -m tests.benchmarks.generator --maps 378 --sheet thirty.png
"""

import argparse
import sys
from itertools import cycle, islice, product
from statistics import median
from time import process_time

from game.content.maps import parse_map
from game.content.maps.generator import GOALS, SETTINGS, SIDE_COUNTS, Request, generate_map
from tests.content.maps.generator.soundness import faults_of

PICTURE = 640, 380
COLUMNS, ROWS = 5, 6


def save_sheet(requests: list[Request], path: str) -> None:
    import pygame

    from game.ui.board.picture import map_picture

    sheet = pygame.Surface((COLUMNS * PICTURE[0], ROWS * PICTURE[1]))
    for request, (row, column) in zip(requests, product(range(ROWS), range(COLUMNS)), strict=False):
        sheet.blit(map_picture(parse_map(generate_map(request)), PICTURE), (column * PICTURE[0], row * PICTURE[1]))
    pygame.image.save(sheet, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=int, default=378, help="189 take in every setting, goal and number of sides")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sheet", metavar="FILE", help="also draw the first thirty")
    options = parser.parse_args()
    sides = cycle(count for count in SIDE_COUNTS for _ in range(len(SETTINGS) * len(GOALS)))
    seeds = range(options.seed, options.seed + options.maps)
    requests = list(map(Request, cycle(SETTINGS), seeds, cycle(GOALS), sides))
    times, faulty = [], 0
    for request in requests:
        began = process_time()
        generate_map(request)
        times.append(process_time() - began)
        if faults := faults_of(request) + ["slow"] * (times[-1] >= 1):
            faulty += 1
            print(request.kind, request.seed, request.goal, request.sides, faults)
    print(f"{len(times)} maps, {faulty} faulty. Processor time: median {median(times):.2f} s, most {max(times):.2f} s")
    if options.sheet:
        save_sheet(list(islice(requests, COLUMNS * ROWS)), options.sheet)
    sys.exit(faulty > 0)


if __name__ == "__main__":
    main()
