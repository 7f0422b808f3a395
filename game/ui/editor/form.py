"""The form panel: one row for each field of the selected entry."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from game.content.maps.schema import MAX_BRIEFING_LENGTH
from game.editor import forms
from game.editor.document import as_square
from game.editor.forms import CONFIG, FormField
from game.editor.references import set_field
from game.grid.geometry import Square
from game.ui import theme
from game.ui.editor.tools import BoardTools, Pick
from game.ui.menus.picker import Picker
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import cut_left, cut_right
from game.ui.widgets.lists import ListItem, scroll_view
from game.ui.widgets.text_input import text_field

_ROW, _LABEL = 34, 78
_TYPED = ("text", "prose", "number", "words")
_HINTS = {
    "square": "Click a square",
    "squares": "Click each square; Esc when done",
    "area": "Drag over an area; Esc when done",
}


class FormPanel:
    def __init__(self, app: SceneManager, tools: BoardTools, centre: Callable[[], Square]) -> None:
        self._app, self._tools, self._centre = app, tools, centre
        self._document = tools.document
        self._typing: tuple[object, str] = None, ""
        """The field last typed in, at that revision, and its text: `1.` and `a,` are not yet values."""

    def draw(self, canvas: Canvas, room: Rect) -> None:
        listed = forms.fields(self._document, self._tools.entry)
        for index, row in scroll_view(canvas, room, f"form {self._tools.entry.path}", [_ROW] * len(listed), False):
            field, row = listed[index], row.inflate(0, -4)
            heading = field.kind == "variant"
            label = cut_left(row, _LABEL, 2)
            colour = theme.GOLD if heading else theme.MUTED
            canvas.text(field.label, label.midleft, SMALL, colour, bold=heading, anchor="midleft", width=label.width)
            self._draw_field(canvas, row, field, self._document.get(field.path))

    def _draw_field(self, canvas: Canvas, row: Rect, field: FormField, value: Any) -> None:
        name = ".".join(map(str, field.path[len(self._tools.entry.path) :]))
        tip = CONFIG["tips"].get(field.path[-1], "")
        if field.kind in _TYPED:
            shown = self._typing[1] if self._typing[0] == (field.path, self._document.revision) else _words(value)
            longest = MAX_BRIEFING_LENGTH if field.kind == "prose" else 60
            text_field(canvas, row, name, shown, partial(self._type, field), longest=longest, tip=tip)
            return
        if value is not None:
            clear = partial(self._clear, field, value)
            canvas.button(cut_right(row, 26, 2), "×", clear, tip="Remove", look="quiet", name=f"{name}: remove")
        shown = self._shown(field, value)
        picking = self._tools.pick is not None and self._tools.pick.path == field.path
        press = partial(self._edit, field, value)
        canvas.button(row, shown, press, size=SMALL, name=name, selected=picking, tip=tip or (shown if value else ""))

    def _shown(self, field: FormField, value: Any) -> str:
        if field.kind == "variant":
            key = forms.variant_of(self._document, field.source, field.path)
            return str(CONFIG[field.source][key]["title"]) if key else "Add an action…"
        if value is None:
            return "Pick…" if field.kind in _HINTS else "Default" if field.kind == "flag" else "Choose…"
        if isinstance(value, bool):
            return "Any" if field.kind == "choice" else "Yes" if value else "No"
        if field.kind == "choice" and isinstance(value, str | int):
            return self._options(field).get(value, str(value))
        return "Its own units" if isinstance(value, dict) and "units" in value else _words(value) or "Choose…"

    def _options(self, field: FormField) -> dict[Any, str]:
        return forms.options(field.source, self._document, self._app.library.catalogue)

    def _type(self, field: FormField, text: str) -> None:
        value: Any = text or None
        if field.kind == "words":
            value = [word.strip() for word in text.split(",") if word.strip()] or None
        elif field.kind == "number":
            if not re.fullmatch(r"-?[0-9]{0,6}([.,][0-9]{0,2})?", text):
                return
            digits = text.replace(",", ".").rstrip(".")
            value = None if digits in ("", "-") else float(digits) if "." in digits else int(digits)
        set_field(self._document, field.path, "" if value is None and self._opens_variant(field) else value, True)
        self._typing = (field.path, self._document.revision), text

    def _opens_variant(self, field: FormField) -> bool:
        """Without this key, a condition or action would be of no kind."""
        return self._tools.entry.form == "triggers" and field.path[-1] in {*CONFIG["when"], *CONFIG["do"]}

    def _clear(self, field: FormField, value: Any) -> None:
        """Of a list, only the last."""
        several = field.kind in ("choices", "squares", "area") and isinstance(value, list) and len(value) > 1
        set_field(self._document, field.path, value[:-1] if several else None)

    def _edit(self, field: FormField, value: Any) -> None:
        if field.kind == "flag":
            self._document.set(field.path, not value)
        elif field.kind in _HINTS:
            take = partial(self._picked, field)
            self._tools.pick = Pick(_HINTS[field.kind], take, field.kind != "square", field.path)
        else:
            options = self._options(field)
            if field.kind == "squad":
                options = {"": "Its own units: add one", **options}
            self._ask(field.label or "Do", options, partial(self._chosen, field, value))

    def _ask(self, title: str, options: dict[Any, str], then: Callable[[Any], object]) -> None:
        values = {str(value): value for value in options}
        rows = {str(value): ListItem(label) for value, label in options.items()}
        self._app.push(Picker(self._app, title, rows, lambda key: then(values[key])))

    def _chosen(self, field: FormField, old: Any, value: Any) -> None:
        assign = partial(set_field, self._document, field.path)
        if field.kind == "variant":
            self._document.set(field.path, forms.filled(CONFIG[field.source][value]["new"], self._centre()))
        elif field.kind == "choices":
            assign([*(old if isinstance(old, list) else [old] if old else []), value])
        elif field.kind == "levels":
            levels = CONFIG["levels"][field.source]
            self._ask(value, {n: str(n) for n in levels}, partial(self._document.set, (*field.path, value)))
        elif field.kind == "squad" and not value:
            units = self._document.get((*field.path, "units"))
            count = len(units) if isinstance(units, list) else 0
            unit = {**CONFIG["member"], "name": f"{CONFIG['member']['name']} {count + 1}"}
            self._document.set((*field.path, "units", count), unit)
        else:
            assign(value)

    def _picked(self, field: FormField, start: Square, end: Square) -> None:
        old = self._document.get(field.path)
        if field.kind == "square":
            self._document.set(field.path, end)
        elif field.kind == "squares":
            self._document.set(field.path, [*(old if isinstance(old, list) else []), end])
        else:
            area = {"from": start, "to": end}
            # A single square is what a new entry starts with, and gives way to the first real area.
            placeholder = not isinstance(old, dict | list) or (
                isinstance(old, dict) and old.get("from") == old.get("to")
            )
            self._document.set(field.path, area if placeholder else [*(old if isinstance(old, list) else [old]), area])


def _words(value: Any) -> str:
    if square := as_square(value):
        return f"{square[0]},{square[1]}"
    if isinstance(value, dict):
        if "from" in value:
            return f"{_words(value['from'])} to {_words(value.get('to'))}"
        return ", ".join(f"{key} {_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return (
            ", ".join(map(_words, value))
            if all(isinstance(item, str) for item in value)
            else "; ".join(map(_words, value))
        )
    return "" if value is None else str(value)
