"""Forms: the entries of a map, and the fields that edit each. `assets/ui/editor.toml` lists the fields."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.content.io.names import canonical
from game.content.io.paths import asset_tables
from game.content.io.validation import KeyPath
from game.content.library import stock_catalogue
from game.content.rulebooks import RULEBOOK_NAMES
from game.content.schema.catalogue import Catalogue
from game.content.schema.gear import Weapon
from game.content.schema.goal_forms import GOAL_FORMS, KIND_KEYS
from game.editor.document import MapDocument, painted
from game.editor.toml_edit import find_key
from game.grid.tiles import Tile
from game.language import term_title, tr
from game.language.names import capitalised, thing_name, title_of
from game.words.editor import ENTRIES, LABELS, VARIANTS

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
    form: str = ""
    """The form that it is listed in, or else `when` or `do`."""


def as_list(value: object) -> list[Any]:
    """Where a list is wanted, one value may stand alone."""
    return value if isinstance(value, list) else [] if value is None else [value]


def entries(document: MapDocument) -> list[MapEntry]:
    found = [MapEntry((), "map", tr("Map settings"))]
    for key in LISTS:
        listed = document.get((key,))
        for index, table in enumerate(listed if isinstance(listed, list) else ()):
            found.append(MapEntry((key, index), key, _title(key, index, table)))
            squads = [(key, index, "squad"), *((*path, "arrive") for path in action_paths(document, (key, index)))]
            for path in squads:
                units = document.get((*path, "units"))
                for place, unit in enumerate(units if isinstance(units, list) else ()):
                    found.append(MapEntry((*path, "units", place), "members", f"  {_title('members', place, unit)}"))
    for index, (name, title) in enumerate(own_weapons(document).items()):
        found.append(MapEntry(("weapons", name), "weapons", _title("weapons", index, {"title": title})))
    return found


def own_weapons(document: MapDocument) -> dict[str, str]:
    """The title of each weapon that the map defines, by its key."""
    weapons = document.get(("weapons",))
    titles = {name: document.get(("weapons", name, "title")) for name in weapons} if isinstance(weapons, dict) else {}
    return {name: title if isinstance(title, str) else title_of(name) for name, title in titles.items()}


def action_paths(document: MapDocument, trigger: KeyPath) -> list[KeyPath]:
    actions = document.get(do := (*trigger, "do"))
    return [do] if isinstance(actions, dict) else [(*do, index) for index in range(len(as_list(actions)))]


def _title(form: str, index: int, table: Any) -> str:
    if name := _name_of(form, table) if isinstance(table, dict) else "":
        return tr("{entry} {number}: {name}", entry=tr(ENTRIES[form]), number=index + 1, name=name)
    return tr("{entry} {number}", entry=tr(ENTRIES[form]), number=index + 1)


def _name_of(form: str, table: dict[str, Any]) -> str:
    """What its author called an entry, or else what it is."""
    keys = ("title", "name", "kind") if form == "goals" else ("name", "title", "text", "type", "object", "gear", "when")
    match next(((key, value) for key in keys if (value := table.get(find_key(table, key)))), None):
        case "when", dict(when):
            return next((tr(VARIANTS[key]) for key in CONFIG["when"] if find_key(when, key) in when), "")
        case "kind", str(kind) if shape := GOAL_FORMS.get(canonical(kind)):
            return tr(shape.label or shape.title)
        case "type" | "gear", str(name):
            return tr(stock_catalogue().title(canonical(name)))
        case "object", str(thing):
            return capitalised(thing_name(canonical(thing)))
        case _, str(name):
            return name
    return ""


def fields(document: MapDocument, entry: MapEntry, catalogue: Catalogue | None = None) -> list[FormField]:
    """Those that the entry's kind uses, and any others that it has been given."""
    found: list[FormField] = []
    if entry.form == "triggers":
        found += _variant(document, "when", (*entry.path, "when"))
        for path in (actions := action_paths(document, entry.path)):
            found += _variant(document, "do", path)
        found.append(FormField((*entry.path, "do", len(actions)), "", "variant", "do"))
    found += _listed(entry.form, CONFIG["forms"][entry.form], entry.path)
    catalogue = catalogue or stock_catalogue()
    return [field for field in found if document.get(field.path) is not None or _applies(document, field, catalogue)]


def parent_weapon(document: MapDocument, path: KeyPath, catalogue: Catalogue) -> Weapon | None:
    """The weapon from which one of the map's own has the figures that it does not set."""
    return catalogue.weapons.get(canonical(str(document.get((*path, "like")) or path[-1])))


def _applies(document: MapDocument, field: FormField, catalogue: Catalogue) -> bool:
    def beside(key: str) -> str:
        return canonical(str(document.get((*field.path[:-1], key)) or ""))

    match field.form, field.path[-1]:
        case "goals", key if key in ("area", *KIND_KEYS):
            return beside("kind") in GOAL_FORMS and key in GOAL_FORMS[beside("kind")].keys
        case "goals", "required" | "otherwise":
            return not beside("optional")
        case "tasks", "explosive" | "deadline":
            return beside("object") == "bomb"
        case "items", "count":
            return bool(beside("gear"))
        case "vehicles", "crew":
            return bool(beside("side"))
        case "members", "limbs" | "rage" as key:
            species = catalogue.species.get(beside("species") or "human")
            return bool(species and (species.shapes_limbs if key == "limbs" else species.rage))
        case "weapons", "group" | "clip" | "clips" | "bursts":
            weapon = parent_weapon(document, field.path[:-1], catalogue)
            return weapon is None or weapon.use != "melee"
        case "do", "to":
            return bool(beside("announce")) or document.get((*field.path[:-1], "say")) is not None
    return True


def _listed(form: str, specs: dict[str, str], within: KeyPath) -> Iterator[FormField]:
    for key, spec in specs.items():
        kind, _, source = spec.partition(" ")
        if kind == "form":
            yield from _listed(source, CONFIG["forms"][source], within if key == "_" else (*within, key))
        elif kind == "damage":
            for rules in RULEBOOK_NAMES:
                label = tr("{rulebook} damage", rulebook=term_title(rules))
                yield FormField((*within, rules, key), label, "figure", form=form)
        else:
            yield FormField((*within, key), tr(LABELS[key]), kind, source, form)


def variant_of(document: MapDocument, group: str, path: KeyPath) -> str:
    """Which kind of condition or action a table is: the key that opens it."""
    return next((key for key in CONFIG[group] if document.get((*path, key)) is not None), "")


def _variant(document: MapDocument, group: str, path: KeyPath) -> Iterator[FormField]:
    yield FormField(path, tr(LABELS[group]), "variant", group)
    if key := variant_of(document, group, path):
        yield from _listed(group, CONFIG[group][key]["fields"], path)


def blank_map() -> str:
    width, height = CONFIG["blank_size"]
    starts = {(x, y): side for side, x in (("1", 1), ("2", width - 2)) for y in range(height // 2 - 3, height // 2 + 3)}
    return str(CONFIG["blank"]).format(grid="\n".join(painted((Tile.GROUND * width,) * height, starts)))
