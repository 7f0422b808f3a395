"""Cover maps: `tactics.combat.cover` for every square at once. A property test holds the two equal."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.bots.utility.analysis.maps.arrays import (
    BRUSH,
    HARD,
    OPEN,
    SOFT,
    Cells,
    cell,
    cells,
    line_neighbours,
    region_where,
    two_bits,
)
from game.grid.geometry import DIRECTIONS, Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import HARD_COVER
from game.model.state import BattleState


class DynamicCover(NamedTuple):
    """Cover that is no part of the terrain."""

    wrecks: Region = 0
    smoke: Region = 0
    smoke_squares: int = 1
    """This many on a line block it."""


TERRAIN_ONLY = DynamicCover()
Exposure = tuple[Region, Region, Region]
"""The squares in sight; of those, the ones without hard cover; and of those, the ones without any."""


def dynamic_cover(field: BattleState) -> DynamicCover:
    wrecks = 0
    for vehicle in field.vehicles.values():
        if vehicle.wrecked:
            wrecks |= field.terrain.region(vehicle.squares)
    return DynamicCover(wrecks, field.clouds.get("smoke", 0), field.numbers.sighting.smoke_squares)


@lru_cache(maxsize=16)
def _cover_ways(terrain: Terrain, wrecks: Region) -> Cells:
    """A bit for each neighbour that is hard cover."""
    hard, ways = terrain.where(HARD_COVER) | wrecks, np.zeros(terrain.width * terrain.height, np.uint8)
    for direction in DIRECTIONS:
        ways |= cells(terrain, terrain.shift(hard, direction.turned(4))).view(np.uint8) << int(direction)
    return ways


@lru_cache(maxsize=128)
def covered_from(terrain: Terrain, eye: Square, wrecks: Region = 0) -> Cells:
    """The squares with hard cover next to them on the side of `eye`."""
    found: Cells = line_neighbours(terrain, eye, inward=True) & _cover_ways(terrain, wrecks) != 0
    return found


def leaning_into(terrain: Terrain, region: Region) -> Region:
    """The squares from which a standing unit leans into a region."""
    found = 0
    for way, leaners in terrain.leaners:
        found |= terrain.shift(region, way.turned(4)) & leaners
    return found


@lru_cache(maxsize=16)
def lean_corners(terrain: Terrain) -> Region:
    """The squares from which a standing unit leans."""
    return leaning_into(terrain, terrain.everywhere)


def in_sight_of(terrain: Terrain, square: Square) -> Region:
    """The squares from which a standing unit sees a square."""
    view = terrain.view(square)
    return view | leaning_into(terrain, view)


class CoverMap(NamedTuple):
    """Lines of fire and cover between one figure and each square of the map."""

    lines: Region
    """The squares that can trade shots with it."""
    sees: Region
    """Those on which it also sees a mover, who does not lean."""
    cover: Cells
    """What a unit on each square has against it."""
    own_cover: Cells
    """What it has against a unit on each square."""


@lru_cache(maxsize=512)
def _exposed_to(terrain: Terrain, eye: Square, dynamic: DynamicCover) -> Exposure:
    seen, clear = _views(terrain, eye, dynamic)
    soft = seen & ~region_where(covered_from(terrain, eye, dynamic.wrecks))
    return seen, soft, soft & clear & ~(terrain.where(BRUSH) | dynamic.smoke)


def _views(terrain: Terrain, eye: Square, dynamic: DynamicCover) -> tuple[Region, Region]:
    """The squares in sight, and those with no smoke at all on their line."""
    if not dynamic.smoke:
        return (view := terrain.view(eye)), view
    return terrain.view_through(eye, dynamic.smoke, dynamic.smoke_squares), terrain.view_through(eye, dynamic.smoke, 1)


def exposed_to(terrain: Terrain, eyes: Iterable[Square], dynamic: DynamicCover) -> Exposure:
    """For a shooter who picks the best of these squares to fire from."""
    seen = soft = bare = 0
    for eye in eyes:
        each = _exposed_to(terrain, eye, dynamic)
        seen, soft, bare = seen | each[0], soft | each[1], bare | each[2]
    return seen, soft, bare


def least_cover(region: Region, exposure: Exposure) -> int:
    """That of the most exposed square of a region. Out of sight counts as `HARD`."""
    _, soft, bare = exposure
    return OPEN if region & bare else SOFT if region & soft else HARD


def cover_codes(terrain: Terrain, lines: Region, soft: Region, bare: Region) -> Cells:
    """`HARD` on the lines, `SOFT` where cover is soft at best, and `OPEN` where there is none."""
    return two_bits(terrain, lines & ~soft | bare, lines & ~bare)


@lru_cache(maxsize=256)
def cover_map_of(terrain: Terrain, square: Square, leaning: bool, dynamic: DynamicCover = TERRAIN_ONLY) -> CoverMap:
    sees, soft, bare = exposed_to(terrain, (square, *terrain.leans(square)) if leaning else (square,), dynamic)
    direct, clear = _views(terrain, square, dynamic)
    lines = sees | leaning_into(terrain, direct)
    # Sight is mutual, so these are the squares from which a shot at the figure passes no hard cover, or no cover.
    ways = _cover_ways(terrain, dynamic.wrecks)[cell(terrain, square)]
    flanks = direct & ~region_where(line_neighbours(terrain, square) & ways)
    unhidden = 0 if terrain.has(terrain.where(BRUSH) | dynamic.smoke, square) else flanks & clear
    own = cover_codes(terrain, lines, *(eyes | leaning_into(terrain, eyes) for eyes in (flanks, unhidden)))
    return CoverMap(lines, sees, cover_codes(terrain, lines, soft, bare), own)


def by_lamplight(terrain: Terrain, aspect: CoverMap, outlook: Region, shown_to: Region) -> CoverMap:
    """The cover map of a figure with this field of view, which is itself seen from `shown_to`."""
    its, theirs = obscured(terrain, aspect, outlook), aspect.lines & shown_to
    return CoverMap(its.lines | theirs, its.sees, its.cover, aspect.own_cover * cells(terrain, theirs))


def obscured(terrain: Terrain, aspect: CoverMap, outlook: Region) -> CoverMap:
    """The cover map of a figure whom darkness leaves only this field of view."""
    lines = aspect.lines & (outlook | leaning_into(terrain, outlook))
    kept = cells(terrain, lines)
    return CoverMap(lines, aspect.sees & outlook, aspect.cover * kept, aspect.own_cover * kept)
