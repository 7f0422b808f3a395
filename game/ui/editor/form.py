"""The form panel: a row for each field of the selected entry, and for each item of a field that is a list."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from game.content.io.names import canonical
from game.content.io.validation import KeyPath
from game.content.schema.phrases import MAX_BRIEFING_LENGTH
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import MAX_MESSAGE_LENGTH
from game.editor import entry_edits, forms
from game.editor.document import as_square
from game.editor.entry_edits import Place
from game.editor.forms import CONFIG, FormField, as_list
from game.editor.options import options, usual_value
from game.editor.references import set_field
from game.grid.geometry import Square
from game.language import mark, tr
from game.ui import theme
from game.ui.editor.choices import ask
from game.ui.editor.panels import draw_movers
from game.ui.editor.tools import BoardTools, Pick
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import cut_left, cut_right, cut_top
from game.ui.widgets.lists import scroll_view
from game.ui.widgets.text_area import text_area
from game.ui.widgets.text_input import text_field
from game.words.editor import TIPS, UNSET, VARIANTS

_ROW, _LABEL_SHARE = 32, 0.42
_BRIEFING_ROW, _MESSAGE_ROW = 140, 88
_TYPED = ("text", "number", "words", "figure")
_LISTS = ("choices", "squares", "area", "levels")
_HINTS = {
    "square": mark("Click a square"),
    "squares": mark("Click each square; Esc when done"),
    "area": mark("Drag over an area; Esc when done"),
}


class _Row(NamedTuple):
    field: FormField
    item: KeyPath | None = None
    """In the rows under a list's own, the place of one item."""


