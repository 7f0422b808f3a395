"""Crossfire maps: `tactics.combat.fire_and_move` for every square at once. A property test holds the two equal."""

from functools import lru_cache

import numpy as np

from game.bots.utility.analysis.maps.arrays import Cells
from game.grid.bit_grid import BitGrid
from game.grid.geometry import Square
from game.tactics.combat.fire_and_move import COSINE_QUARTERS


@lru_cache(maxsize=4)
def _coordinates(width: int, height: int) -> tuple[Cells, Cells]:
    down, across = np.divmod(np.arange(width * height, dtype=np.int64), width)
    return across, down


def _offsets(frame: BitGrid, places: Cells, square: Square) -> tuple[Cells, Cells]:
    across, down = _coordinates(frame.width, frame.height)
    return across.take(places) - square[0], down.take(places) - square[1]


def _apart(degrees: int, ax: Cells, ay: Cells, bx: Cells | int, by: Cells | int) -> Cells:
    dot, lengths = ax * bx + ay * by, (ax * ax + ay * ay) * (bx * bx + by * by)
    found: Cells = (lengths > 0) & ((dot <= 0) | (4 * dot * dot <= COSINE_QUARTERS[degrees] * lengths))
    return found


def flanks(frame: BitGrid, places: Cells, target: Square, partner: Square, degrees: int) -> Cells:
    """Which of these cells are well apart from a partner, as a target sees them."""
    return _apart(degrees, *_offsets(frame, places, target), partner[0] - target[0], partner[1] - target[1])


def between(frame: BitGrid, places: Cells, one: Square, other: Square, degrees: int) -> Cells:
    """From which of these cells two shooters are well apart."""
    return _apart(degrees, *_offsets(frame, places, one), *_offsets(frame, places, other))
