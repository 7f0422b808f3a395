"""Copying and pasting entries, and selections with what stands on them."""

from typing import Any, NamedTuple

from game.content.io.names import canonical
from game.content.io.validation import KeyPath
from game.content.maps.box import Box
from game.content.schema.catalogue import Catalogue
from game.editor import shapes
from game.editor.document import MapDocument, Rows, as_square, painted, squares_in
from game.editor.entry_edits import add_weapon, append_entry, loose_document
from game.editor.forms import LISTS, MapEntry, as_list, entries, own_weapons
from game.editor.references import make_names_unique
from game.editor.shapes import Paint
from game.grid.geometry import Square, steps_apart
from game.grid.tiles import CLEAR, Tile


class Clip(NamedTuple):
    document: MapDocument
    """A small map of its own, so that it turns like any other. Its squares count from its top left corner."""
    terrain: bool
    """False for an entry alone."""

    @classmethod
    def of_terrain(cls, rows: Rows) -> "Clip":
        return cls(loose_document({}, rows), True)

    @property
    def has_place(self) -> bool:
        return self.terrain or any(squares_in(self.document.data))

    def corner(self, middle: Square) -> Square:
        """It is held by its middle."""
        return middle[0] - (len(self.document.rows[0]) - 1) // 2, middle[1] - (len(self.document.rows) - 1) // 2

    def tiles(self, middle: Square) -> Paint:
        return shapes.pasted(self.document.rows, self.corner(middle)) if self.terrain else {}


def standing_on(document: MapDocument, catalogue: Catalogue, box: Box) -> list[MapEntry]:
    """The entries whose own square is in the box or, if they have none, whose squares and areas all are."""
    extents, found = list(shapes.extents(document, catalogue)), []
    for entry in entries(document)[1:]:
        own = {path: extent for path, _, extent in extents if path[: len(entry.path)] == entry.path}
        ground = [own[at]] if (at := (*entry.path, "at")) in own else list(own.values())
        arriving = entry.form == "members" and entry.path[0] != "sides"
        inside = all(box.holds(each[:2]) and box.holds(each[2:]) for each in ground)
        if ground and inside and entry.form != "sides" and not arriving:
            found.append(entry)
    return found


def copy_selection(document: MapDocument, catalogue: Catalogue, box: Box) -> Clip:
    clip = _clip_of(document, standing_on(document, catalogue, box), shapes.copied(document.rows, box))
    return Clip(_shifted(clip, -box.left, -box.top), True)


def copy_entry(document: MapDocument, entry: MapEntry) -> Clip:
    table = document.get(entry.path)
    x, y = as_square(document.get((*entry.path, "at"))) or next((square for _, square in squares_in(table)), (0, 0))
    return Clip(_shifted(_clip_of(document, [entry], (Tile.GROUND.value,)), -x, -y), False)


def _clip_of(document: MapDocument, copied: list[MapEntry], rows: Rows) -> MapDocument:
    tables: dict[str, Any] = {}
    for entry in (each for each in copied if isinstance(document.get(each.path), dict)):
        table = document.get(entry.path)
        if entry.form == "weapons":
            tables.setdefault("weapons", {})[entry.path[1]] = table
        elif entry.form == "members":
            # Away from its squad it is a unit of the same side.
            side = int(entry.path[1]) + 1 if entry.path[0] == "sides" else document.get((*entry.path[:-3], "side"))
            tables.setdefault("units", []).append({"side": side or 1} | table)
        else:
            tables.setdefault(entry.form, []).append(table)
    carried = {canonical(str(name)) for entry in copied for name in as_list(document.get((*entry.path, "gear")))}
    for name in (name for name in own_weapons(document) if canonical(name) in carried):
        tables.setdefault("weapons", {})[name] = document.get(("weapons", name))
    return loose_document(tables, rows)


def _shifted(document: MapDocument, dx: int, dy: int) -> MapDocument:
    moved = MapDocument(document.text)
    moved.change({path: (x + dx, y + dy) for path, (x, y) in squares_in(document.data)})
    return moved


def paste(document: MapDocument, clip: Clip, middle: Square, symmetry: shapes.Symmetry = "none") -> KeyPath:
    """One edit, in which names that are taken get numbers. Gives the place of the last new entry, if any."""
    new = _shifted(clip.document, *clip.corner(middle))
    make_names_unique(new, document)
    changes: dict[KeyPath, object] = {}
    for name in own_weapons(new).keys() - own_weapons(document).keys():
        changes["weapons", name] = new.get(("weapons", name))
    for key in LISTS:
        first = len(as_list(document.get((key,))))
        changes |= {(key, index): table for index, table in enumerate(as_list(new.get((key,))), first)}
    document.change(changes, painted(document.rows, shapes.with_images(clip.tiles(middle), document.rows, symmetry)))
    return next(reversed(changes), ())


def clear_selection(document: MapDocument, catalogue: Catalogue, box: Box) -> None:
    gone = dict.fromkeys(entry.path for entry in standing_on(document, catalogue, box))
    document.change(gone, painted(document.rows, dict.fromkeys(box.squares(), Tile.GROUND.value)))


def duplicate(document: MapDocument, catalogue: Catalogue, entry: MapEntry) -> KeyPath:
    """In the same list. One that has a square of its own takes the nearest that is free. Says where it is."""
    if not isinstance(table := document.get(entry.path), dict):
        return entry.path
    if entry.form == "weapons":
        return add_weapon(document, table, catalogue)
    if entry.form != "goals" and (at := as_square(table.get("at"))):
        table = table | {"at": list(_free_square(document, catalogue, (*entry.path, "at"), at))}
    return append_entry(document, entry.path[:-1], table)


def _free_square(document: MapDocument, catalogue: Catalogue, path: KeyPath, near: Square) -> Square:
    extents = {place: box for place, _, box in shapes.extents(document, catalogue) if place[-1] == "at"}
    taken, edge = {square for box in extents.values() for square in box.squares()}, shapes.whole_map(document.rows)

    def fits(at: Square) -> bool:
        ground = extents[path].moved(at[0] - near[0], at[1] - near[1]).squares()
        return all(edge.holds((x, y)) and (x, y) not in taken and document.rows[y][x] in CLEAR for x, y in ground)

    return next(
        filter(fits, sorted(edge.squares(), key=lambda at: (steps_apart(at, near), at[1] != near[1], -at[0]))), near
    )
