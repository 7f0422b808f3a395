"""Pathfinding on foot. The search floods whole regions at once, one metre at a time."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from game.grid.geometry import DIRECTIONS, Region, Square, bearing, beside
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
        self._terrain, self._costs, self._slow = terrain, costs, slow
        self.rings = _flood(terrain, costs, starts, limit, blocked, slow)
        """`rings[m]` holds the squares exactly `m` metres away."""
        self._discs = list(accumulate(self.rings, or_))

    def within(self, metres: int) -> Region:
        return self._discs[min(metres, len(self._discs) - 1)] if metres >= 0 else 0

    def metres(self, square: Square) -> int | None:
        """The length of the shortest path there, or None if there is none within the limit."""
        bit, discs = self._terrain.bit(square), self._discs
        return bisect_left(discs, bit, key=bit.__and__) if discs[-1] & bit else None

    def path(self, end: Square) -> tuple[Square, ...] | None:
        """The squares after the start, with few turns; None if `end` is out of reach."""
        metres = self.metres(end)
        if metres is None:
            return None
        terrain, backwards = self._terrain, []
        # Ties are broken relative to the way home, so that no end of a symmetric map gets better paths.
        way = bearing(end, next(terrain.squares(self.rings[0])))
        while metres:
            backwards.append(end)
            for direction in _STRAIGHTEST_FIRST[way]:
                before = beside(end, direction)
                if not terrain.has(self._discs[metres - 1], before):
                    continue
                left = metres - step_cost(terrain, self._costs, before, end, self._slow)
                if left >= 0 and terrain.has(self.rings[left], before) and not terrain.corner_blocked(before, end):
                    end, metres, way = before, left, direction
                    break
        return tuple(reversed(backwards))


_STRAIGHTEST_FIRST = [[way.turned(eighths) for eighths in (0, 1, -1, 2, -2, 3, -3, 4)] for way in DIRECTIONS]


@lru_cache(maxsize=64)
def _diagonal_exits(terrain: Terrain) -> tuple[Region, ...]:
    """For south-east, south-west, north-west and north-east: the squares with no blocked corner that way."""
    clear = terrain.where(CLEAR)
    return tuple(
        terrain.shift(clear, direction.turned(3)) & terrain.shift(clear, direction.turned(5))
        for direction in DIRECTIONS[1::2]
    )


def _flood(
    terrain: Terrain, costs: StepCosts, starts: Region, limit: int, blocked: Region, slow: Region
) -> list[Region]:
    south_east, south_west, north_west, north_east = _diagonal_exits(terrain)
    width, spread = terrain.width, terrain.orthogonal_neighbours
    unvisited = terrain.where(WALKABLE) & ~blocked & ~starts
    climb = terrain.where(CLIMBABLE)
    rough = (terrain.where(ROUGH) | slow) & ~climb
    easy = terrain.everywhere ^ (rough | climb)
    straight, slanting = costs.straight, costs.diagonal
    rough_straight, rough_slanting = straight * costs.rough_factor, slanting * costs.rough_factor
    climb_straight, climb_slanting = straight + costs.climb, slanting + costs.climb
    dearest = max(rough_straight, rough_slanting, climb_straight, climb_slanting)
    # For each ring so far, the squares one straight and one diagonal step from it. A ring looks back by a step's cost.
    sideways, slantways = [0] * dearest, [0] * dearest
    rings, ring, idle = [starts], starts, 0
    for _ in range(limit):
        if ring:
            idle = 0
            sideways.append(spread(ring))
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
        rings.append(ring)
    return rings
