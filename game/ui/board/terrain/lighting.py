"""Darkness and light: night, failed lights, lamps, torches and fires. It is only a picture, and changes no rule.

Light comes from what the view holds, stops at walls, and falls only on squares in sight.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.content.io.paths import asset_tables
from game.grid.geometry import STEPS, Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import DOORS, LAMPS, SOLID
from game.model.view import View
from game.ui.board.art import WHITE
from game.ui.board.terrain.masks import mask_of
from game.ui.theme import Colour, colour_of

Levels = NDArray[np.float32]
_SAMPLES = 3
"""Points of light to a square. It is odd, so that one lies at the centre."""


class LightType(NamedTuple):
    colour: Colour
    radius: int = 0
    strength: float = 1


class Light(NamedTuple):
    kind: str
    square: Square
    facing: int | None = None
    """The direction of its beam, if it has one."""


@cache
def light_type(kind: str) -> LightType:
    table = asset_tables("art/scenery.toml")["lights"][kind]
    return LightType(**table | {"colour": colour_of(table["colour"])})


def dark_region(view: View) -> Region:
    """Where it is night, or the lights have failed."""
    if view.map.weather == "night":
        return view.terrain.everywhere
    failed = view.clouds.get("darkness", 0)
    return failed and failed | view.terrain.grow(failed) & view.terrain.where(SOLID)


def lamps_of(view: View) -> list[Light]:
    """A red lamp hangs over each door where the lights have failed. At night so does a plain one, for show, unless
    the map has lamps that count.
    """
    terrain, failed = view.terrain, view.clouds.get("darkness", 0)
    emergency = terrain.grow(failed)
    doors = terrain.squares(
        terrain.where(DOORS) & ((0 if view.map.terrain.where(LAMPS) else dark_region(view)) | emergency)
    )
    return [Light("emergency" if terrain.has(emergency, door) else "lamp", door) for door in doors]


def lights_of(view: View) -> list[Light]:
    lights = lamps_of(view) + [Light("fire", square) for square in view.terrain.squares(view.clouds.get("fire", 0))]
    for unit in view.units.values():
        if unit.up and unit.has("burning"):
            lights.append(Light("fire", unit.square))
        elif unit.up and (view.side is None or not view.hostile(view.side, unit.side)):
            lights.append(Light("torch", unit.square, (view.vehicle_of(unit) or unit).position.facing))
    return lights


@cache
def _falloff(kind: str, facing: int | None) -> Levels:
    colour, radius, strength = light_type(kind)
    half = radius * _SAMPLES + _SAMPLES // 2
    x, y = np.mgrid[-half : half + 1, -half : half + 1] / _SAMPLES
    distance = np.hypot(x, y)
    level = np.clip(1 - distance / (radius + 0.5), 0, 1) ** 1.4
    if facing is not None:
        dx, dy = STEPS[facing]
        ahead = (x * dx + y * dy) / np.hypot(dx, dy) / np.maximum(distance, 0.01)
        level = np.maximum(level * np.clip((ahead - 0.78) / 0.17, 0, 1), np.clip(0.55 - distance / 3.2, 0, 1))
    return np.asarray(level[..., None] * strength * np.array(colour), np.float32)


def _fine(levels: NDArray[np.generic]) -> Levels:
    return levels.astype(np.float32).repeat(_SAMPLES, 0).repeat(_SAMPLES, 1)


@lru_cache(maxsize=256)
def _pool(light: Light, terrain: Terrain) -> Levels:
    """A light's share of each point round it, with the shadows of walls."""
    radius, (x, y) = light_type(light.kind).radius, light.square
    reached, walls = terrain.view(light.square) | terrain.bit(light.square), terrain.where(SOLID)
    reached |= terrain.grow(reached & ~walls) & walls
    near = np.pad(mask_of(reached, terrain), radius)[x : x + 2 * radius + 1, y : y + 2 * radius + 1]
    return _falloff(light.kind, light.facing) * _fine(near)[..., None]