class FormPanel:
    def __init__(self, app: SceneManager, tools: BoardTools, centre: Callable[[], Square]) -> None:
        self._app, self._tools, self._centre = app, tools, centre
        self._document = tools.document
        self._scenario: Scenario | None = None
        self._typing: tuple[object, str] = None, ""
        """The field last typed in, at that revision, and its text: `1.` and `a,` are not yet values."""
        self._places: dict[KeyPath, Place] = {}
        """Where each condition, action or goal was before it became of a kind that has no square."""

    def draw(self, canvas: Canvas, room: Rect, scenario: Scenario | None) -> None:
        """`scenario` is what could last be read of the map."""
        self._scenario, rows = scenario, list(self._rows())
        heights = [_height(row.field) for row in rows]
        for index, place in scroll_view(canvas, room, f"form {self._tools.entry.path}", heights, False):
            (field, item), place = rows[index], place.inflate(0, -4)
            if item:
                self._draw_item(canvas, place, field, item)
                continue
            heading = field.kind == "variant"
            width = 44 if heading else round(place.width * _LABEL_SHARE)
            label = cut_top(place, 20, 0) if field.kind == "prose" else cut_left(place, width, 2)
            colour = theme.GOLD if heading else theme.MUTED
            canvas.text(field.label, label.midleft, SMALL, colour, bold=heading, anchor="midleft", width=label.width)
            self._draw_field(canvas, place, field, self._document.get(field.path))

    def _rows(self) -> Iterator[_Row]:
        for field in forms.fields(self._document, self._tools.entry, self._tools.catalogue):
            yield _Row(field)
            value = self._document.get(field.path)
            if field.kind in _LISTS and value is not None:
                if isinstance(value, list) or (field.kind == "levels" and isinstance(value, dict)):
                    keys = value if isinstance(value, dict) else range(len(value))
                    yield from (_Row(field, (*field.path, key)) for key in keys)
                else:
                    yield _Row(field, field.path)

    def _name(self, path: KeyPath) -> str:
        return ".".join(map(str, path[len(self._tools.entry.path) :]))

    def _usual(self, field: FormField) -> Any:
        return usual_value(self._document, field, self._tools.catalogue, self._scenario)

    def _draw_field(self, canvas: Canvas, row: Rect, field: FormField, value: Any) -> None:
        name, tip = self._name(field.path), tr(TIPS.get(str(field.path[-1]), ""))
        if field.kind in (*_TYPED, "prose"):
            shown = self._typing[1] if self._typing[0] == (field.path, self._document.revision) else _words(value)
            if field.kind == "prose":
                longest = MAX_BRIEFING_LENGTH if field.path[-1] == "briefing" else MAX_MESSAGE_LENGTH
                text_area(canvas, row, name, shown, partial(self._type, field), longest=longest, tip=tip)
            else:
                hint = "" if shown else self._unset(field)
                text_field(canvas, row, name, shown, partial(self._type, field), longest=60, hint=hint, tip=tip)
            return
        if value is not None and field.kind not in _LISTS and field.source != "when":
            self._draw_controls(canvas, row, field.path, name)
        if field.kind == "variant":
            key = forms.variant_of(self._document, field.source, field.path)
            shown = tr(VARIANTS[key]) if key else tr("Add an action…") if field.source == "do" else tr("Choose…")
        elif value is None:
            shown = self._unset(field) or (tr("Pick…") if field.kind in _HINTS else tr("Choose…"))
        else:
            shown = tr("Add…") if field.kind in _LISTS else self._shown(field, value)
        picking = self._tools.pick is not None and self._tools.pick.path == field.path
        press, usual = partial(self._edit, field, value), value is None and field.kind != "variant"
        if usual or field.kind in _LISTS:
            control = canvas.region(row, shown, press, tip, name)
            canvas.box(row, theme.HOVER if canvas.hovered(control) else None, theme.GOLD if picking else theme.LINE)
            canvas.text(shown, row.center, SMALL, theme.MUTED, anchor="center", width=row.width - 10)
            canvas.focus_ring(control)
        else:
            canvas.button(row, shown, press, size=SMALL, name=name, selected=picking, tip=tip)

    def _draw_item(self, canvas: Canvas, row: Rect, field: FormField, path: KeyPath) -> None:
        name, value = self._name(path if path != field.path else (*path, 0)), self._document.get(path)
        cut_left(row, 16, 0)
        self._draw_controls(canvas, row, path, name)
        shown = self._shown(field, value)
        if field.kind == "levels" and path != field.path:
            shown = tr("{name}: {level}", name=self._shown(field, path[-1]), level=_words(value))
        canvas.button(row, shown, partial(self._edit_item, field, path), size=SMALL, name=name)

    def _draw_controls(self, canvas: Canvas, row: Rect, path: KeyPath, name: str) -> None:
        remove = partial(self._remove, path)
        canvas.button(cut_right(row, 24, 2), "×", remove, tip=tr("Remove"), look="quiet", name=f"{name}: remove")
        if any(entry_edits.can_move(self._document, path, way) for way in (-1, 1)):
            move = partial(entry_edits.move_item, self._document, path)
            draw_movers(canvas, cut_right(row, 46, 2), name, partial(entry_edits.can_move, self._document, path), move)

    def _remove(self, path: KeyPath) -> None:
        self._tools.pick = None
        if isinstance(path[-1], int) or path[-2:-1] in (("skills",), ("structure",)):
            entry_edits.remove_item(self._document, path)
        else:
            set_field(self._document, path, None)

    def _unset(self, field: FormField) -> str:
        """What the field comes to while it is empty."""
        if (usual := self._usual(field)) is not None:
            return self._shown(field, usual)
        means_any = field.form in ("when", "do", "members", "map", "sides") or field.path[-1] not in ("at", "unit")
        return tr(UNSET.get(str(field.path[-1]), "")) if means_any and field.form != "weapons" else ""

    def _shown(self, field: FormField, value: Any) -> str:
        if isinstance(value, bool):
            return tr("Any") if field.kind == "choice" else tr("Yes") if value else tr("No")
        if field.source and isinstance(value, str | int):
            known = options(field.source, self._document, self._tools.catalogue)
            return known.get(value) or known.get(canonical(str(value))) or str(value) or tr("Choose…")
        return tr("Its own units") if isinstance(value, dict) and "units" in value else _words(value)

    def _type(self, field: FormField, text: str) -> None:
        value: Any = text or None
        if field.kind == "words":
            value = [word.strip() for word in text.split(",") if word.strip()] or None
        elif field.kind == "number" or (field.kind == "figure" and isinstance(self._usual(field), int)):
            if not re.fullmatch(r"-?[0-9]{0,6}([.,][0-9]{0,2})?", text):
                return
            digits = text.replace(",", ".").rstrip(".")
            value = None if digits in ("", "-") else float(digits) if "." in digits else int(digits)
        set_field(self._document, field.path, "" if value is None and _opens_variant(field) else value, True)
        self._typing = (field.path, self._document.revision), text

    def _edit(self, field: FormField, value: Any) -> None:
        if field.kind == "flag":
            self._document.set(field.path, not (self._usual(field) if value is None else value))
        elif field.kind in _HINTS:
            take = partial(self._picked, field)
            self._tools.pick = Pick(tr(_HINTS[field.kind]), take, field.kind != "square", field.path)
        else:
            self._ask(field, partial(self._chosen, field, value), value)

    def _edit_item(self, field: FormField, path: KeyPath) -> None:
        assign = partial(self._document.set, path)
        if field.kind == "squares":
            self._tools.pick = Pick(tr("Click a square"), lambda _, end: assign(end))
        elif field.kind == "area":
            self._tools.pick = Pick(tr("Drag over an area"), lambda start, end: assign({"from": start, "to": end}))
        elif field.kind == "levels" and path != field.path:
            self._ask_level(field, str(path[-1]))
        else:
            self._ask(field, assign, self._document.get(path))

    def _ask(self, field: FormField, then: Callable[[Any], object], now: Any) -> None:
        known = options(field.source, self._document, self._tools.catalogue)
        if field.kind == "squad":
            known = {"": tr("Its own units: add one"), **known}
        ask(self._app, field.label or tr("Do"), known, then, field.source, self._tools.catalogue, now)

    def _ask_level(self, field: FormField, key: str) -> None:
        levels, path = {level: str(level) for level in CONFIG["levels"][field.source]}, (*field.path, key)
        ask(self._app, self._shown(field, key), levels, partial(self._document.set, path), now=self._document.get(path))

    def _chosen(self, field: FormField, old: Any, value: Any) -> None:
        document = self._document
        if field.kind == "variant":
            entry_edits.change_variant(document, field.source, field.path, value, self._last_place(field.path))
        elif field.source == "goal-kinds":
            entry_edits.change_goal_kind(document, field.path[:-1], value, self._last_place(field.path[:-1]))
        elif field.kind == "choices":
            set_field(document, field.path, [*as_list(old), value])
        elif field.kind == "levels":
            self._ask_level(field, value)
        elif field.kind == "squad" and not value:
            entry_edits.add_member(document, field.path)
        else:
            set_field(document, field.path, value)

    def _last_place(self, path: KeyPath) -> Place:
        """Its own, now or earlier; or else its entry's, or the middle of the screen."""
        if place := entry_edits.place_of(self._document.get(path)):
            self._places[path] = place
        entry = self._document.get(self._tools.entry.path)
        return self._places.get(path) or entry_edits.place_of(entry) or (self._centre(), self._centre())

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
            self._document.set(field.path, area if placeholder else [*as_list(old), area])


def _height(field: FormField) -> int:
    return _ROW if field.kind != "prose" else _BRIEFING_ROW if field.path[-1] == "briefing" else _MESSAGE_ROW


def _opens_variant(field: FormField) -> bool:
    """Without this key, a condition or action would be of no kind."""
    return field.form in ("when", "do") and field.path[-1] in CONFIG[field.form]


def _words(value: Any) -> str:
    if square := as_square(value):
        return f"{square[0]},{square[1]}"
    if isinstance(value, dict):
        if "from" in value:
            return tr("{first} to {last}", first=_words(value["from"]), last=_words(value.get("to")))
        return ", ".join(f"{key} {_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return (", " if all(isinstance(item, str) for item in value) else "; ").join(map(_words, value))
    return "" if value is None else str(value)
