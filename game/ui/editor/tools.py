"""Board tools: what a press, a drag and a release on the board do to the document."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from game.content.io.validation import KeyPath
from game.content.library import stock_catalogue
from game.content.maps.box import Box
from game.content.schema.catalogue import Catalogue
from game.editor import clipboard, entry_edits, shapes
from game.editor.clipboard import Clip
from game.editor.document import MapDocument, squares_in
from game.editor.forms import MapEntry, entries
from game.editor.shapes import Paint, Symmetry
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
    copied: ClassVar[Clip | None] = None
    """One for the window, so that it can be pasted into another map."""

    def __init__(self, document: MapDocument, catalogue: Catalogue | None = None) -> None:
        self.document, self.catalogue = document, catalogue or stock_catalogue()
        self.tool, self.mark = "brush", Tile.WALL.value
        self.box: Box | None = None
        self.entry = entries(document)[0]
        self.pick: Pick | None = None
        self.start: Square | None = None
        self._last: Square = (0, 0)
        self._stroke = object()
        self.symmetry: Symmetry = "none"
        self.held: Clip | None = None
        """What each click pastes."""

    def choose(self, tool: str) -> None:
        self.tool, self.box, self.pick, self.start, self.held = tool, None, None, None, None

    def select(self, path: KeyPath) -> None:
        self.entry, self.pick = (
            next((entry for entry in entries(self.document) if entry.path == path), self.entry),
            None,
        )

    def cancel(self) -> bool:
        """False if there was nothing to cancel."""
        busy = bool(self.pick or self.box or self.start or self.held)
        self.choose(self.tool)
        return busy

    def press(self, square: Square) -> None:
        self.start, self._last, self._stroke = square, square, object()
        self.drag(square)

    def drag(self, square: Square) -> None:
        if self.start and self.tool == "brush" and not self.pick:
            self.document.paint(self._symmetric(shapes.line(self._last, square, self.mark)), self._stroke)
        self._last = square

    def release(self) -> None:
        start, end, self.start = self.start, self._last, None
        if start is None:
            return
        if pick := self.pick:
            self.pick = pick if pick.repeats else None
            pick.take(start, end)
        elif self.held:
            self.select(clipboard.paste(self.document, self.held, end, self.symmetry) or self.entry.path)
        elif self.tool in SHAPES:
            self.document.paint(self._symmetric(SHAPES[self.tool](start, end, self.mark)))
        elif self.tool == "fill":
            self.document.paint(self._symmetric(shapes.fill(self.document.rows, end, self.mark)))
        elif self.tool == "select":
            self._select_area(start, end)
        elif self.tool == POINTER:
            self._point(start, end)

    def _symmetric(self, tiles: Paint) -> Paint:
        return shapes.with_images(tiles, self.document.rows, self.symmetry)

    def _select_area(self, start: Square, end: Square) -> None:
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
            return dict.fromkeys(self.box.moved(*self._offset(self.box, start, end)).squares(), self.mark)
        if self.held:
            return self._symmetric(self.held.tiles(end))
        if self.tool in ("select", POINTER):
            return shapes.rectangle(start if self.tool == "select" else end, end, self.mark)
        return self._symmetric(SHAPES[self.tool](start, end, self.mark) if self.tool in SHAPES else {end: self.mark})

    @property
    def can_copy(self) -> bool:
        return bool(self.box or (self.tool == POINTER and self.entry.path))

    def copy(self) -> None:
        """The selection, or the chosen entry."""
        if self.box:
            BoardTools.copied = clipboard.copy_selection(self.document, self.catalogue, self.box)
        elif self.can_copy:
            BoardTools.copied = clipboard.copy_entry(self.document, self.entry)

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        if self.copied:
            self.hold(self.copied)

    def hold(self, clip: Clip) -> None:
        """Each click will paste it. One with no square is pasted at once."""
        self.choose("select" if clip.terrain else POINTER)
        if clip.has_place:
            self.held = clip._replace(document=MapDocument(clip.document.text))
        else:
            self.select(clipboard.paste(self.document, clip, (0, 0)))

    def duplicate(self) -> None:
        if self.box:
            self.hold(clipboard.copy_selection(self.document, self.catalogue, self.box))
        elif self.can_copy:
            self.select(clipboard.duplicate(self.document, self.catalogue, self.entry))

    def _turned(self) -> tuple[MapDocument, Catalogue, Box]:
        """What is about to be pasted, or the selection, or else the whole map."""
        document = self.held.document if self.held else self.document
        return document, self.catalogue, self.box or shapes.whole_map(document.rows)

    def mirror(self, across: bool) -> None:
        shapes.mirror(*self._turned(), across)

    def rotate(self) -> bool:
        """False if the selection would not fit on the map."""
        box = shapes.rotate(*self._turned())
        self.box, self.start = self.box and (box or self.box), None
        return box is not None

    def move_entry(self, way: int) -> None:
        self.select(entry_edits.move_item(self.document, self.entry.path, way))

    def delete(self) -> None:
        if self.box:
            clipboard.clear_selection(self.document, self.catalogue, self.box)
        elif self.can_copy:
            entry_edits.delete_entry(self.document, self.entry)
            self.select(())
