"""The ground that lamps light."""

from functools import lru_cache

from game.grid.blast import blast_area
from game.grid.geometry import Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import LAMPS


def lamp_pool(drawn: Terrain, lamp: Square, metres: int) -> Region:
    """Shadows are those of the map as `drawn`, which every side knows, so light gives away no unseen door or breach."""
    return blast_area(drawn, lamp, metres * metres)


@lru_cache(maxsize=32)
def lamplight(drawn: Terrain, now: Terrain, metres: int) -> Region:
    lit = 0
    for lamp in now.squares(now.where(LAMPS)):
        lit |= lamp_pool(drawn, lamp, metres)
    return lit
