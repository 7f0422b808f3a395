"""Terrain tools: the squares that each shape paints, and moving, copying, mirroring, rotating and resizing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from sys import maxsize
from typing import Literal

from game.content.io.names import canonical
from game.content.io.validation import KeyPath
from game.content.maps.box import Box
from game.content.maps.grid import START_DIGITS, read_grid
from game.content.maps.schema import VehicleEntry, parse_direction
from game.content.schema.catalogue import Catalogue
from game.editor.document import MapDocument, Rows, painted, squares_in
from game.editor.forms import action_paths, entries
from game.grid.bit_grid import BitGrid
from game.grid.geometry import DIRECTION_OF_STEP, Square
from game.grid.lines import squares_crossed
from game.grid.tiles import Tile

Paint = dict[Square, str]
Symmetry = Literal["none", "across", "down", "both", "point"]
_IMAGES: dict[Symmetry, tuple[tuple[bool, bool, str], ...]] = {
    "none": (),
    "across": ((True, False, "2143"),),
    "down": ((False, True, "2143"),),
    "both": ((True, False, "2143"), (False, True, "3412"), (True, True, "4321")),
    "point": ((True, True, "2143"),),
}
"""Whether each image is mirrored across, and down; and whose starts those of sides 1 to 4 become in it."""


_EVERYWHERE = Box(-maxsize, -maxsize, maxsize, maxsize)


def line(start: Square, end: Square, mark: str) -> Paint:
    return dict.fromkeys((start, *squares_crossed(start, end), end), mark)


def rectangle(start: Square, end: Square, mark: str) -> Paint:
    return dict.fromkeys(Box.between(start, end).squares(), mark)


def room(start: Square, end: Square, mark: str) -> Paint:
    """Walls round a floor; of hull, if that is the chosen terrain."""
    box, wall = Box.between(start, end), Tile.HULL if mark == Tile.HULL else Tile.WALL
    inside = Box(box.left + 1, box.top + 1, box.right - 1, box.bottom - 1)
    return {square: (Tile.FLOOR if inside.holds(square) else wall).value for square in box.squares()}


def fill(rows: Rows, start: Square, mark: str) -> Paint:
    grid, old = BitGrid(len(rows[0]), len(rows)), rows[start[1]][start[0]]
    alike = int("".join("1" if each == old else "0" for each in "".join(rows))[::-1], 2)
    return dict.fromkeys(grid.squares(grid.flood(grid.bit(start), alike)), mark)


def with_images(tiles: Paint, rows: Rows, symmetry: Symmetry) -> Paint:
    """The same paint on the other halves of the map too. A start there is the opposite side's."""
    edge, images = whole_map(rows), Paint()
    for across, down, sides in _IMAGES[symmetry]:
        opposite = dict(zip(START_DIGITS, sides, strict=True))
        for (x, y), mark in tiles.items():
            images[edge.right - x if across else x, edge.bottom - y if down else y] = opposite.get(mark, mark)
    return images | tiles


def copied(rows: Rows, box: Box) -> Rows:
    return tuple(row[max(box.left, 0) : box.right + 1] for row in rows[max(box.top, 0) : box.bottom + 1])


def pasted(patch: Rows, corner: Square) -> Paint:
    return {(corner[0] + x, corner[1] + y): mark for y, row in enumerate(patch) for x, mark in enumerate(row)}


def extents(document: MapDocument, catalogue: Catalogue) -> Iterator[tuple[KeyPath, Square, Box]]:
    """Each square that the tables name, with the ground of the thing that it places: an area, a vehicle or itself."""
    squares = {
        tuple(canonical(step) if isinstance(step, str) else step for step in path): square
        for path, square in squares_in(document.data)
    }
    for path, (x, y) in squares.items():
        table, far = path[:-1], (x, y)
        kind = document.get((*table, "type" if path[0] == "vehicles" else "vehicle"))
        if path[-1] in ("from", "to"):
            far = squares.get((*table, "to" if path[-1] == "from" else "from"), far)
        elif path[0] != "goals" and isinstance(kind, str) and (chassis := catalogue.vehicles.get(canonical(kind))):
            far = x + chassis.size - 1, y + chassis.size - 1
        yield path, (x, y), Box.between((x, y), far)


def _carried(
    document: MapDocument, catalogue: Catalogue, box: Box, image: Callable[[Square], Square]
) -> dict[KeyPath, object]:
    """The new squares of all that lies wholly in the box."""
    moves: dict[KeyPath, object] = {}
    for path, square, extent in extents(document, catalogue):
        first, last = (extent.left, extent.top), (extent.right, extent.bottom)
        if box.holds(first) and box.holds(last):
            # A vehicle is placed by its top left square, whichever way it is turned.
            new = image(square) if path[-1] in ("from", "to") else Box.between(image(first), image(last))[:2]
            moves |= {path: new} if new != square else {}
    return moves