class LightMap:
    """The light on the ground of a view in which `lit` is in sight."""

    def __init__(self, view: View, lit: Region, lights: list[Light]) -> None:
        terrain = self._terrain = view.terrain
        self._lights = [(light, _reach(light)) for light in lights]
        self._seen = np.pad(mask_of(lit, terrain), 1, "edge")
        ambient = np.full((terrain.width, terrain.height, 3), WHITE, np.uint8)
        night = view.map.weather == "night"
        ambient[mask_of(dark_region(view), terrain)] = light_type("night" if night else "failed").colour
        ambient[mask_of(view.lit, terrain)] = light_type("lamplight").colour
        ambient[mask_of(view.clouds.get("darkness", 0), terrain)] = light_type("failed").colour
        # The fog darkens what is out of sight, and the lie of the land must still show through it.
        remembered = np.maximum(ambient, np.array(light_type("remembered").colour, np.uint8))
        ambient = np.where(self._seen[1:-1, 1:-1, None], ambient, remembered)
        self._ambient = np.pad(ambient, ((1, 1), (1, 1), (0, 0)), "edge")

    def _lights_on(self, block: Rect) -> list[tuple[Light, Rect]]:
        wider = block.inflate(2, 2)
        return [(light, reach) for light, reach in self._lights if reach.colliderect(wider)]

    def facts(self, block: Rect) -> object:
        """Differs whenever the light on a block does, given the same squares in sight."""
        lights, ambient = (
            self._lights_on(block),
            self._ambient[block.left : block.right + 2, block.top : block.bottom + 2],
        )
        return ambient.tobytes(), lights, lights and self._terrain

    def shade(self, picture: Surface, block: Rect) -> None:
        """Darkens the picture of a block of squares, except where light falls."""
        wider, squares = block.inflate(2, 2), np.s_[block.left : block.right + 2, block.top : block.bottom + 2]
        if self._ambient[squares].min() == WHITE[0]:
            return
        added = np.zeros((wider.width * _SAMPLES, wider.height * _SAMPLES, 3), np.float32)
        for light, reach in self._lights_on(block):
            shared = reach.clip(wider)
            added[_points(shared, wider)] += _pool(light, self._terrain)[_points(shared, reach)]
        ambient = _fine(self._ambient[squares])
        # Lights that overlap approach full daylight, and never burn out the picture.
        levels = 255 - (255 - ambient) * np.exp(added * _fine(self._seen[squares])[..., None] / -255)
        # From the points at the middles of small cells to those at their corners, which is also a blur.
        levels = levels[_SAMPLES - 1 : 1 - _SAMPLES, _SAMPLES - 1 : 1 - _SAMPLES]
        corners = (levels[:-1, :-1] + levels[1:, :-1] + levels[:-1, 1:] + levels[1:, 1:]) / 4
        coarse = Surface(corners.shape[:2], 0, picture)
        pygame.surfarray.blit_array(coarse, corners.astype(np.uint8))
        picture.blit(pygame.transform.smoothscale(coarse, picture.size), special_flags=pygame.BLEND_RGB_MULT)

    def shade_plain(self, picture: Surface, block: Rect) -> None:
        """Darkens a picture that has one pixel to a square."""
        ambient = self._ambient[block.left + 1 : block.right + 1, block.top + 1 : block.bottom + 1]
        picture.blit(pygame.surfarray.make_surface(ambient), special_flags=pygame.BLEND_RGB_MULT)


def _reach(light: Light) -> Rect:
    radius = light_type(light.kind).radius
    return Rect(light.square, (1, 1)).inflate(2 * radius, 2 * radius)


def _points(part: Rect, whole: Rect) -> tuple[slice, slice]:
    left, top, width, height = (_SAMPLES * length for length in part.move(-whole.x, -whole.y))
    return slice(left, left + width), slice(top, top + height)


@lru_cache(maxsize=24)
def _flare(kind: str, size: int, level: int) -> Surface:
    falloff = _falloff(kind, None) * level / 4
    coarse = Surface(falloff.shape[:2])
    pygame.surfarray.blit_array(coarse, np.minimum(falloff, 255).astype(np.uint8))
    return pygame.transform.smoothscale(coarse, [size * (2 * light_type(kind).radius + 1)] * 2)


def flare(surface: Surface, kind: str, centre: tuple[float, float], size: int, strength: float) -> None:
    """Brightens what is already drawn round a pixel, by up to three times. `size` is pixels to a square."""
    if (level := round(4 * strength)) > 0:
        light = _flare(kind, size, level)
        place = light.get_rect(center=centre)
        if shown := place.clip(surface.get_clip()):
            extra = surface.subsurface(shown).copy()
            extra.blit(light, (place.x - shown.x, place.y - shown.y), special_flags=pygame.BLEND_RGB_MULT)
            surface.fblits([(extra, shown.topleft)] * 2, pygame.BLEND_RGB_ADD)
