"""The exact line between two centres: the squares that it crosses and the corners that it grazes."""

from functools import lru_cache
from typing import NamedTuple

from game.grid.geometry import Region, Square


class Trace(NamedTuple):
    """Offsets from the line's start. `crossed` is in order and leaves out both ends."""

    crossed: tuple[Square, ...]
    grazed: tuple[tuple[Square, Square], ...]
    """For each corner that the line runs exactly through, the two squares beside it."""


@lru_cache(maxsize=4096)
def trace(dx: int, dy: int) -> Trace:
    across, down = abs(dx), abs(dy)
    step_x, step_y = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    crossed: list[Square] = []
    grazed: list[tuple[Square, Square]] = []
    x = y = 0
    while (x, y) != (dx, dy):
        # Which grid line comes first: the next vertical or the next horizontal one?
        lead = (2 * abs(x) + 1) * down - (2 * abs(y) + 1) * across
        if lead == 0:
            grazed.append(((x + step_x, y), (x, y + step_y)))
        if lead <= 0:
            x += step_x
        if lead >= 0:
            y += step_y
        crossed.append((x, y))
    return Trace(tuple(crossed[:-1]), tuple(grazed))


def crossed(start: Square, end: Square) -> list[Square]:
    """The squares whose inside the line crosses, in order, without its two ends."""
    x, y = start
    return [(x + dx, y + dy) for dx, dy in trace(end[0] - x, end[1] - y).crossed]


def touched(start: Square, end: Square) -> list[Square]:
    """The crossed squares, and those that the line meets only at a corner."""
    x, y = start
    line = trace(end[0] - x, end[1] - y)
    return [(x + dx, y + dy) for dx, dy in line.crossed + sum(line.grazed, ())]


@lru_cache(maxsize=32768)
def line_bits(dx: int, dy: int, width: int) -> tuple[Region, Region, int]:
    """A line that runs down the map (`dy >= 0`), as bits counted from the top left of its bounding box.

    Gives the crossed squares, the upper square of each grazed pair, and the bit distance to the lower one.
    """
    across, down, step = 2 * abs(dx), 2 * dy, 1 if dx > 0 else -1
    here, lead = max(-dx, 0), (down - across) // 2
    end = here + dy * width + dx
    # The walk of `trace`, written straight into bits: a large map needs tens of thousands of these.
    inside, upper = bytearray(end // 8 + across + 2), 0
    while here != end:
        if lead < 0:
            here, lead = here + step, lead + down
        elif lead > 0:
            here, lead = here + width, lead - across
        else:
            upper |= 1 << (here + step)
            here, lead = here + step + width, down - across
        inside[here >> 3] |= (here != end) << (here & 7)
    return int.from_bytes(inside, "little"), upper, width - step
