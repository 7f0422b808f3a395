"""The terrain painter: draws one chunk, base tiles first, then shadows, props and walls."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.grid.geometry import Square
from game.grid.terrain import Terrain
from game.grid.tiles import DOORS, SOLID, Tile
from game.ui.board.art import WHITE, drawing, hex_colour, render, sprite, square_hash
from game.ui.board.autotile import layer, neighbour_mask
from game.ui.board.terrain.contours import depth_at, fields_of, layers_of, paint_contour
from game.ui.board.terrain.masks import SAMPLES, TerrainMasks, alpha_surface, codes_of
from game.ui.board.terrain.tileset import Tileset
from game.ui.theme import INK, Colour, mix

MIN_DETAIL = 10
"""Below this many pixels, a square is one colour."""
FLOOR_SHAPING = frozenset({Tile.VOID, Tile.HULL, Tile.WATER})
_MASONRY = frozenset({Tile.WALL, Tile.HULL, Tile.WINDOW})
_OPENINGS = DOORS | {Tile.BROKEN_WINDOW}
_BUILT = _MASONRY | _OPENINGS
_SHADOW_CASTERS = ((-1, 0), (-1, -1), (0, -1))
_DEEP = 0.25
"""The depth within a contour from which a square has room for ripples or crags."""


@lru_cache(maxsize=2)
def plain_picture(terrain: Terrain, scenery: Tileset) -> Surface:
    """The map at one pixel to a square. It is shared: copy it before changing it."""
    colours = np.zeros((128, 3), np.uint8)
    for tile in Tile:
        colours[ord(tile)] = scenery.plain(tile)
    return pygame.surfarray.make_surface(colours[codes_of(terrain)])


def _darker(colour: Colour, share: float) -> str:
    return hex_colour(mix(colour, INK, share))


def _lighter(colour: Colour, share: float) -> str:
    return hex_colour(mix(colour, WHITE, share))


@lru_cache(maxsize=1024)
def _shape(kind: Tile, joined: int, scenery: Tileset) -> str:
    """One square's share of a wall."""
    top = scenery.colours["hull" if kind == Tile.HULL else "wall"]
    face = _darker(top, 0.5) if kind == Tile.HULL else "var(--wall-face)"
    body = layer(joined, 0, 5, "var(--wall-line)") + layer(joined, 3, 4, face)
    body += layer(joined, 10, 3, _lighter(top, 0.5), 7) + layer(joined, 13, 2, hex_colour(top), 6)
    return body + layer(joined, 29, 2, _darker(top, 0.1), 6) + (drawing("terrain/rivets") if kind == Tile.HULL else "")


@lru_cache(maxsize=32)
def _shadow(casters: tuple[Square, ...], size: int) -> Surface:
    """What walls to the north and west throw on a square."""
    x, y = np.meshgrid(*[(np.arange(size) + 0.5) / size - 0.5] * 2, indexing="ij")
    gaps = [np.hypot(np.maximum(abs(x - dx) - 0.5, 0) * 1.2, np.maximum(abs(y - dy) - 0.5, 0)) for dx, dy in casters]
    return alpha_surface((6, 8, 20), np.clip(1.15 - np.min(gaps, axis=0) / 0.4, 0, 1) * 105)


