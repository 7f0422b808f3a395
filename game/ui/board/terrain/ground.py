"""The ground layer: the terrain that a view knows, cached in chunks that are repainted only when they change."""

import math
from collections import OrderedDict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.content.schema.scenario import Battlefield
from game.grid.geometry import Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import Tile
from game.model.view import View
from game.ui.board.animation_state import MAX_DECAL_SPAN, Decals
from game.ui.board.art import blit_centred, hex_colour, render, sprite
from game.ui.board.autotile import layer, neighbour_mask
from game.ui.board.camera import Camera
from game.ui.board.terrain import contours
from game.ui.board.terrain.fog import draw_fog, plain_fog
from game.ui.board.terrain.lighting import LightMap, dark_region, lights_of
from game.ui.board.terrain.masks import mask_of, terrain_masks
from game.ui.board.terrain.painter import FLOOR_SHAPING, MIN_DETAIL, TerrainPainter, plain_picture
from game.ui.board.terrain.tileset import tileset_of
from game.ui.theme import GOLD, Colour, side_colour

_VOID = frozenset({Tile.VOID})
_FLOOR_ONLY = {ord(tile): " " for tile in Tile if tile not in FLOOR_SHAPING}
_CHUNK_PIXELS = 256
_MAX_ACROSS = 12
_CHUNKS_A_FRAME = 2
_SPARE_CHUNKS = 24
"""Kept beyond those on screen and next to it."""


@dataclass
class _Chunk:
    floor: Surface | None = None
    """Most of the painting, kept so that an opened door or a blast costs only the rest."""
    floor_facts: object = None
    bare: Surface | None = None
    bare_facts: object = None
    shown: Surface | None = None
    """With marks, light, fog and goal areas."""
    shown_facts: object = None
    revision: int = -1


class _CompleteFrame(NamedTuple):
    """The last frame in which every chunk was ready."""

    size: int
    viewport: Rect
    side: int | None
    pictures: list[tuple[Rect, Surface]]


@lru_cache(maxsize=256)
def _goal_shape(joined: int, colour: Colour) -> str:
    edge = f'stroke="{hex_colour(colour)}" stroke-width="5" stroke-opacity=".9" fill-opacity=".1"'
    inner = f'stroke="{hex_colour(colour)}" stroke-width="12" stroke-opacity=".16"'
    return layer(joined, 4, 14, hex_colour(colour), extra=edge) + layer(joined, 12, 8, "none", extra=inner)


def goal_colour(side: int | None) -> Colour:
    return GOLD if side is None else side_colour(side)


def _goal_shapes(field: Battlefield) -> dict[Square, str]:
    shapes: dict[Square, str] = {}
    for goal in field.goals:
        area = frozenset(goal.squares)
        for square in area:
            joined = neighbour_mask(lambda x, y: (x, y) in area, *square)  # noqa: B023 (called at once)
            shapes[square] = shapes.get(square, "") + _goal_shape(joined, goal_colour(goal.side))
    return shapes


