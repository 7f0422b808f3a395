"""What a field may be set to, and what it comes to while it is unset."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import BaseModel

from game.bots import LEVELS
from game.content.io.names import canonical
from game.content.maps import schema
from game.content.maps.missions import trigger_schema
from game.content.maps.reader import DEFAULT_SQUADS, TASK_DEFAULTS
from game.content.rulebooks import RULEBOOK_NAMES
from game.content.schema.catalogue import Catalogue, Squad, Trooper
from game.content.schema.gear import CatalogueEntry
from game.content.schema.goal_forms import GOAL_FORMS
from game.content.schema.scenario import STANDARD_GRAVITY, Scenario
from game.content.vocabulary import MAX_SIDES, RangeGroup, Skill, Theme
from game.editor.document import MapDocument
from game.editor.forms import CONFIG, FormField, own_weapons, parent_weapon
from game.editor.references import defined_names
from game.grid.geometry import DIRECTIONS, Direction
from game.grid.tiles import Tile
from game.language import term_title, tr
from game.language.names import SKILLS
from game.match.players import DEFAULT_BOT
from game.words.editor import TERRAIN, VALUES, VARIANTS

_MODELS: dict[str, type[BaseModel]] = {
    "map": schema.MapHeader,
    "sides": schema.SideEntry,
    "members": Trooper,
    "vehicles": schema.VehicleEntry,
    "items": schema.ItemEntry,
    "tasks": schema.TaskEntry,
    "goals": schema.GoalEntry,
    "triggers": trigger_schema.TriggerEntry,
    "do": trigger_schema.DoEntry,
}
_NAMED = {"units": ("unit",), "goals": ("goal",), "tasks": ("task",), "items": ("item",), "steps": ("goal", "task")}
_WORDS = {"terrain": TERRAIN, "structures": TERRAIN, "skills": SKILLS}


def catalogue_options(source: str, catalogue: Catalogue) -> Mapping[str, CatalogueEntry | Squad]:
    """Empty unless the field chooses among entries of the catalogue."""
    if source == "mines":
        return {name: entry for name, entry in catalogue.explosives.items() if entry.use == "mine"}
    sections = ("gear", "weapons", "species", "squads", "vehicles", "explosives", "talents", "specialists")
    return getattr(catalogue, source) if source in sections else {}


def options(source: str, document: MapDocument, catalogue: Catalogue) -> dict[Any, str]:
    """The values that a field may take, each with its label."""
    if source in ("when", "do"):
        return {key: tr(VARIANTS[key]) for key in CONFIG[source]}
    if source == "goal-kinds":
        return {kind: tr(form.label or form.title) for kind, form in GOAL_FORMS.items()}
    if source == "sides":
        names = {number: document.get(("sides", number - 1, "name")) for number in range(1, MAX_SIDES + 1)}
        return {number: f"{number} {name or ''}".strip() for number, name in names.items()}
    if kinds := _NAMED.get(source):
        return {name: name for (what, _), name in defined_names(document).items() if what in kinds and name}
    if listed := catalogue_options(source, catalogue):
        own = own_weapons(document) if source == "gear" else {}
        return own | {name: tr(entry.title) for name, entry in listed.items() if name not in own}
    values: dict[str, Any] = {
        "directions": [way.label for way in DIRECTIONS],
        "terrain": [tile.id for tile in Tile],
        "rulebooks": RULEBOOK_NAMES,
        "bots": LEVELS,
        "themes": get_args(Theme),
        "skills": get_args(Skill),
        "groups": get_args(RangeGroup),
        **CONFIG["choices"],
    }
    words = _WORDS.get(source, VALUES)
    return {value: tr(words[value]) if value in words else term_title(str(value)) for value in values.get(source, ())}


def usual_value(document: MapDocument, field: FormField, catalogue: Catalogue, scenario: Scenario | None) -> Any:
    """As the file would write it; None if no value says it. `scenario` is what was last read of the map."""
    key = str(field.path[-1])
    if field.form == "weapons":
        value: Any = parent_weapon(document, field.path[:2], catalogue) if key not in ("title", "description") else None
        for step in field.path[2:]:
            value = getattr(value, str(step), None)
        return value
    derived = _derived(document, field, catalogue, scenario)
    if key in derived:
        return derived[key]
    about = _MODELS[field.form].model_fields.get(key) if field.form in _MODELS else None
    if about is None or about.is_required() or about.default_factory or about.default in ("", ()):
        return None
    return about.default.label if isinstance(about.default, Direction) else about.default


def _derived(
    document: MapDocument, field: FormField, catalogue: Catalogue, scenario: Scenario | None
) -> dict[str, Any]:
    """The values that the reader works out from other keys."""
    table = field.path[:-1]

    def word(key: str) -> str:
        return canonical(str(document.get((*table, key)) or ""))

    match field.form:
        case "map" if scenario:
            read = scenario.field
            figures = {"gravity": read.gravity // STANDARD_GRAVITY, "turn_limit": read.turn_limit}
            return {"name": read.title, "theme": read.theme, "ship": read.ship, **figures}
        case "sides":
            index = int(table[-1])
            name = next((side.name for side in scenario.field.sides[index:]), None) if scenario else None
            return {"name": name, "squad": DEFAULT_SQUADS[index % len(DEFAULT_SQUADS)], "bot": DEFAULT_BOT}
        case "members" if species := catalogue.species.get(word("species") or "human"):
            return {"limbs": species.limbs, "rage": species.rage}
        case "items":
            return {"hidden": bool(word("gear"))}
        case "tasks" if word("object") in TASK_DEFAULTS:
            return dict(zip(("title", "skill"), TASK_DEFAULTS[word("object")], strict=True))
        case "goals" if scenario and field.path[-1] in ("name", "title", "count", "hold", "unit", "item"):
            if goal := scenario.goals.get(canonical(defined_names(document).get(("goal", table), ""))):
                named = {goal.form.target_key: list(goal.targets) or None}
                return {"name": goal.title, "title": goal.title, "count": goal.count, "hold": goal.hold, **named}
    return {}
