"""Editor overlays: starts, entries, faults, and the views of sight, cover, movement and falls."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from game.bots.utility.analysis.maps.cover import TERRAIN_ONLY, exposed_to
from game.content.maps.box import Box
from game.content.maps.grid import START_DIGITS
from game.editor.checking import PlacedFault
from game.editor.clipboard import Clip
from game.editor.document import MapDocument, Rows, as_square, squares_in
from game.editor.forms import MapEntry, entries
from game.editor.shapes import Paint, Symmetry, whole_map
from game.grid.geometry import Region, Square
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE, Tile
from game.language import mark
from game.model.view import View
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.terrain.tileset import Tileset
from game.ui.theme import Colour

OVERLAYS = {
    "none": mark("No overlay"),
    "sight": mark("Sight"),
    "cover": mark("Cover"),
    "movement": mark("Movement"),
    "falls": mark("Falls"),
}
LEGENDS = {
    "sight": mark("Tinted: in sight of the square pointed at"),
    "cover": mark("Against the square pointed at. Whole tint: no cover. Small tile: soft. Outlined: hard"),
    "movement": mark("Each line is one more turn of running from a side's starts"),
    "falls": mark("Units that fell on each square"),
}
_MOST_TURNS = 6


@lru_cache(maxsize=1)
def _starts(rows: Rows) -> list[tuple[Square, str]]:
    marked = ((y, row) for y, row in enumerate(rows) if any(digit in row for digit in START_DIGITS))
    return [((x, y), each) for y, row in marked for x, each in enumerate(row) if each in START_DIGITS]


def draw_starts(pen: Pen, rows: Rows) -> None:
    for square, digit in _starts(rows):
        if pen.shows(middle(square)):
            pen.fill([square], theme.side_colour(int(digit) - 1), 0.35, 0.06)
            pen.outlined_text(digit, (square[0] + 0.8, square[1] + 0.78), theme.TEXT, 11)


def _boxes(value: object) -> Iterator[Box]:
    """Each area of some tables, and each other square as a box of one."""
    found = dict(squares_in(value))
    for path, square in found.items():
        if path[-1] != "to":
            yield Box.between(square, found.get((*path[:-1], "to"), square) if path[-1] == "from" else square)


def _outline(pen: Pen, box: Box, colour: Colour, width: float) -> None:
    left, top, right, bottom = box.left, box.top, box.right + 1, box.bottom + 1
    pen.line([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], colour, width)


class EntryMarks:
    """Outlines of what each entry names. They are worked out once for each revision."""

    def __init__(self) -> None:
        self._revision: object = None
        self._marks: list[tuple[MapEntry, list[Box]]] = []

    def draw(self, pen: Pen, document: MapDocument, selected: MapEntry | None) -> None:
        if self._revision is not document.data:
            self._revision, self._marks = document.data, []
            for entry in entries(document)[1:]:
                table = document.get(entry.path)
                own = {key: item for key, item in table.items() if key != "squad"} if isinstance(table, dict) else {}
                self._marks.append((entry, list(_boxes(own))))
        path = selected and selected.path
        for entry, boxes in sorted(self._marks, key=lambda marked: marked[0].path == path):
            chosen = entry.path == path
            for box in boxes:
                if chosen or box.left != box.right or box.top != box.bottom or pen.shows((box.left, box.top)):
                    _outline(pen, box, theme.GOLD if chosen else theme.TEXT, 2.5 if chosen else 1)
            if chosen and boxes:
                pen.label(entry.title.strip(), (boxes[0].left + 0.5, boxes[0].top - 0.4), theme.GOLD)
                patrol = document.get((*entry.path, "patrol"))
                stops = [square for each in patrol if (square := as_square(each))] if isinstance(patrol, list) else []
                pen.line(map(middle, stops), theme.GOLD, 1.5, dashed=True)


def draw_selection(pen: Pen, box: Box) -> None:
    _outline(pen, box, theme.ACCENT, 2.5)


def draw_clip(pen: Pen, clip: Clip, at: Square, tiles: Paint, scenery: Tileset) -> None:
    """What a click would paste."""
    for paint in set(tiles.values()):
        colour = theme.side_colour(int(paint) - 1) if paint in START_DIGITS else scenery.plain(Tile(paint))
        pen.fill([square for square in tiles if tiles[square] == paint], colour, 0.9)
    if clip.terrain:
        draw_selection(pen, whole_map(clip.document.rows).moved(*clip.corner(at)))
    for box in _boxes(clip.document.data):
        _outline(pen, box.moved(*clip.corner(at)), theme.GOLD, 2)


def draw_axes(pen: Pen, rows: Rows, symmetry: Symmetry) -> None:
    width, height = len(rows[0]), len(rows)
    if symmetry == "point":
        x, y = width / 2, height / 2
        pen.line([(x - 1, y), (x + 1, y)], theme.ACCENT, 2)
        pen.line([(x, y - 1), (x, y + 1)], theme.ACCENT, 2)
    if symmetry in ("across", "both"):
        pen.line([(width / 2, 0), (width / 2, height)], theme.ACCENT, 2, dashed=True)
    if symmetry in ("down", "both"):
        pen.line([(0, height / 2), (width, height / 2)], theme.ACCENT, 2, dashed=True)


def draw_faults(pen: Pen, faults: Sequence[PlacedFault]) -> None:
    for number, placed in enumerate(faults, 1):
        if not placed.warning and placed.squares:
            pen.fill(placed.squares, theme.BAD, 0.45)
            pen.label(f"! {number}", (placed.squares[0][0] + 0.5, placed.squares[0][1] + 1.3), theme.BAD)


@lru_cache(maxsize=4)
def _turns_of_running(terrain: Terrain, costs: StepCosts, starts: tuple[Square, ...], metres: int) -> list[Region]:
    reach = DijkstraMap(terrain, costs, terrain.region(starts), metres * _MOST_TURNS)
    return [reach.within(metres * turns) for turns in range(1, _MOST_TURNS + 1)]


def draw_overlay(pen: Pen, name: str, view: View, hovered: Square | None, falls: Mapping[Square, int]) -> None:
    terrain = view.terrain
    if name == "sight" and hovered:
        pen.fill(terrain.view(hovered), theme.GOLD, 0.3)
    elif name == "cover" and hovered:
        lines, soft, bare = (part & terrain.where(STANDABLE) for part in exposed_to(terrain, [hovered], TERRAIN_ONLY))
        pen.fill(bare, theme.BAD, 0.3)
        pen.fill(soft & ~bare, theme.GOLD, 0.5, 0.25)
        pen.outline(lines & ~soft & ~bare, theme.GOOD)
    elif name == "movement":
        metres = view.catalogue.species["human"].run
        for side, each in enumerate(view.map.sides):
            for region in _turns_of_running(terrain, view.numbers.movement.costs, each.starts, metres):
                pen.outline(region, theme.side_colour(side), 1.5)
    elif name == "falls":
        for square, count in falls.items():
            pen.fill([square], theme.BAD, 0.25 + 0.6 * count / max(falls.values()), 0.06)
            pen.outlined_text(str(count), middle(square), theme.TEXT, 11)