@lru_cache(maxsize=16)
def _grain(size: int, variant: int) -> Surface:
    """Fine grit, and the grid's line along two sides."""
    random = np.random.default_rng(variant)
    picture = Surface((size, size), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = random.integers(0, 2, (size, size, 1)) * 255
    pygame.surfarray.pixels_alpha(picture)[:] = random.integers(0, 8, (size, size))
    picture.fill((0, 0, 0, 26), (0, 0, size, 1))
    picture.fill((0, 0, 0, 26), (0, 0, 1, size))
    return picture


class TerrainPainter:
    """Paints the squares of `block`. Its neighbours, one square out, shape and shade it."""

    def __init__(self, terrain: Terrain, survey: TerrainMasks, scenery: Tileset, block: Rect, size: int) -> None:
        self._terrain, self._masks, self._tileset = terrain, survey, scenery
        self._block, self._size = block, size
        self._fields = fields_of(terrain, survey, scenery)
        self._picture = Surface((block.width * size, block.height * size))

    @cached_property
    def _tiles(self) -> dict[Square, Tile]:
        return {square: self._terrain[square] for square in self._squares(2)}

    def floor(self) -> Surface | None:
        """What lies under walls and props, to be given to `paint`. Of the tiles, only `FLOOR_SHAPING` bear on it."""
        if self._size < MIN_DETAIL:
            return None
        self._paint_mottling()
        self._contour("high")
        self._contour("road")
        self._each(self._paint_base, 0)
        self._contour("water")
        self._each(self._texture, 0)
        self._each(self._surface, 1)
        return self._picture.copy()

    def paint(self, floor: Surface | None, wear: Mapping[Square, str]) -> Surface:
        """`wear` names the drawing of each damaged structure's cracks."""
        if floor is None:
            plain = plain_picture(self._terrain, self._tileset).subsurface(self._block)
            self._picture.blit(pygame.transform.scale(plain, self._picture.size))
        else:
            self._picture.blit(floor)
            self._each(self._shade, 0)
            self._contour("rock")
            self._each(self._prop, 1)
            for x, y in self._squares(0):
                self._building(x, y)
                self._draw(wear.get((x, y), ""), x, y)
        self._weather()
        return self._picture

    def _squares(self, margin: int) -> Iterator[Square]:
        block = self._block.inflate(2 * margin, 2 * margin)
        return ((x, y) for y in range(block.top, block.bottom) for x in range(block.left, block.right))

    def _each(self, paint: Callable[[int, int], None], margin: int) -> None:
        for x, y in self._squares(margin):
            if (x, y) in self._terrain:
                paint(x, y)

    def _contour(self, kind: str) -> None:
        if kind in self._fields:
            paint_contour(self._picture, self._fields[kind], self._block, layers_of(kind, self._tileset))

    def _corner(self, x: float, y: float) -> tuple[int, int]:
        return int((x - self._block.left) * self._size // 1), int((y - self._block.top) * self._size // 1)

    def _draw(self, name: str, x: float, y: float, degrees: int = 0, span: float = 1) -> None:
        if name:
            picture = sprite(f"terrain/{name}", self._size, self._tileset.paints, degrees, span)
            left, top = self._corner(x, y)
            overhang = (picture.width - self._size) // 2
            self._picture.blit(picture, (left - overhang, top - overhang))

    def _join(self, kind: Tile, joined: int, x: int, y: int) -> None:
        shape = _shape(kind, joined, self._tileset)
        self._picture.blit(render(shape, self._size, 1, self._tileset.paints), self._corner(x, y))

    def _pick(self, group: str, x: int, y: int) -> str:
        choices = self._tileset.drawings[group]
        return choices[square_hash(x, y) % len(choices)]

    def _paint_mottling(self) -> None:
        left, top, width, height = (SAMPLES * length for length in self._block)
        samples = self._masks.mottling.subsurface(left, top, width + 1, height + 1)
        self._picture.blit(pygame.transform.smoothscale(samples, self._picture.size))

    def _paint_base(self, x: int, y: int) -> None:
        tile = self._tiles[x, y]
        bed = tile if tile == Tile.VOID else Tile(self._masks.base_tile(x, y))
        if bed == Tile.VOID and tile not in (Tile.VOID, Tile.HULL):
            bed = Tile.FLOOR
        if bed in (Tile.FLOOR, Tile.VOID):
            self._picture.fill(self._tileset.plain(bed), (self._corner(x, y), (self._size, self._size)))
        if bed == Tile.VOID:
            self._draw("stars" if square_hash(x, y) % 3 == 0 else "", x, y, square_hash(x, y, 1) % 12 * 30)
        elif bed == Tile.ROAD:
            self._draw("crack" if square_hash(x, y) % 9 == 0 else "", x, y, square_hash(x, y, 1) % 4 * 90)
        elif tile != Tile.WATER:
            self._draw(self._pick("floor" if bed == Tile.FLOOR else "ground", x, y), x, y)

    def _texture(self, x: int, y: int) -> None:
        tile = self._tiles[x, y]
        if tile == Tile.WATER and depth_at(self._fields["water"], x, y) > _DEEP:
            self._draw("ripple", x, y, square_hash(x, y, 1) % 2 * 180)
        if tile != Tile.VOID and not (tile == Tile.HULL and self._masks.base_tile(x, y) == Tile.VOID):
            self._picture.blit(_grain(self._size, square_hash(x, y, 2) % 4), self._corner(x, y))

    def _surface(self, x: int, y: int) -> None:
        painted = self._masks.base_tile(x, y) == Tile.ROAD and "marking" in self._tileset.colours
        if painted and (marking := self._masks.marking(x, y)):
            name, degrees, shift = marking
            self._draw(name, x + shift if degrees else x, y if degrees else y + shift, degrees)

    def _shade(self, x: int, y: int) -> None:
        solid = ((dx, dy) for dx, dy in _SHADOW_CASTERS if self._tiles[x + dx, y + dy] in SOLID)
        casters = tuple((dx, dy) for dx, dy in solid if (x + dx, y + dy) not in self._masks.outcrops)
        if casters and self._tiles[x, y] != Tile.VOID:
            self._picture.blit(_shadow(casters, self._size), self._corner(x, y))

    def _prop(self, x: int, y: int) -> None:
        tile = self._tiles[x, y]
        if tile == Tile.LOW_COVER:
            indoors = self._masks.base_tile(x, y) == Tile.FLOOR
            self._draw(self._pick("indoor-cover" if indoors else "cover", x, y), x, y, span=1.3)
        elif tile == Tile.BRUSH:
            wild = self._masks.base_tile(x, y) != Tile.FLOOR
            across, down = (wild * (square_hash(x, y, salt) % 5 - 2) / 32 for salt in (3, 4))
            self._draw(self._pick("brush", x, y), x + across, y + down, span=1.3)
        elif tile in (Tile.FUEL, Tile.STRAW, Tile.BALES, Tile.LAMP):
            self._draw(tile.id, x, y, span=1.3)
        elif tile == Tile.RUBBLE:
            self._draw("rubble", x, y, square_hash(x, y) % 4 * 90, 1.3)

    def _building(self, x: int, y: int) -> None:
        tile = self._tiles[x, y]
        if tile not in _BUILT:
            return
        if (x, y) in self._masks.outcrops and tile == Tile.WALL:
            if depth_at(self._fields["rock"], x, y) > _DEEP:
                self._draw(self._pick("rock", x, y), x, y, square_hash(x, y, 1) % 5 * 12 - 24)
        elif tile in _MASONRY:
            in_hull = any(self._tiles[x + dx, y + dy] == Tile.HULL for dx, dy in ((1, 0), (0, 1)))
            kind = Tile.HULL if tile == Tile.HULL or (tile == Tile.WINDOW and in_hull) else Tile.WALL
            self._join(kind, neighbour_mask(lambda x, y: self._tiles[x, y] in _MASONRY, x, y), x, y)
            self._draw(self._pick("wall", x, y) if tile == Tile.WALL else "", x, y)
        if tile not in (Tile.WALL, Tile.HULL):
            across = sum(self._tiles[x + step, y] in _BUILT for step in (-1, 1))
            down = sum(self._tiles[x, y + step] in _BUILT for step in (-1, 1))
            self._draw(tile.id, x, y, 0 if across >= down else 270)

    def _weather(self) -> None:
        veil = Surface(self._picture.size, pygame.SRCALPHA)
        if self._tileset.light != WHITE:
            veil.fill(self._tileset.light)
            self._picture.blit(veil, special_flags=pygame.BLEND_RGB_MULT)
        if self._tileset.haze.a:
            veil.fill(self._tileset.haze)
            self._picture.blit(veil)
