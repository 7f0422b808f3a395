"""Draws where enemies with no known order could get to, and from where they could fire on the selected unit."""

import math
from functools import lru_cache
from heapq import nsmallest

from pygame import Rect

from game.grid.geometry import Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.language import proper, tr
from game.model.snapshots import Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.line_of_sight import occupied_squares
from game.ui import theme
from game.ui.board.art import sprite
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.board.renderer import Overlay
from game.ui.board.sprites.beams import ATTACK, Beam, draw_jab
from game.ui.play.overlays.outlook import Outlook
from game.ui.play.preview.position import border_overlay
from game.ui.play.tools.base import figure_centre
from game.words.threats import exposure_text

_MOST_LINES = 4
_LABEL_ROOM = 3
"""Squares."""
_BADGE, _BADGE_OFFSET = 0.34, 0.44


@lru_cache(maxsize=8)
def _border(terrain: Terrain, region: Region, ground: Region, colour: theme.Colour) -> Overlay:
    return border_overlay(terrain, region, ground, colour)


def draw_reach(pen: Pen, view: View, outlook: Outlook, selected: int, pointed: set[int]) -> None:
    """That of the enemies pointed at. With none, that of them all, where they are yet to be given orders.

    Together they could fire from nearly anywhere, so then only the rim of the firing ground within a walk is marked.
    """
    chosen = [reach for reach in outlook.reaches if reach.enemy.id in pointed]
    reaches = chosen or (outlook.reaches if rulebook_of(view).declares_orders else [])
    for beam in _possible_attacks(outlook, selected, pointed):
        if not beam.point_blank:
            pen.line([beam.start, beam.end], theme.INK, 1)
            pen.arrow([beam.start, beam.end], ATTACK, beam.width, dashed=True, short=0.65)
    if not reaches:
        return
    firing = outlook.firing_squares(outlook.field.units[selected])
    walk = run = fire = 0
    for reach in reaches:
        walk, run, fire = walk | reach.walk, run | reach.run, fire | firing.get(reach.enemy.id, 0)
    colour, terrain = theme.side_colour(reaches[0].enemy.side), view.terrain
    taken = [
        *(unit.square for unit in view.units.values() if unit.up),
        *(square for each in view.vehicles.values() for square in each.squares),
    ]
    ground = terrain.where(STANDABLE) & ~terrain.region(taken)
    pen.fill(run if chosen else fire & walk, colour, 0.22 if chosen else 0.1)
    marked = fire if chosen else _rim(terrain, fire & walk, ground)
    pixels = round(pen.size * (0.24 if chosen else 0.2))
    pen.mark(marked & walk, sprite("icons/firing-square", pixels))
    pen.mark(marked & ~walk, sprite("icons/far-firing-square", pixels))
    _explain_marks(pen, outlook.field, outlook.field.units[selected], marked)
    _border(terrain, run, ground, colour)(pen)


def _rim(terrain: Terrain, region: Region, ground: Region) -> Region:
    """Its squares beside other `ground`. Walls and figures are edge enough."""
    return region & terrain.orthogonal_neighbours(ground & ~region)


def _explain_marks(pen: Pen, field: View, unit: Unit, fire: Region) -> None:
    """Words on one marked square, away from the figures."""
    if square := _loneliest(
        field.terrain,
        fire,
        field.terrain.region(each.square for each in field.units.values()),
        tuple(pen.camera.squares_shown().inflate(-4, -4)),
    ):
        words = tr("could attack {name} from here", name=proper(unit.sheet.name))
        pen.label(words, middle(square), theme.BAD, 11, rank=Rank.INTENT, icon="icons/firing-square")


@lru_cache(maxsize=8)
def _loneliest(terrain: Terrain, region: Region, crowd: Region, shown: tuple[int, ...]) -> Square | None:
    room = Rect(shown)
    left = terrain.region(square for square in terrain.squares(region) if room.collidepoint(square))
    for _ in range(_LABEL_ROOM):
        crowd = terrain.grow(crowd)
        left = left & ~crowd or left
    return min(terrain.squares(left), key=lambda square: math.dist(square, room.center), default=None)


def draw_possible_jabs(pen: Pen, outlook: Outlook, selected: int, pointed: set[int]) -> None:
    """Hollow, and above the figures, since a line between neighbours would lie under them."""
    for beam in _possible_attacks(outlook, selected, pointed):
        if beam.point_blank:
            draw_jab(pen, beam.start, beam.end, theme.INK, ATTACK)


def _possible_attacks(outlook: Outlook, selected: int, pointed: set[int]) -> list[Beam]:
    """From the enemies pointed at to all that they could attack. With none, from the nearest to the selected unit."""
    field, unit = outlook.field, outlook.field.units[selected]
    chosen = [reach for reach in outlook.reaches if reach.enemy.id in pointed]
    pairs = [
        (reach.enemy, own) for reach in chosen for own in field.friends if reach.enemy.id in outlook.firing_squares(own)
    ]
    if not chosen and outlook.reaches:
        enemies = (field.units[id] for id in outlook.firing_squares(unit))
        pairs = [
            (enemy, unit)
            for enemy in nsmallest(_MOST_LINES, enemies, lambda enemy: math.dist(enemy.square, unit.square))
        ]
    return [Beam(2, False, figure_centre(field, enemy), figure_centre(field, own)) for enemy, own in pairs]


def draw_exposure(pen: Pen, view: View, outlook: Outlook, selected: int, pointed: Square | None) -> None:
    """A crosshair on each unit that those enemies could attack, and their number where the player points.

    Where units take turns, only the one whose go it is has either.
    """
    field, everyone = outlook.field, rulebook_of(view).declares_orders
    moving = outlook.wished.unit if outlook.wished and outlook.wished.move else None
    for unit in field.friends if outlook.reaches else ():
        x, y = at = figure_centre(field, unit)
        if not ((everyone or unit.id == selected) and pen.shows(at) and (count := len(outlook.firing_squares(unit)))):
            continue
        squares = (*occupied_squares(field, field.vehicle_of(unit) or unit), view.units[unit.id].square)
        if unit.id == moving or pointed in squares:
            pen.label(exposure_text(count), at, theme.BAD, 11, rank=Rank.ODDS, style="hollow", icon="icons/exposed")
        else:
            corner = x - _BADGE_OFFSET, y + _BADGE_OFFSET / 2
            pen.dot(corner, _BADGE / 2 + 0.02, theme.INK)
            pen.stamp(sprite("icons/exposed", round(pen.size * _BADGE)), corner)
