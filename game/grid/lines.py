"""Line tracing between the centres of two squares: the squares crossed and the corners grazed."""

from functools import lru_cache

from game.grid.geometry import Region, Square


def squares_crossed(start: Square, end: Square) -> list[Square]:
    """The squares whose inside the line crosses, in order, without its two ends."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    across, down, squares = 2 * abs(dx), 2 * abs(dy), []
    # Below 0 the next vertical grid line comes first, above 0 the next horizontal one, and at 0 a corner.
    lead = (down - across) // 2
    while (x, y) != end:
        sideways, onwards = lead <= 0, lead >= 0
        x, y = x + sideways * (1 if dx > 0 else -1), y + onwards * (1 if dy > 0 else -1)
        lead += sideways * down - onwards * across
        squares.append((x, y))
    return squares[:-1]


def line_crosses(start: Square, end: Square, square: Square, at_a_corner: bool = False) -> bool:
    """Whether the line crosses a square other than its ends; or, if asked, touches even its corner."""
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], square[0] - start[0], square[1] - start[1]
    if 2 * abs(x * dy - y * dx) >= abs(dx) + abs(dy) + at_a_corner:
        return False
    return min(0, dx) <= x <= max(0, dx) and min(0, dy) <= y <= max(0, dy) and square not in (start, end)


@lru_cache(maxsize=32768)
def line_bits(dx: int, dy: int, width: int) -> tuple[Region, Region, int]:
    """A line that runs down the map (`dy >= 0`), as bits counted from the top left of its bounding box.

    Gives the crossed squares, the upper square of each grazed pair, and the bit distance to the lower one.
    """
    across, down, step = 2 * abs(dx), 2 * dy, 1 if dx > 0 else -1
    here, lead = max(-dx, 0), (down - across) // 2
    end = here + dy * width + dx
    # The walk of `crossed`, written straight into bits: a large map needs tens of thousands of these.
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
