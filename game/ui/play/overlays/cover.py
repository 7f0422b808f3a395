"""Draws the cover on the squares that a unit can reach: a shield on each side that shelters it."""

from itertools import groupby
from typing import NamedTuple

from game.grid.geometry import DIRECTIONS
from game.grid.tiles import HARD_COVER, OPAQUE, SOFT_COVER, STANDABLE
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.movement.walking import gait_metres, movement_range
from game.ui.board.art import sprite
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.theme import Point

_TO_THE_SIDE = 0.3


class CoverMark(NamedTuple):
    at: Point
    hard: bool
    walk: bool
    """It is within a walk, and not only a run."""


def cover_marks(view: View, unit: Unit) -> list[CoverMark]:
    if not unit.on_foot:
        return []
    terrain, walk, run = view.terrain, gait_metres(view, unit, "walk"), gait_metres(view, unit, "run")
    reach, marks = movement_range(view, unit, max(walk, run)), []
    wrecks = terrain.region(square for each in view.vehicles.values() if each.wrecked for square in each.squares)
    low, near = terrain.where(HARD_COVER) | wrecks, reach.within(walk)
    for square in terrain.squares(reach.within(max(walk, run)) & terrain.where(STANDABLE)):
        (x, y), walkable, sheltered = middle(square), terrain.has(near, square), False
        for dx, dy in (way.step for way in DIRECTIONS[::2]):
            beside = square[0] + dx, square[1] + dy
            if terrain.has(low, beside) or (terrain[beside] in OPAQUE and terrain.leans(square)):
                marks.append(CoverMark((x + dx * _TO_THE_SIDE, y + dy * _TO_THE_SIDE), True, walkable))
                sheltered = True
        if terrain[square] in SOFT_COVER and not sheltered:
            marks.append(CoverMark((x, y), False, walkable))
    return sorted(marks, key=lambda mark: (mark.hard, mark.walk))


def draw_cover(pen: Pen, marks: list[CoverMark]) -> None:
    """Those beyond a walk are small and faint."""
    for (hard, walk), alike in groupby(marks, lambda mark: (mark.hard, mark.walk)):
        picture = sprite(f"icons/{'hard' if hard else 'soft'}-cover", round(pen.size * (0.34 if walk else 0.26)))
        pen.stamp_all(picture, (mark.at for mark in alike), 0.9 if walk else 0.36)
