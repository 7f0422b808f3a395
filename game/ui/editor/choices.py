"""The editor's questions: a field's value, and what to add."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from game.content.schema.catalogue import Catalogue
from game.content.schema.goal_forms import GOAL_FORMS
from game.editor import entry_edits, forms
from game.editor.options import catalogue_options, options
from game.grid.geometry import Square
from game.language import mark, tr
from game.ui.editor.tools import BoardTools, Pick
from game.ui.menus.picker import Picker
from game.ui.scene import SceneManager
from game.ui.widgets.lists import ListItem
from game.words.editor import ENTRIES

_KINDS = {
    "goals": (mark("Which kind of goal?"), "goal-kinds"),
    "triggers": (mark("When does it fire?"), "when"),
    "weapons": (mark("Which weapon is it based on?"), "weapons"),
}


def ask(
    app: SceneManager,
    title: str,
    labels: Mapping[Any, str],
    then: Callable[[Any], object],
    source: str = "",
    catalogue: Catalogue | None = None,
    now: object = None,
) -> None:
    """A picker that describes the goals, or the catalogue's entries, that `source` names."""
    values, about = {str(value): value for value in labels}, catalogue_options(source, catalogue) if catalogue else {}
    notes = {kind: form.note for kind, form in GOAL_FORMS.items()} if source == "goal-kinds" else {}
    rows = {
        key: ListItem(
            labels[value], aside=tr(notes.get(key, "")), tip=tr(about[key].description) if key in about else ""
        )
        for key, value in values.items()
    }
    app.push(Picker(app, title, rows, lambda key: then(values[key]), str(now)))


def ask_what_to_add(app: SceneManager, tools: BoardTools) -> None:
    def ask_kind(key: str) -> None:
        if key not in _KINDS:
            _add(tools, key, "")
            return
        title, source = _KINDS[key]
        kinds = options(source, tools.document, tools.catalogue)
        ask(app, tr(title), kinds, partial(_add, tools, key), source, tools.catalogue)

    ask(app, tr("Add"), {key: tr(ENTRIES[key]) for key in (*forms.LISTS, "weapons")}, ask_kind)


def _add(tools: BoardTools, key: str, kind: str) -> None:
    def place(start: Square, end: Square) -> None:
        tools.select(entry_edits.add_entry(tools.document, key, start, end, kind))

    if key == "weapons":
        tools.select(entry_edits.add_weapon(tools.document, {"like": kind}, tools.catalogue))
    elif entry_edits.needs_place(key, kind):
        over_area = key in ("goals", "exits") or kind == "enters"
        tools.pick = Pick(tr("Drag over its area") if over_area else tr("Click its square"), place)
    else:
        place((0, 0), (0, 0))
