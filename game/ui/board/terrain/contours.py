"""Smooth outlines for water, high ground, roads and rock, in place of the squares' staircase.

Each is a depth field, positive inside. A square's centre always lies on its own side of the outline.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.grid.geometry import Region
from game.grid.terrain import Terrain
from game.grid.tiles import Tile
from game.ui.board.art import WHITE
from game.ui.board.terrain.masks import TerrainMasks
from game.ui.board.terrain.tileset import Tileset
from game.ui.theme import INK, Colour, mix

Field = NDArray[np.float32]
_MARGIN = 3
"""Squares of a field beyond each edge of the map."""
_SAMPLES = 8
_BLURS = 3
_LEAST_INSIDE, _LEAST_OUTSIDE = 0.24, 0.16
_ROUGHNESS = 0.1
_SHADOW = (6, 8, 20)


class Band(NamedTuple):
    """A colour that covers everything deeper than `depth`."""

    depth: float
    colour: Colour
    opacity: float = 1
    blur: float = 0


class Layer(NamedTuple):
    bands: tuple[Band, ...]
    shift: tuple[float, float] = (0, 0)
    """In squares."""


@lru_cache(maxsize=16)
def depth_field(region: Region, width: int, height: int, rough: bool) -> Field:
    """The depth at each square's centre, from -1 to 1, with a margin round the map."""
    packed = np.frombuffer(region.to_bytes(width * height // 8 + 1, "little"), np.uint8)
    inside = np.pad(
        np.unpackbits(packed, bitorder="little")[: width * height].reshape(height, width).T, _MARGIN, "edge"
    )
    field = inside * 2.0 - 1
    for last in reversed(range(_BLURS if rough else _BLURS - 1)):
        wide = np.pad(field, 1, "edge")
        wide = (wide[:-2] + 2 * wide[1:-1] + wide[2:]) / 4
        field = (wide[:, :-2] + 2 * wide[:, 1:-1] + wide[:, 2:]) / 4
        if rough and not last:
            field += np.random.default_rng(0).uniform(-_ROUGHNESS, _ROUGHNESS, field.shape)
        field = np.where(inside, np.maximum(field, _LEAST_INSIDE), np.minimum(field, -_LEAST_OUTSIDE))
    return field.astype(np.float32)


def depth_at(field: Field, x: int, y: int) -> float:
    return float(field[x + _MARGIN, y + _MARGIN])


def around(field: Field, block: Rect) -> Field:
    """The part of a field that shapes a block of squares."""
    return field[block.left : block.right + 2 * _MARGIN, block.top : block.bottom + 2 * _MARGIN]


def fields_of(terrain: Terrain, masks: TerrainMasks, tileset: Tileset) -> dict[str, Field]:
    """The fields of those kinds of ground that the map has."""
    regions = {
        "high": masks.high_ground,
        "road": masks.roads,
        "water": terrain.where(frozenset({Tile.WATER})),
        "rock": masks.rock & terrain.where(frozenset({Tile.WALL})),
    }
    paved = "marking" in tileset.colours
    return {
        kind: depth_field(region, terrain.width, terrain.height, not (kind == "road" and paved))
        for kind, region in regions.items()
        if region
    }


@lru_cache(maxsize=32)
def layers_of(kind: str, tileset: Tileset) -> tuple[Layer, ...]:
    colours = tileset.colours
    if kind == "water":
        shore = Band(-0.1, colours["shore"], 0.9, 0.14), Band(0, colours["foam"]), Band(0.05, colours["shallows"])
        return (Layer((*shore, Band(0.5, colours["water"], 1, 0.55))),)
    if kind == "road" and "marking" in colours:
        return (Layer((Band(-0.03, INK, 0.25, 0.04), Band(-0.015, colours["kerb"]), Band(0.035, colours["road"]))),)
    if kind == "road":
        worn = Band(0.5, mix(colours["road"], WHITE, 0.1), 1, 0.4)
        return (Layer((Band(-0.02, colours["road"], 0.45, 0.2), Band(0.05, colours["road"], 1, 0.1), worn)),)
    top = colours[kind]
    cliff, rise = (colours["cliff"], 0.15) if kind == "high" else (mix(top, INK, 0.42), 0.22)
    shadow = Layer((Band(0, _SHADOW, 1.8 * rise, 0.22),), (0.6 * rise, rise))
    face = Layer((Band(-0.035, mix(cliff, INK, 0.55)), Band(-0.005, cliff)), (0, rise / 3))
    rim = Band(0.02, mix(top, WHITE, 0.3)), Band(0.07, top, 1, 0.04), Band(0.75, mix(top, WHITE, 0.1), 1, 0.3)
    layers = shadow, face, Layer((Band(-0.01, cliff), *rim), (0, -rise * 2 / 3))
    ledge = Band(0.42, mix(top, INK, 0.3)), Band(0.43, mix(top, WHITE, 0.3)), Band(0.47, mix(top, WHITE, 0.1))
    return layers if kind == "high" else (*layers, Layer(ledge[:1], (0.04, -0.08)), Layer(ledge[1:], (0, -0.24)))


@lru_cache(maxsize=64)
def _weights(squares: int, shift: float) -> Field:
    """Catmull-Rom weights, from the squares of `around` to evenly spaced points across the block."""
    points = np.arange(squares * _SAMPLES + 1) / _SAMPLES - shift
    gap = abs(points[:, None] - (np.arange(squares + 2 * _MARGIN) - _MARGIN + 0.5))
    near, far = (1.5 * gap - 2.5) * gap**2 + 1, ((2.5 - 0.5 * gap) * gap - 4) * gap + 2
    return np.where(gap < 1, near, np.where(gap < 2, far, 0)).astype(np.float32)


@lru_cache(maxsize=64)
def _palette(bands: tuple[Band, ...], size: int) -> NDArray[np.uint32]:
    """A pixel for each of 256 depths. Every edge is blurred by a pixel, which smooths it."""
    depths, colour, alpha = np.linspace(-1, 1, 256), np.zeros((256, 3)), np.zeros(256)
    for band in bands:
        cover = np.clip((depths - band.depth) / max(band.blur, 0.8 / size, 0.02) + 0.5, 0, 1) * band.opacity
        colour += (np.array(band.colour) - colour) * cover[:, None]
        alpha += (1 - alpha) * cover
    red, green, blue = (colour / np.maximum(alpha, 1e-6)[:, None]).round().astype(np.uint32).T
    return np.asarray((alpha * 255).round().astype(np.uint32) << 24 | red << 16 | green << 8 | blue)


def paint_contour(picture: Surface, field: Field, block: Rect, layers: Sequence[Layer]) -> None:
    """Paints a field on the picture of a block of squares."""
    part = around(field, block)
    if part[1:-1, 1:-1].max() < 0:
        return
    for bands, (across, down) in layers:
        # Not `@`, which would start the threads of the linear algebra library.
        columns = np.einsum("xi,ij->xj", _weights(block.width, across), part)
        depths = np.einsum("xj,yj->xy", columns, _weights(block.height, down))
        coarse = Surface(depths.shape, pygame.SRCALPHA)
        pygame.surfarray.pixels2d(coarse)[:] = np.clip(depths * 127.5 + 128, 0, 255).astype(np.uint32)
        fine = pygame.transform.smoothscale(coarse, picture.size)
        pixels = pygame.surfarray.pixels2d(fine).T
        pixels[:] = _palette(bands, picture.width // block.width).take(pixels)
        del pixels
        picture.blit(fine)
