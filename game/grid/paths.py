"""Pathfinding on foot. The search floods whole regions at once, one metre at a time."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.grid.geometry import DIRECTIONS, STEPS, Direction, Region, Square, bearing
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, CLIMBABLE, ROUGH, WALKABLE


class StepCosts(NamedTuple):
    straight: int
    diagonal: int
    rough_factor: int
    climb: int


def step_cost(terrain: Terrain, costs: StepCosts, start: Square, end: Square, slow: Region = 0) -> int:
    """The metres that one step takes. Squares in `slow` count as rough."""
    metres = costs.diagonal if start[0] != end[0] and start[1] != end[1] else costs.straight
    tile = terrain[end]
    if tile in CLIMBABLE:
        return metres + costs.climb
    return metres * costs.rough_factor if tile in ROUGH or (slow and terrain.has(slow, end)) else metres


def can_step(terrain: Terrain, start: Square, end: Square) -> bool:
    return terrain[end] in WALKABLE and not terrain.corner_blocked(start, end)


class DijkstraMap:
    """The walking distance of every square from the nearest of some starts, up to a limit in metres."""

    def __init__(
        self, terrain: Terrain, costs: StepCosts, starts: Region, limit: int, blocked: Region = 0, slow: Region = 0
    ) -> None:
        self._terrain, self._costs, self._slow, self._starts = terrain, costs, slow, starts
        # Only the rows within reach are searched, so that a short walk costs no more on a tall map.
        width, rows = terrain.width, max(0, limit) // min(costs.straight, costs.diagonal)
        top = max(0, ((starts & -starts).bit_length() - 1) // width - rows)
        bottom = min(terrain.height, (starts.bit_length() - 1) // width + rows + 1)
        self._skipped, window = top * width, (1 << max(0, bottom - top) * width) - 1
        ground, *masks = [
            region >> self._skipped & window for region in (terrain.where(WALKABLE) & ~blocked, slow, *_masks(terrain))
        ]
        self._ground = ground | starts >> self._skipped
        self._beyond = _flood(width, costs, starts >> self._skipped, limit, self._ground, masks)
        """For each number of metres, the ground in those rows that lies further off."""

    @cached_property
    def rings(self) -> list[Region]:
        """`rings[m]` holds the squares exactly `m` metres away."""
        return [(a ^ b) << self._skipped for a, b in pairwise((self._ground, *self._beyond))]

    @property
    def beyond(self) -> list[Region]:
        """`beyond[m]` holds all the squares reached that are more than `m` metres away, and some not reached."""
        return [region << self._skipped for region in self._beyond] if self._skipped else self._beyond

    def within(self, metres: int) -> Region:
        return (self._ground ^ self._beyond[min(metres, len(self._beyond) - 1)]) << self._skipped if metres >= 0 else 0

    def metres(self, square: Square) -> int | None:
        """The length of the shortest path there, or None if there is none within the limit."""
        bit = self._terrain.bit(square) >> self._skipped
        if not bit & self._ground or bit & self._beyond[-1]:
            return None
        return bisect_left(self._beyond, True, key=lambda beyond: not beyond & bit)

    def path(self, end: Square) -> tuple[Square, ...] | None:
        """The squares after the start, with few turns; None if `end` is out of reach."""
        metres = self.metres(end)
        if metres is None:
            return None
        return trace_path(self._terrain, self._costs, self._starts, end, metres, self._lies_at, self._slow)

    def _lies_at(self, index: int, metres: int) -> bool:
        ring = (self._beyond[metres - 1] if metres else self._ground) ^ self._beyond[metres]
        return index >= self._skipped and ring >> index - self._skipped & 1 == 1


def trace_path(
    terrain: Terrain,
    costs: StepCosts,
    starts: Region,
    end: Square,
    metres: int,
    lies_at: Callable[[int, int], bool],
    slow: Region = 0,
) -> tuple[Square, ...]:
    """The path to a square `metres` away. `lies_at` says whether the square of a bit index is at some distance."""
    width, height, backwards = terrain.width, terrain.height, []
    home_y, home_x = divmod((starts & -starts).bit_length() - 1, width)
    # Ties are broken relative to the way home, so that no end of a symmetric map gets better paths.
    way = bearing(end, (home_x, home_y))
    while metres:
        backwards.append(end)
        for direction in _STRAIGHTEST_FIRST[way]:
            dx, dy = STEPS[direction]
            before = x, y = end[0] + dx, end[1] + dy
            left = metres - step_cost(terrain, costs, before, end, slow)
            inside = left >= 0 and 0 <= x < width and 0 <= y < height
            if inside and lies_at(y * width + x, left) and not terrain.corner_blocked(before, end):
                end, metres, way = before, left, direction
                break
    return tuple(reversed(backwards))


_STRAIGHTEST_FIRST = [[way.turned(eighths) for eighths in (0, 1, -1, 2, -2, 3, -3, 4)] for way in DIRECTIONS]


@lru_cache(maxsize=64)
def _masks(terrain: Terrain) -> tuple[Region, ...]:
    """Rough and climbable ground, then the squares that may be left to the east, the west and by each diagonal."""
    clear, shift = terrain.where(CLEAR), terrain.shift
    sideways = (shift(terrain.everywhere, back) for back in (Direction.WEST, Direction.EAST))
    slantways = (shift(clear, way.turned(3)) & shift(clear, way.turned(5)) for way in DIRECTIONS[1::2])
    return terrain.where(ROUGH), terrain.where(CLIMBABLE), *sideways, *slantways


def _flood(
    width: int, costs: StepCosts, starts: Region, limit: int, ground: Region, masks: list[Region]
) -> list[Region]:
    slow, rough, climb, east, west, south_east, south_west, north_west, north_east = masks
    unvisited = ground ^ starts
    rough = (rough | slow) & ~climb
    easy = ground & ~(rough | climb)
    straight, slanting = costs.straight, costs.diagonal
    rough_straight, rough_slanting = straight * costs.rough_factor, slanting * costs.rough_factor
    climb_straight, climb_slanting = straight + costs.climb, slanting + costs.climb
    dearest = max(rough_straight, rough_slanting, climb_straight, climb_slanting)
    # For each ring so far, the squares one straight and one diagonal step from it. A ring looks back by a step's cost.
    sideways, slantways = [0] * dearest, [0] * dearest
    beyond, ring, idle = [unvisited], starts, 0
    for _ in range(limit):
        if ring:
            idle = 0
            sideways.append((ring & east) << 1 | (ring & west) >> 1 | ring << width | ring >> width)
            down = ((ring & south_east) << 2 | ring & south_west) << (width - 1)
            slantways.append(down | ((ring & north_east) << 2 | ring & north_west) >> (width + 1))
        elif (idle := idle + 1) < dearest:
            sideways.append(0)
            slantways.append(0)
        else:
            break
        ring = unvisited & (
            (sideways[-straight] | slantways[-slanting]) & easy
            | (sideways[-rough_straight] | slantways[-rough_slanting]) & rough
            | (sideways[-climb_straight] | slantways[-climb_slanting]) & climb
        )
        unvisited ^= ring
        beyond.append(unvisited)
    return beyond
