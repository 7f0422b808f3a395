"""One exact view beside tcod's inexact one: `pytest tests/benchmarks/test_sight.py -s`."""

import random
import timeit

import numpy as np
import pytest
import tcod

from game.content.maps import parse_map
from game.content.maps.generator import generate
from game.grid.terrain import Terrain

WIDTH, HEIGHT = 64, 48


def rooms():
    """Rooms of 7 × 7 squares, with a doorway in each wall."""
    dice = random.Random(1)
    rows = [["#" if x % 8 == 0 or y % 8 == 0 else "," for x in range(WIDTH)] for y in range(HEIGHT)]
    for y in range(0, HEIGHT, 8):
        for x in range(0, WIDTH, 8):
            rows[y + dice.randint(1, 7)][x] = rows[y][x + dice.randint(1, 7)] = "/"
    return Terrain(map("".join, rows))


def generated(kind):
    return lambda: parse_map(generate(kind, 1, WIDTH, HEIGHT)).field.terrain


@pytest.mark.parametrize("make", [rooms, generated("ship"), generated("town")], ids=["rooms", "ship", "town"])
def test_one_view(make, request):
    ground = make()
    clear = np.array([[not ground.has(ground.opaque, (x, y)) for x in range(WIDTH)] for y in range(HEIGHT)])
    floor = [square for square in ground.squares(ground.everywhere & ~ground.opaque) if ground[square] != "_"]
    origins = random.Random(2).sample(floor, 200)

    def shadowcast(origin):
        return tcod.map.compute_fov(clear, origin[::-1], algorithm=tcod.libtcodpy.FOV_SYMMETRIC_SHADOWCAST)

    def microseconds(view):
        return (
            min(timeit.repeat(lambda: [view(origin) for origin in origins], number=1, repeat=15)) / len(origins) * 1e6
        )

    assert all(ground.sight.scan(origin) == ground.view(origin) for origin in origins)
    cold, cached, baseline = map(microseconds, (ground.sight.scan, ground.view, shadowcast))
    print(
        f"\n{request.node.callspec.id}: cold {cold:.0f} µs, cached {cached:.2f} µs, tcod {baseline:.0f} µs: "
        f"{cold / baseline:.1f} × tcod"
    )
