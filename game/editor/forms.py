"""Forms: the entries of a map, and the fields that edit each. `assets/ui/editor.toml` lists the fields."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple, get_args

from game.bots import LEVELS
from game.content.io.names import canonical, title_of
from game.content.io.paths import asset_tables
from game.content.io.validation import KeyPath
from game.content.rulebooks import RULEBOOK_NAMES
from game.content.schema.catalogue import Catalogue
from game.content.schema.goal_forms import GOAL_FORMS, KIND_KEYS
from game.content.vocabulary import Skill, Theme
from game.editor.document import MapDocument, painted
from game.editor.toml_edit import find_key
from game.grid.geometry import DIRECTIONS, Square
from game.grid.tiles import Tile

CONFIG = asset_tables("ui/editor.toml")
LISTS: dict[str, dict[str, Any]] = CONFIG["lists"]


class MapEntry(NamedTuple):
    path: KeyPath
    form: str
    title: str


class FormField(NamedTuple):
    path: KeyPath
    label: str
    kind: str
    """How it is edited: `text`, `number`, `flag`, `choice`, `square`, `area` and so on."""
    source: str = ""
    """What `options` offers for it."""


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def entries(document: MapDocument) -> list[MapEntry]:
    found = [MapEntry((), "map", "Map settings")]
    for key, about in LISTS.items():
        listed = document.get((key,))
        for index, table in enumerate(listed if isinstance(listed, list) else ()):
            found.append(MapEntry((key, index), key, _title(about["title"], index, table)))
            squads = [(key, index, "squad"), *((*path, "arrive") for path in action_paths(document, (key, index)))]
            for path in squads:
                units = document.get((*path, "units"))
                for place, unit in enumerate(units if isinstance(units, list) else ()):
                    found.append(MapEntry((*path, "units", place), "members", _title("  Member", place, unit)))
    return found


def action_paths(document: MapDocument, trigger: KeyPath) -> list[KeyPath]:
    actions = document.get(do := (*trigger, "do"))
    return [do] if isinstance(actions, dict) else [(*do, index) for index in range(len(_items(actions)))]


def _title(kind: str, index: int, table: object) -> str:
    keys = ("name", "title", "text", "type", "kind", "object", "gear", "when")
    values = (table.get(find_key(table, key)) for key in keys) if isinstance(table, dict) else ()
    name = next((next(iter(each), "") if isinstance(each, dict) else each for each in values if each), "")
    return f"{kind} {index + 1}: {name}" if isinstance(name, str) and name else f"{kind} {index + 1}"


def fields(document: MapDocument, entry: MapEntry) -> list[FormField]:
    found: list[FormField] = []
    if entry.form == "triggers":
        found += _variant(document, "when", (*entry.path, "when"))
        for path in (actions := action_paths(document, entry.path)):
            found += _variant(document, "do", path)
        found.append(FormField((*entry.path, "do", len(actions)), "", "variant", "do"))
    found += _listed(CONFIG["forms"][entry.form], entry.path)
    return [field for field in found if _applies(document, field.path)]


def _applies(document: MapDocument, path: KeyPath) -> bool:
    """A goal shows only the keys of its kind, and any others that it has been given."""
    kind = document.get((*path[:-1], "kind"))
    if not isinstance(kind, str) or path[-1] not in ("area", *KIND_KEYS) or document.get(path) is not None:
        return True
    return canonical(kind) in GOAL_FORMS and path[-1] in GOAL_FORMS[canonical(kind)].keys


def _listed(form: dict[str, str], within: KeyPath) -> Iterator[FormField]:
    for key, spec in form.items():
        if spec.startswith("form "):
            yield from _listed(CONFIG["forms"][spec.split()[1]], within if key == "_" else (*within, key))
        else:
            yield FormField((*within, key), CONFIG["labels"].get(key, title_of(key)), *spec.split())


def variant_of(document: MapDocument, group: str, path: KeyPath) -> str:
    """Which kind of condition or action a table is: the key that opens it."""
    return next((key for key in CONFIG[group] if document.get((*path, key)) is not None), "")


def _variant(document: MapDocument, group: str, path: KeyPath) -> Iterator[FormField]:
    yield FormField(path, group.title(), "variant", group)
    if key := variant_of(document, group, path):
        yield from _listed(CONFIG[group][key]["fields"], path)


def filled(template: Any, at: Square, corner: Square | None = None) -> Any:
    """A new entry's table, with `"here"` made a square and `"around"` an area."""
    if isinstance(template, dict):
        return {key: filled(value, at, corner) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(value, at, corner) for value in template]
    return {"here": list(at), "around": {"from": list(corner or at), "to": list(at)}}.get(template, template)


def names_in(document: MapDocument, *forms: str) -> list[str]:
    paths = (entry.path for entry in entries(document) if entry.form in forms)
    names = (document.get((*path, "name")) or document.get((*path, "title")) for path in paths)
    return [name for name in names if isinstance(name, str)]


def options(source: str, document: MapDocument, catalogue: Catalogue) -> dict[Any, str]:
    """The values that a field may take, each with its label."""
    if source in ("when", "do"):
        return {key: about["title"] for key, about in CONFIG[source].items()}
    if source == "sides":
        return {
            number: f"{number} {document.get(('sides', number - 1, 'name')) or ''}".strip() for number in range(1, 5)
        }
    named = {"units": ("units", "members"), "goals": ("goals",), "tasks": ("tasks",), "items": ("items",)}
    if forms := {**named, "steps": ("goals", "tasks")}.get(source):
        return {name: name for name in names_in(document, *forms)}
    explosives = catalogue.explosives
    values: dict[str, Any] = {
        "gear": catalogue.gear,
        "species": catalogue.species,
        "squads": catalogue.squads,
        "vehicles": catalogue.vehicles,
        "explosives": explosives,
        "mines": [name for name in explosives if explosives[name].use == "mine"],
        "directions": [way.label for way in DIRECTIONS],
        "terrain": [tile.id for tile in Tile],
        "rulebooks": RULEBOOK_NAMES,
        "bots": LEVELS,
        "themes": get_args(Theme),
        "skills": get_args(Skill),
        "goal-kinds": GOAL_FORMS,
        **CONFIG["choices"],
    }
    return {value: title_of(value) if isinstance(value, str) else str(value) for value in values[source]}


def add_entry(document: MapDocument, key: str, start: Square, end: Square) -> KeyPath:
    """Adds to one of `LISTS`, at a square or over an area, and says where."""
    table, listed = filled(LISTS[key]["new"], end, start), document.get((key,))
    if key == "units":
        taken = names_in(document, "units", "members")
        table["name"] = next(name for number in count(1) if (name := f"{table['name']} {number}") not in taken)
    path = key, len(listed) if isinstance(listed, list) else int(isinstance(listed, dict))
    document.set(path, table)
    return path


def blank_map() -> str:
    width, height = CONFIG["blank_size"]
    starts = {(x, y): side for side, x in (("1", 1), ("2", width - 2)) for y in range(height // 2 - 3, height // 2 + 3)}
    return str(CONFIG["blank"]).format(grid="\n".join(painted((Tile.GROUND * width,) * height, starts)))
