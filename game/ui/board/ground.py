"""The ground as a view knows it, kept in chunks that are painted again only when they change."""

from collections import OrderedDict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from game.content.scenario import Battlefield
from game.grid.geometry import Region, Square
from game.grid.tiles import Tile
from game.model.view import View
from game.ui.board.art import code, render, sprite, stamp
from game.ui.board.camera import Camera
from game.ui.board.fog import draw_fog
from game.ui.board.joins import joins, layer
from game.ui.board.painter import Painter
from game.ui.board.scenery import scenery_of
from game.ui.board.stage import WIDEST_MARK, Marks
from game.ui.board.survey import mask_of, survey_of
from game.ui.theme import GOLD, Colour, side_colour

_VOID = frozenset({Tile.VOID})
_CHUNK_PIXELS = 256
_SPARE_CHUNKS = 24
"""Kept beyond those on screen and next to it."""


@dataclass
class _Chunk:
    bare: Surface | None = None
    bare_facts: object = None
    shown: Surface | None = None
    """With marks, fog and goal areas."""
    shown_facts: object = None
    revision: int = -1


@lru_cache(maxsize=256)
def _goal_shape(joined: int, colour: Colour) -> str:
    edge = f'stroke="{code(colour)}" stroke-width="5" stroke-opacity=".9" fill-opacity=".1"'
    inner = f'stroke="{code(colour)}" stroke-width="12" stroke-opacity=".16"'
    return layer(joined, 4, 14, code(colour), extra=edge) + layer(joined, 12, 8, "none", extra=inner)


def goal_colour(side: int | None) -> Colour:
    return GOLD if side is None else side_colour(side)


def _goal_shapes(field: Battlefield) -> dict[Square, str]:
    shapes: dict[Square, str] = {}
    for goal in field.goals:
        area = frozenset(goal.squares)
        for square in area:
            joined = joins(lambda x, y: (x, y) in area, *square)  # noqa: B023 (called at once)
            shapes[square] = shapes.get(square, "") + _goal_shape(joined, goal_colour(goal.side))
    return shapes


def _blocks(camera: Camera, step: int, margin: int) -> list[Rect]:
    """The chunks, `step` squares wide, that lie within `margin` squares of the screen."""
    whole = Rect(0, 0, camera.width, camera.height)
    area = camera.squares_shown().inflate(2 * margin, 2 * margin).clip(whole)
    columns, rows = range(area.left // step * step, area.right, step), range(area.top // step * step, area.bottom, step)
    return [Rect(x, y, step, step).clip(whole) for y in rows for x in columns]


class Ground:
    def __init__(self, field: Battlefield) -> None:
        self._scenery = scenery_of(field.theme, field.weather)
        self._survey = survey_of(field.terrain, self._scenery)
        self._goals = _goal_shapes(field)
        self._chunks: OrderedDict[tuple[int, int, int], _Chunk] = OrderedDict()
        self._facts: object = None
        self._revision = 0
        self._dark = self._airless = np.zeros((0, 0), bool)
        self.paintings = 0
        """How many chunks of terrain have been painted so far."""

    def __len__(self) -> int:
        return len(self._chunks)

    def draw(self, surface: Surface, camera: Camera, view: View, lit: Region, marks: Marks) -> None:
        if (view.terrain, view.damage, lit, marks) != self._facts:
            self._facts = view.terrain, dict(view.damage), lit, dict(marks)
            self._revision += 1
            self._dark = np.pad(~mask_of(lit, view.terrain), 1, "edge")
            self._airless = mask_of(view.vacuum & ~view.terrain.where(_VOID), view.terrain)
        step, painted = max(2, _CHUNK_PIXELS // camera.size), self.paintings
        shown = _blocks(camera, step, 0)
        for block in shown:
            surface.blit(self._chunk(block, camera.size, view, marks), camera.to_screen(block.topleft))
        # A quiet frame paints one chunk ahead, so that a pan does not have to paint a whole row at once.
        near = _blocks(camera, step, step)
        missing = (block for block in near if (block.x, block.y, camera.size) not in self._chunks)
        if painted == self.paintings and (ahead := next(missing, None)):
            self._chunk(ahead, camera.size, view, marks)
        while len(self._chunks) > len(near) + _SPARE_CHUNKS:
            self._chunks.popitem(last=False)

    def _chunk(self, block: Rect, size: int, view: View, marks: Marks) -> Surface:
        key = block.x, block.y, size
        chunk = self._chunks.setdefault(key, _Chunk())
        self._chunks.move_to_end(key)
        if chunk.revision != self._revision:
            self._refresh(chunk, block, size, view, marks)
        assert chunk.shown
        return chunk.shown

    def _refresh(self, chunk: _Chunk, block: Rect, size: int, view: View, marks: Marks) -> None:
        chunk.revision = self._revision
        around = view.terrain.rows[max(0, block.top - 1) : block.bottom + 1]
        wear = {
            square: "shattered" if lost >= view.structure_left(square) else "cracked"
            for square, lost in view.damage.items()
            if lost and block.collidepoint(square) and view.structure_left(square) > 0
        }
        airless = self._airless[block.left : block.right, block.top : block.bottom]
        bare_facts = [row[max(0, block.left - 1) : block.right + 1] for row in around], wear, airless.tobytes()
        if chunk.bare is None or bare_facts != chunk.bare_facts:
            chunk.bare = Painter(view.terrain, self._survey, self._scenery, block, size).paint(wear)
            chunk.bare.fblits((sprite("terrain/vacuum", size), (x * size, y * size)) for x, y in np.argwhere(airless))
            chunk.bare_facts, chunk.shown_facts = bare_facts, None
            self.paintings += 1
        dark = self._dark[block.left : block.right + 2, block.top : block.bottom + 2]
        reach = block.inflate(WIDEST_MARK, WIDEST_MARK)
        near = [mark for square, here in marks.items() if reach.collidepoint(square) for mark in here]
        if (dark.tobytes(), near) != chunk.shown_facts:
            chunk.shown, chunk.shown_facts = chunk.bare.copy(), (dark.tobytes(), near)
            for mark in near:
                centre = (mark.at[0] - block.left) * size, (mark.at[1] - block.top) * size
                stamp(chunk.shown, sprite(mark.drawing, round(size * mark.span), (), mark.degrees, 1.3), centre)
            draw_fog(chunk.shown, dark, size, self._scenery.fog)
            self._draw_goals(chunk.shown, block, size)

    def _draw_goals(self, picture: Surface, block: Rect, size: int) -> None:
        for (x, y), shape in self._goals.items():
            if block.collidepoint(x, y):
                picture.blit(render(shape, size), ((x - block.left) * size, (y - block.top) * size))