def move(document: MapDocument, catalogue: Catalogue, box: Box, dx: int, dy: int) -> None:
    """The terrain and all that stands on it. Ground is left behind."""
    tiles = dict.fromkeys(box.squares(), Tile.GROUND.value)
    tiles |= pasted(copied(document.rows, box), (box.left + dx, box.top + dy))
    moves = _carried(document, catalogue, box, lambda at: (at[0] + dx, at[1] + dy))
    document.change(moves, painted(document.rows, tiles))


def whole_map(rows: Rows) -> Box:
    return Box(0, 0, len(rows[0]) - 1, len(rows) - 1)


def mirror(document: MapDocument, catalogue: Catalogue, box: Box, across: bool) -> None:
    """Left for right, or else top for bottom."""

    def image(at: Square) -> Square:
        return (box.left + box.right - at[0], at[1]) if across else (at[0], box.top + box.bottom - at[1])

    _transform(document, catalogue, box, image, document.rows)


def rotate(document: MapDocument, catalogue: Catalogue, box: Box) -> Box | None:
    """A quarter turn clockwise, about its middle. Gives the ground that it then covers; None if it would not fit."""
    across, down = box.bottom - box.top, box.right - box.left
    if box == (edge := whole_map(document.rows)):
        new, under = Box(0, 0, across, down), (Tile.GROUND * (across + 1),) * (down + 1)
    elif across > edge.right or down > edge.bottom:
        return None
    else:
        # Rounded towards 0, so that four turns end where they began.
        shift = int((down - across) / 2)
        left = max(0, min(box.left + shift, edge.right - across))
        top = max(0, min(box.top - shift, edge.bottom - down))
        new = Box(left, top, left + across, top + down)
        under = painted(document.rows, dict.fromkeys(box.squares(), Tile.GROUND.value))
    _transform(document, catalogue, box, lambda at: (new.right - at[1] + box.top, new.top + at[0] - box.left), under)
    return new


def _transform(
    document: MapDocument, catalogue: Catalogue, box: Box, image: Callable[[Square], Square], under: Rows
) -> None:
    """Paints the image of the box on `under`, and takes along what stands in it and the way that it faces."""
    # What lies off the map goes with the whole, as a patrol does that leaves a copied selection.
    reach = _EVERYWHERE if box == whole_map(document.rows) else box
    changes, (x, y) = _carried(document, catalogue, reach, image), image((0, 0))
    for path, written in _facings(document, catalogue, reach):
        with suppress(ValueError):
            ahead = image((way := parse_direction(written)).step)
            turned = DIRECTION_OF_STEP[ahead[0] - x, ahead[1] - y]
            changes |= {path: turned.label} if turned != way else {}
    tiles = pasted(copied(document.rows, box), (box.left, box.top))
    document.change(changes, painted(under, {image(at): mark for at, mark in tiles.items()}))


def _facings(document: MapDocument, catalogue: Catalogue, box: Box) -> Iterator[tuple[KeyPath, object]]:
    """The place and the value of each facing and heading of what begins in the box."""
    ground: dict[KeyPath, list[Square]] = {}
    for path, _, extent in extents(document, catalogue):
        for depth in (depth for depth, key in enumerate(path) if key in ("at", "area", "starts", "deploy")):
            ground.setdefault(path[:depth], []).extend([(extent.left, extent.top), (extent.right, extent.bottom)])
    for side, squares in read_grid("\n".join(document.rows)).starts.items():
        ground.setdefault(("sides", side), []).extend(squares)
    corners = [(0, 0), (len(document.rows[0]) - 1, len(document.rows) - 1)]
    for entry in entries(document)[1:]:
        for table in action_paths(document, entry.path) if entry.form == "triggers" else [entry.path]:
            side = document.get((*table, "side"))
            # A unit with no square of its own begins where its squad or its side does.
            squad = table[:-3] if entry.form == "members" else ("sides", side - 1) if type(side) is int else ()
            if all(map(box.holds, ground.get(table) or ground.get(squad) or corners)):
                if entry.form == "vehicles":
                    usual = VehicleEntry.model_fields["heading"].default.label
                    yield (*table, "heading"), document.get((*table, "heading")) or usual
                else:
                    yield (*table, "facing"), document.get((*table, "facing"))


def resize(document: MapDocument, width: int, height: int) -> None:
    """At the right and bottom edges."""
    rows = (*document.rows, *[""] * height)[:height]
    document.change({}, tuple(row[:width].ljust(width, Tile.GROUND.value) for row in rows))
