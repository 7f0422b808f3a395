"""Terrain masks: base tiles, outcrops, noise and road markings, computed once from the starting map."""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.grid.geometry import Direction, Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import DOORS, Tile
from game.ui.board.terrain.tileset import Tileset

SAMPLES = 3
"""Points of the ground's mottling to a square."""
_BASE_TILES = (Tile.GROUND, Tile.FLOOR, Tile.ROAD, Tile.HIGH_GROUND, Tile.VOID)
_INDOORS = DOORS | {Tile.FLOOR, Tile.WINDOW}
_MAX_ROAD = 6
Mask = NDArray[np.bool_]


def mask_of(region: Region, terrain: Terrain) -> Mask:
    """A region as an array, indexed by x and then y."""
    count = terrain.width * terrain.height
    packed = np.frombuffer(region.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little")[:count].reshape(terrain.height, terrain.width).T.astype(bool)


def alpha_surface(colour: tuple[int, ...], alpha: NDArray[np.generic]) -> Surface:
    picture = Surface(alpha.shape, pygame.SRCALPHA)
    picture.fill(colour)
    pygame.surfarray.pixels_alpha(picture)[:] = alpha
    return picture


def codes_of(terrain: Terrain) -> NDArray[np.uint8]:
    """The tiles' characters, indexed by x and then y."""
    return np.frombuffer("".join(terrain.rows).encode(), np.uint8).reshape(terrain.height, terrain.width).T


def _base_tiles(terrain: Terrain) -> list[str]:
    """Rows of what lies under each wall, crate and bush: whatever most of its neighbours are."""
    tiles = codes_of(terrain)
    beds = np.where(np.isin(tiles, [ord(bed) for bed in _BASE_TILES]), tiles, 0)
    beds[tiles == ord(Tile.WATER)] = ord(Tile.GROUND)
    for _ in range(3):
        votes = []
        for bed in _BASE_TILES:
            around = np.pad(beds == ord(bed), 1).astype(int)
            votes.append(around[2:, 1:-1] + around[:-2, 1:-1] + around[1:-1, 2:] + around[1:-1, :-2])
        # Only the hull borders on nothing, and a doorway belongs to its room.
        votes[_BASE_TILES.index(Tile.VOID)] *= 9 * (tiles == ord(Tile.HULL))
        votes[_BASE_TILES.index(Tile.FLOOR)] *= 1 + np.isin(tiles, [ord(Tile.DOOR), ord(Tile.OPEN_DOOR)])
        chosen = np.array([ord(bed) for bed in _BASE_TILES], np.uint8)[np.argmax(votes, axis=0)]
        beds = np.where((beds == 0) & (np.max(votes, axis=0) > 0), chosen, beds)
    beds[beds == 0] = ord(Tile.GROUND)
    return [row.tobytes().decode() for row in beds.T]


def _outcrops(terrain: Terrain) -> frozenset[Square]:
    """Masses of wall, at least two squares thick somewhere, that touch no floor, door or window."""
    walls = terrain.where(frozenset({Tile.WALL}))
    built = terrain.flood(terrain.grow(terrain.where(_INDOORS)) & walls, walls)
    pairs = walls & terrain.shift(walls, Direction.EAST)
    thick = pairs & terrain.shift(pairs, Direction.SOUTH)
    return frozenset(terrain.squares(terrain.flood(thick, walls) & ~built))


def _noise(random: np.random.Generator, size: tuple[int, int], grain: int) -> NDArray[np.float32]:
    coarse = random.integers(0, 256, (size[0] // grain + 2, size[1] // grain + 2, 1), np.uint8).repeat(3, axis=2)
    smooth = pygame.transform.smoothscale(pygame.surfarray.make_surface(coarse), size)
    return np.asarray(pygame.surfarray.array_red(smooth) / 255 - 0.5, np.float32)


@lru_cache(maxsize=4)
def _mottling(width: int, height: int, scenery: Tileset) -> Surface:
    size = width * SAMPLES + 1, height * SAMPLES + 1
    random = np.random.default_rng(0)
    patches = _noise(random, size, 16) * 1.5 + _noise(random, size, 5) * 0.8 + _noise(random, size, 2) * 0.4
    share = np.clip(patches + 0.4, 0, 1)[..., None]
    bare, grown = (np.array(scenery.colours[name], np.float32) for name in ("ground", "patch"))
    return pygame.surfarray.make_surface((bare + (grown - bare) * share).astype(np.uint8))


class TerrainMasks:
    def __init__(self, terrain: Terrain, scenery: Tileset) -> None:
        self._width, self._height = terrain.width, terrain.height
        self._beds = _base_tiles(terrain)
        self.outcrops = _outcrops(terrain) if "rock" in scenery.colours else frozenset()
        self.rock, beds = terrain.region(self.outcrops), Terrain(self._beds)
        self.roads, self.high_ground = (beds.where(frozenset({bed})) for bed in (Tile.ROAD, Tile.HIGH_GROUND))
        # A road runs on under a building's wall, or it would end in a curve short of the door.
        self.roads |= terrain.orthogonal_neighbours(self.roads) & beds.where(frozenset({Tile.FLOOR}))
        self.mottling = _mottling(terrain.width, terrain.height, scenery)
        self.marking = cache(self._marking)

    def around(self, block: Rect) -> list[str]:
        """The base tiles that decide how a block of squares looks."""
        reach = block.inflate(2 * _MAX_ROAD + 4, 2 * _MAX_ROAD + 4)
        return [row[max(0, reach.left) : reach.right] for row in self._beds[max(0, reach.top) : reach.bottom]]

    def base_tile(self, x: int, y: int) -> str:
        """The tile under whatever stands on a square. Beyond the edge, the map's last squares go on."""
        return self._beds[min(max(y, 0), self._height - 1)][min(max(x, 0), self._width - 1)]

    def _road_run(self, x: int, y: int, dx: int, dy: int) -> int:
        steps = 0
        while steps <= _MAX_ROAD and self.base_tile(x + dx * (steps + 1), y + dy * (steps + 1)) == Tile.ROAD:
            steps += 1
        return steps

    def _road_span(self, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
        return self._road_run(x, y, -dx, -dy), self._road_run(x, y, dx, dy)

    def _marking(self, x: int, y: int) -> tuple[str, int, float] | None:
        """The paint on a square of road: its drawing, its angle, and its shift across the road in squares."""
        for degrees, dx, dy in ((0, 1, 0), (90, 0, 1)):
            before, after = self._road_span(x, y, dy, dx)
            if not 0 < before + after < _MAX_ROAD <= sum(self._road_span(x, y, dx, dy)):
                continue
            spans = {at: self._road_span(*at, dy, dx) for at in ((x + dx, y + dy), (x - dx, y - dy))}
            for at, (left, right) in spans.items():
                if self.base_tile(*at) == Tile.ROAD and left > before + 1 and right > after + 1:
                    return "crossing", degrees, 0
            if (before, after) in spans.values() and after - before in (0, 1):
                return "centre-line", degrees, (after - before) / 2
        return None


terrain_masks = lru_cache(maxsize=4)(TerrainMasks)