def _squares_across(size: int) -> int:
    """A chunk's width in squares. Detail costs by the square, so small squares make small chunks."""
    across = max(2, _CHUNK_PIXELS // size)
    return across if size < MIN_DETAIL else min(across, _MAX_ACROSS)


def _blocks(camera: Camera, step: int, margin: int) -> list[Rect]:
    """The chunks, `step` squares wide, that lie within `margin` squares of the screen."""
    whole = Rect(0, 0, camera.width, camera.height)
    area = camera.squares_shown().inflate(2 * margin, 2 * margin).clip(whole)
    columns, rows = range(area.left // step * step, area.right, step), range(area.top // step * step, area.bottom, step)
    return [Rect(x, y, step, step).clip(whole) for y in rows for x in columns]


class GroundLayer:
    def __init__(self, field: Battlefield) -> None:
        self._tileset = tileset_of(field.theme, field.weather)
        self._masks = terrain_masks(field.terrain, self._tileset)
        self._goals = _goal_shapes(field)
        self._chunks: OrderedDict[tuple[int, int, int], _Chunk] = OrderedDict()
        self._facts: object = None
        self._revision = 0
        self._complete: _CompleteFrame | None = None
        self._dark = self._airless = np.zeros((0, 0), bool)
        self._fields: list[contours.Field] = []
        self._light: LightMap | None = None
        self.hurried = False
        """This frame has had other work to do, so nothing is painted ahead."""
        self.paintings = 0
        """How many chunks of terrain have been painted so far."""

    def __len__(self) -> int:
        return len(self._chunks)

    def restart_from(self, terrain: Terrain) -> None:
        """Takes this for the starting terrain, which decides roads, ridges and what lies under walls."""
        self._masks, self._facts = terrain_masks(terrain, self._tileset), None

    def draw(self, surface: Surface, camera: Camera, view: View, lit: Region, marks: Decals) -> None:
        lights = lights_of(view) if (unlit := dark_region(view)) else []
        lighting = unlit, view.clouds.get("darkness"), lights
        if (view.terrain, view.damage, lit, marks, lighting) != self._facts:
            self._facts = view.terrain, dict(view.damage), lit, dict(marks), lighting
            self._light = LightMap(view, lit, lights) if unlit else None
            fields = contours.fields_of(view.terrain, self._masks, self._tileset)
            self._fields = list(fields.values())
            self._revision += 1
            self._dark = np.pad(~mask_of(lit, view.terrain), 1, "edge")
            self._airless = mask_of(view.vacuum & ~view.terrain.where(_VOID), view.terrain)
        step, painted = _squares_across(camera.size), self.paintings
        shown, near = _blocks(camera, step, 0), _blocks(camera, step, step)
        late = self._late(shown, camera, view.side)
        self._draw_placeholders(surface, camera, view, late)
        pictures = [(block, self._chunk(block, camera.size, view, marks)) for block in shown if block not in late]
        surface.fblits((picture, camera.to_screen(block.topleft)) for block, picture in pictures)
        camera.sharp = not late
        if camera.sharp:
            self._complete = _CompleteFrame(camera.size, camera.viewport, view.side, pictures)
        # A quiet frame paints one chunk ahead, so that a pan does not have to paint a whole row at once.
        if painted == self.paintings and not self.hurried and (ahead := self._unpainted(near, camera.size)):
            self._chunk(ahead[0], camera.size, view, marks)
        while len(self._chunks) > len(near) + _SPARE_CHUNKS:
            self._chunks.popitem(last=False)

    def _unpainted(self, blocks: list[Rect], size: int) -> list[Rect]:
        return [block for block in blocks if (block.x, block.y, size) not in self._chunks]

    def _late(self, shown: list[Rect], camera: Camera, side: int | None) -> list[Rect]:
        """The chunks left for later frames. After a zoom, a frame paints only a few, from the middle out."""
        last = self._complete
        zoomed = last and (last.size != camera.size or not camera.sharp)
        if not (last and zoomed and (last.viewport, last.side) == (camera.viewport, side)) or camera.size < MIN_DETAIL:
            return []
        waiting = sorted(self._unpainted(shown, camera.size), key=lambda block: math.dist(block.center, camera.centre))
        return waiting[_CHUNKS_A_FRAME:]

    def _draw_placeholders(self, surface: Surface, camera: Camera, view: View, late: list[Rect]) -> None:
        """Draws placeholders for late chunks: the last complete frame, stretched, or else plain colours."""
        if not (late and self._complete):
            return
        area = late[0].unionall(late)
        plain = plain_picture(view.terrain, self._tileset).subsurface(area).copy()
        dark = self._dark[area.left + 1 : area.right + 1, area.top + 1 : area.bottom + 1]
        if self._light:
            self._light.shade_plain(plain, area)
        plain.blit(plain_fog(dark, self._tileset.fog))
        for block, picture in ((area, plain), *self._complete.pictures):
            if part := block.clip(camera.squares_shown()):
                size = picture.width // block.width
                cut = picture.subsurface([size * length for length in part.move(-block.x, -block.y)])
                stretched = pygame.transform.scale(cut, (part.width * camera.size, part.height * camera.size))
                surface.blit(stretched, camera.to_screen(part.topleft))

    def _chunk(self, block: Rect, size: int, view: View, marks: Decals) -> Surface:
        key = block.x, block.y, size
        chunk = self._chunks.setdefault(key, _Chunk())
        self._chunks.move_to_end(key)
        if chunk.revision != self._revision:
            self._refresh(chunk, block, size, view, marks)
        assert chunk.shown
        return chunk.shown

    def _refresh(self, chunk: _Chunk, block: Rect, size: int, view: View, marks: Decals) -> None:
        chunk.revision = self._revision
        around = view.terrain.rows[max(0, block.top - 1) : block.bottom + 1]
        wear = {
            square: "shattered" if lost >= view.structure_left(square) else "cracked"
            for square, lost in view.damage.items()
            if lost and block.collidepoint(square) and view.structure_left(square) > 0
        }
        airless = self._airless[block.left : block.right, block.top : block.bottom]
        tiles = [row[max(0, block.left - 1) : block.right + 1] for row in around]
        outlines = [contours.around(field, block).tobytes() for field in self._fields]
        beds = self._masks.around(block)
        bare_facts = tiles, beds, outlines, wear, airless.tobytes()
        if chunk.bare is None or bare_facts != chunk.bare_facts:
            painter = TerrainPainter(view.terrain, self._masks, self._tileset, block, size)
            if (floor_facts := ("".join(tiles).translate(_FLOOR_ONLY), beds, outlines)) != chunk.floor_facts:
                chunk.floor, chunk.floor_facts = painter.floor(), floor_facts
            chunk.bare = painter.paint(chunk.floor, wear)
            chunk.bare.fblits((sprite("terrain/vacuum", size), (x * size, y * size)) for x, y in np.argwhere(airless))
            chunk.bare_facts, chunk.shown_facts = bare_facts, None
            self.paintings += 1
        dark = self._dark[block.left : block.right + 2, block.top : block.bottom + 2]
        reach = block.inflate(MAX_DECAL_SPAN, MAX_DECAL_SPAN)
        near = [mark for square, here in marks.items() if reach.collidepoint(square) for mark in here]
        shown_facts = dark.tobytes(), near, self._light and self._light.facts(block)
        if shown_facts != chunk.shown_facts:
            chunk.shown, chunk.shown_facts = chunk.bare.copy(), shown_facts
            for mark in near:
                centre = (mark.at[0] - block.left) * size, (mark.at[1] - block.top) * size
                blit_centred(chunk.shown, sprite(mark.drawing, round(size * mark.span), (), mark.degrees, 1.3), centre)
            if self._light:
                self._light.shade(chunk.shown, block)
            draw_fog(chunk.shown, dark, size, self._tileset.fog)
            self._draw_goals(chunk.shown, block, size)

    def _draw_goals(self, picture: Surface, block: Rect, size: int) -> None:
        for (x, y), shape in self._goals.items():
            if block.collidepoint(x, y):
                picture.blit(render(shape, size), ((x - block.left) * size, (y - block.top) * size))
