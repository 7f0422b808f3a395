"""Adding entries, changing their kinds and reordering them."""

from itertools import count
from typing import Any

from game.content.io.names import canonical
from game.content.io.validation import KeyPath
from game.content.schema.catalogue import Catalogue
from game.content.schema.goal_forms import GOAL_FORMS, KIND_KEYS
from game.editor import references
from game.editor.document import MapDocument, squares_in
from game.editor.forms import CONFIG, LISTS, MapEntry, as_list, own_weapons, variant_of
from game.editor.toml_edit import edited
from game.grid.geometry import Square
from game.language import tr

Place = tuple[Square, Square]
"""Two corners of an area, or one square twice."""


def filled(template: Any, place: Place) -> Any:
    """A new table, with `"here"` made a square and `"around"` an area."""
    if isinstance(template, dict):
        return {key: filled(value, place) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(value, place) for value in template]
    return {"here": list(place[1]), "around": {"from": list(place[0]), "to": list(place[1])}}.get(template, template)


def loose_document(tables: dict[str, Any], rows: tuple[str, ...] = (".",)) -> MapDocument:
    """Tables that are in no map yet, as a document, so that every edit works on them."""
    return MapDocument(edited("", {("grid",): "\n".join(rows)} | {(key,): value for key, value in tables.items()}))


def append_entry(document: MapDocument, listed: KeyPath, table: dict[str, Any]) -> KeyPath:
    """To the end of a list, under a name of its own. Says where."""
    loose = loose_document({(form := str(listed[-1])): [table]})
    references.make_names_unique(loose, document)
    document.set(path := (*listed, len(as_list(document.get(listed)))), loose.get((form, 0)))
    return path


def new_table(key: str, kind: str = "") -> dict[str, Any]:
    """The template of an entry of one of `LISTS`. A goal or a trigger may be given its kind."""
    if kind and key == "triggers":
        return LISTS[key] | {"when": CONFIG["when"][kind]["new"]}
    if kind and key == "goals":
        form = GOAL_FORMS[kind]
        return (
            {"kind": kind} | ({} if form.shared else {"side": 1}) | ({"area": "around"} if "area" in form.keys else {})
        )
    return LISTS[key] | (CONFIG["soldier"] if key == "units" else {})


def needs_place(key: str, kind: str = "") -> bool:
    return any(squares_in(filled(new_table(key, kind), ((0, 0), (0, 0)))))


def add_entry(document: MapDocument, key: str, start: Square, end: Square, kind: str = "") -> KeyPath:
    """Adds to one of `LISTS`, at a square or over an area, and says where."""
    return append_entry(document, (key,), filled(new_table(key, kind), (start, end)))


def add_member(document: MapDocument, squad: KeyPath) -> KeyPath:
    return append_entry(document, (*squad, "units"), {"name": "Trooper 1", **CONFIG["soldier"]})


def add_weapon(document: MapDocument, table: dict[str, Any], catalogue: Catalogue) -> KeyPath:
    """A weapon of the map's own, under a key that hides no other gear."""
    taken = {*map(canonical, own_weapons(document)), *catalogue.gear}
    number = next(number for number in count(1) if f"weapon-{number}" not in taken)
    document.set(path := ("weapons", f"weapon-{number}"), table | {"title": tr("New weapon")})
    return path


def place_of(table: object) -> Place | None:
    """The first area or square that a condition, an action or a goal names."""
    squares = dict(squares_in(table))
    for path, square in squares.items():
        if path[-1] in ("from", "to"):
            return squares.get((*path[:-1], "from"), square), squares.get((*path[:-1], "to"), square)
        return square, square
    return None


def change_variant(document: MapDocument, group: str, path: KeyPath, kind: str, elsewhere: Place) -> None:
    """Makes a condition or an action another kind. It keeps its square or area, and the keys that both kinds have."""
    if kind == (was := variant_of(document, group, path)):
        return
    old, about = document.get(path), CONFIG[group][kind]
    table = filled(about["new"], place_of(old) or elsewhere)
    for key, spec in about["fields"].items() if was else ():
        # An area of several parts stays whole, whichever key holds it.
        keys = [each for each, kept in CONFIG[group][was]["fields"].items() if kept == spec and spec == "area"] or [key]
        if key != kind or spec == "area":
            table |= {key: value} if (value := document.get((*path, keys[0]))) is not None else {}
    document.set(path, table)


def change_goal_kind(document: MapDocument, path: KeyPath, kind: str, elsewhere: Place) -> None:
    """It keeps its ground if the new kind has any, and loses the keys that the new kind has not."""
    form, merge = GOAL_FORMS[kind], object()
    changes: dict[KeyPath, object] = {(*path, key): None for key in ("area", *KIND_KEYS) if key not in form.keys}
    kept = [key for key in ("area", "at", "vehicle") if key in form.keys and document.get((*path, key)) is not None]
    if "area" in form.keys and not kept:
        changes[*path, "area"] = filled("around", place_of(document.get(path)) or elsewhere)
    if not form.shared and document.get((*path, "side")) is None:
        changes[*path, "side"] = 1
    references.set_field(document, (*path, "kind"), kind, merge=merge)
    document.change(changes, merge=merge)


def can_move(document: MapDocument, path: KeyPath, way: int) -> bool:
    items = document.get(path[:-1])
    return (
        bool(path) and isinstance(index := path[-1], int) and isinstance(items, list) and 0 <= index + way < len(items)
    )


def move_item(document: MapDocument, path: KeyPath, way: int) -> KeyPath:
    """Moves an entry, or an item of any list, one place up or down. Says where it is then."""
    listed, index = path[:-1], int(path[-1])
    if listed == ("sides",):
        references.swap_sides(document, index, index + way)
    else:
        document.swap(listed, index, index + way)
    return (*listed, index + way)


def delete_entry(document: MapDocument, entry: MapEntry) -> None:
    if entry.form == "sides":
        references.delete_side(document, int(entry.path[1]))
    else:
        remove_item(document, entry.path)


def remove_item(document: MapDocument, path: KeyPath) -> None:
    """A list or table that it leaves empty goes too."""
    holder = document.get(path[:-1]) if len(path) > 1 else None
    references.set_field(document, path[:-1] if isinstance(holder, list | dict) and len(holder) == 1 else path, None)
