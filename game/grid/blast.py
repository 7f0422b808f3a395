"""Blast areas, and the path of a rolling grenade."""

from collections.abc import Iterator
from functools import lru_cache

from game.grid.geometry import DIRECTION_OF_STEP, Direction, Region, Square, beside
from game.grid.paths import StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import ROUGH, SOLID


@lru_cache(maxsize=256)
def blast_area(terrain: Terrain, centre: Square, metres_squared: int, cone: Direction | None = None) -> Region:
    """The squares within the radius that have a clear line to the centre; a cone is a quarter of that."""
    disc = terrain.disc_by_radius_squared(centre, metres_squared)
    if cone is not None:
        disc &= terrain.ahead(centre, cone.turned(1)) & terrain.ahead(centre, cone.turned(-1))
    if not disc & terrain.opaque:
        return disc
    return terrain.region(square for square in terrain.squares(disc) if terrain.clear_line(centre, square))


def roll_path(
    terrain: Terrain, costs: StepCosts, start: Square, direction: Direction, metres: int, rebounds: bool
) -> tuple[Square, ...]:
    """The squares that a grenade passes after `start`. At a wall or the map's edge it stops or rebounds."""
    return tuple(square for square, _ in roll(terrain, costs, start, direction, metres, rebounds))


def roll(
    terrain: Terrain, costs: StepCosts, start: Square, direction: Direction, metres: int, rebounds: bool
) -> Iterator[tuple[Square, int]]:
    """Each square of `roll_path`, with the metres that it takes to get there."""
    here, rolled = start, 0
    while rolled < metres:
        if _blocked(terrain, here, direction):
            if not rebounds:
                break
            direction = _rebound(terrain, here, direction)
            if _blocked(terrain, here, direction):
                break
        here = beside(here, direction)
        cost = costs.diagonal if direction.diagonal else costs.straight
        rolled += cost * costs.rough_factor if terrain[here] in ROUGH else cost
        if rolled <= metres:
            yield here, rolled


def _solid(terrain: Terrain, square: Square) -> bool:
    return square not in terrain or terrain[square] in SOLID


def _blocked(terrain: Terrain, here: Square, direction: Direction) -> bool:
    there = beside(here, direction)
    return _solid(terrain, there) or not terrain.in_reach(here, there)


def _rebound(terrain: Terrain, here: Square, direction: Direction) -> Direction:
    """The bounce direction: mirrored off a flat wall; straight back out of a corner, or off its point."""
    (x, y), (dx, dy) = here, direction.step
    beside_x, beside_y = _solid(terrain, (x + dx, y)), _solid(terrain, (x, y + dy))
    if direction.diagonal and beside_x != beside_y:
        mirrored = DIRECTION_OF_STEP[(-dx, dy) if beside_x else (dx, -dy)]
        if not _blocked(terrain, here, mirrored):
            return mirrored
    return direction.turned(4)
