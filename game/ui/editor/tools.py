"""Board tools: what a press, a drag and a release on the board do to the document."""

from collections.abc import Callable
from dataclasses import dataclass

from game.content.io.validation import KeyPath
from game.content.library import stock_catalogue
from game.content.schema.catalogue import Catalogue
from game.editor import references, shapes
from game.editor.document import MapDocument, Rows, squares_in
from game.editor.forms import MapEntry, entries
from game.editor.shapes import Box, Paint
from game.grid.geometry import Square
from game.grid.tiles import Tile

SHAPES = {"line": shapes.line, "rectangle": shapes.rectangle, "room": shapes.room}
TERRAIN_TOOLS = ("brush", *SHAPES, "fill", "select")
POINTER = "pointer"


@dataclass
class Pick:
    """A form waits for squares. `take` gets the two ends of a drag."""

    hint: str
    take: Callable[[Square, Square], object]
    repeats: bool = False
    path: KeyPath = ()


class BoardTools:
    def __init__(self, document: MapDocument, catalogue: Catalogue | None = None) -> None:
        self.document, self.catalogue = document, catalogue or stock_catalogue()
        self.tool, self.mark = "brush", Tile.WALL.value
        self.box: Box | None = None
        self.entry = entries(document)[0]
        self.pick: Pick | None = None
        self.start: Square | None = None
        self._last: Square = (0, 0)
        self._stroke = object()
        self._clipboard: Rows = ()

    def choose(self, tool: str) -> None:
        self.tool, self.box, self.pick, self.start = tool, None, None, None

    def cancel(self) -> bool:
        """False if there was nothing to cancel."""
        busy = bool(self.pick or self.box or self.start or self.tool == "paste")
        self.choose("select" if self.tool == "paste" else self.tool)
        return busy

    def press(self, square: Square) -> None:
        self.start, self._last, self._stroke = square, square, object()
        self.drag(square)

    def drag(self, square: Square) -> None:
        if self.start and self.tool == "brush" and not self.pick:
            self.document.paint(shapes.line(self._last, square, self.mark), self._stroke)
        self._last = square

    def release(self) -> None:
        start, end, self.start = self.start, self._last, None
        if start is None:
            return
        if pick := self.pick:
            self.pick = pick if pick.repeats else None
            pick.take(start, end)
        elif self.tool in SHAPES:
            self.document.paint(SHAPES[self.tool](start, end, self.mark))
        elif self.tool == "fill":
            self.document.paint(shapes.fill(self.document.rows, end, self.mark))
        elif self.tool == "paste":
            self.document.paint(shapes.pasted(self._clipboard, end))
        elif self.tool == "select":
            self._select(start, end)
        elif self.tool == POINTER:
            self._point(start, end)

    def _select(self, start: Square, end: Square) -> None:
        if not (self.box and self.box.holds(start)):
            self.box = Box.between(start, end)
            return
        dx, dy = self._offset(self.box, start, end)
        shapes.move(self.document, self.catalogue, self.box, dx, dy)
        self.box = self.box.moved(dx, dy)

    def _offset(self, box: Box, start: Square, end: Square) -> Square:
        """A selection stops at the map's edge, so that none of it is lost."""
        rows = self.document.rows
        dx = max(-box.left, min(end[0] - start[0], len(rows[0]) - 1 - box.right))
        return dx, max(-box.top, min(end[1] - start[1], len(rows) - 1 - box.bottom))

    def _point(self, start: Square, end: Square) -> None:
        """Selects the entry that names a square, and a drag moves that square."""
        listed: list[MapEntry] = [self.entry, *reversed(entries(self.document))]
        for entry in (each for each in listed if each.path):
            for path, square in squares_in(self.document.get(entry.path), entry.path):
                if square == start:
                    self.entry = entry
                    self.document.set(path, end)
                    return

    def preview(self, hovered: Square) -> Paint:
        """The squares that a release would change or pick."""
        start, end = self.start or hovered, self._last if self.start else hovered
        if self.pick:
            return shapes.rectangle(start, end, self.mark)
        if self.tool == "select" and self.box and self.start and self.box.holds(start):
            return dict.fromkeys(self.box.moved(*self._offset(self.box, start, end)).squares, self.mark)
        if self.tool == "paste":
            return shapes.pasted(self._clipboard, end)
        shape = shapes.rectangle if self.tool == "select" else SHAPES.get(self.tool)
        return shape(start, end, self.mark) if shape else {end: self.mark}

    def copy(self) -> None:
        if self.box:
            self._clipboard = shapes.copied(self.document.rows, self.box)

    def paste(self) -> None:
        if self._clipboard:
            self.choose("paste")

    def mirror(self, across: bool) -> None:
        """The selection, or else the whole map."""
        rows = self.document.rows
        shapes.mirror(self.document, self.catalogue, self.box or Box(0, 0, len(rows[0]) - 1, len(rows) - 1), across)

    def delete(self) -> None:
        if self.box:
            self.document.paint(dict.fromkeys(self.box.squares, Tile.GROUND.value))
        elif self.tool == POINTER and self.entry.path:
            if self.entry.form == "sides":
                references.delete_side(self.document, int(self.entry.path[1]))
            else:
                self.document.set(self.entry.path, None)
            self.entry, self.pick = entries(self.document)[0], None
