"""Autotiling: shapes that join their like on neighbouring squares, such as walls, water, roads and goal areas."""

from collections.abc import Callable
from functools import lru_cache

from game.grid.geometry import STEPS

ALL_NEIGHBOURS = 255
_BEYOND = 70
"""A joined shape runs this far from the centre, past the square's edge at 50, so that no seam shows."""


def neighbour_mask(alike: Callable[[int, int], bool], x: int, y: int) -> int:
    """A bit for each direction in which the neighbour is alike. A diagonal counts only between two that are."""
    bits = sum(1 << index for index, (dx, dy) in enumerate(STEPS) if alike(x + dx, y + dy))
    ring = bits | bits << 8
    return bits & (0b01010101 | bits << 1 & ring >> 1)


@lru_cache(maxsize=2048)
def outline(joined: int, inset: float, rounding: float) -> str:
    """The SVG path of one square's share of the shape, `inset` from the sides that join nothing."""
    near, far = 50 - inset, _BEYOND
    hollow = min(rounding, inset)
    path = []
    for quarter in range(4):
        before, diagonal, after = (joined >> (2 * quarter + step) % 8 & 1 for step in range(3))
        corner: list[tuple[str, float, float]]
        if before and after and diagonal:
            corner = [("L", far, far)]
        elif before and after:
            corner = [("L", far, near), ("L", near + hollow, near), ("Q", near, near), (" ", near, near + hollow)]
            corner.append(("L", near, far))
        elif before or after:
            corner = [("L", far, near) if before else ("L", near, far)]
        else:
            corner = [("L", near, near - rounding), ("Q", near, near), (" ", near - rounding, near)]
        for command, x, y in corner:
            for _ in range(quarter):
                x, y = -y, x
            path.append(f"{command}{x:g} {y:g}")
    return "M" + "".join(path)[1:] + "Z"


def layer(joined: int, inset: float, rounding: float, paint: str, rise: float = 0, extra: str = "") -> str:
    """One filled layer of a shape, moved `rise` up the screen."""
    shape = outline(joined, inset, rounding)
    return f'<path d="{shape}" fill="{paint}" transform="translate(0 {-rise})" {extra}/>'
