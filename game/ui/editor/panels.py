"""The editor's side panels: terrain tools, the list of entries, faults and test results."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game.content.io.validation import format_path
from game.content.maps.grid import START_DIGITS
from game.content.vocabulary import MAX_MAP_SIZE, Theme
from game.editor import entry_edits, shapes
from game.editor.checking import PlacedFault
from game.editor.forms import entries
from game.editor.trial import TrialRun
from game.grid.tiles import Tile
from game.language import mark, tr
from game.ui import theme
from game.ui.editor import trial_report
from game.ui.editor.swatches import swatch
from game.ui.editor.tools import BoardTools
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import Callback, OnChange
from game.ui.widgets.forms import choice, labelled, stepper
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view
from game.words.editor import TERRAIN

_TOOLS = {
    "brush": mark("Brush"), "line": mark("Line"), "rectangle": mark("Rectangle"),
    "room": mark("Room"), "fill": mark("Fill"), "select": mark("Select"),
}  # fmt: skip
_SYMMETRIES: dict[shapes.Symmetry, str] = {
    "none": mark("No symmetry"),
    "across": mark("Mirror left and right"),
    "down": mark("Mirror top and bottom"),
    "both": mark("Mirror both ways"),
    "point": mark("Point symmetry"),
}
_SIZES = range(4, MAX_MAP_SIZE + 1)
_TERRAIN_ROWS = 21
_Cell = tuple[str, Callback | None, bool, str]


def _places(room: Rect, across: int, height: int, count: int) -> list[Rect]:
    rows = [columns(cut_top(room, height, 3), *[1] * across, gap=3) for _ in range(0, count, across)]
    cut_top(room, 0, 4)
    return [place for row in rows for place in row][:count]


def _grid(canvas: Canvas, room: Rect, across: int, height: int, cells: Sequence[_Cell]) -> None:
    for (label, press, selected, tip), place in zip(cells, _places(room, across, height, len(cells)), strict=True):
        canvas.button(place, label, press, selected=selected, tip=tip, size=SMALL - 1)


def _clipboard_cells(tools: BoardTools, key: Callable[[str], str]) -> list[_Cell]:
    return [
        (tr("Copy"), tools.copy if tools.can_copy else None, False, key("copy")),
        (tr("Cut"), tools.cut if tools.can_copy else None, False, key("cut")),
        (tr("Paste"), tools.paste if tools.copied else None, False, key("paste")),
    ]


def draw_terrain_panel(
    canvas: Canvas,
    room: Rect,
    tools: BoardTools,
    look: Theme,
    key: Callable[[str], str],
    rotate: Callback,
    stamp: Callback,
) -> None:
    height, document = min(30, (room.height - 16) // _TERRAIN_ROWS - 3), tools.document
    chosen = [(tr(label), partial(tools.choose, name), tools.tool == name, key(name)) for name, label in _TOOLS.items()]
    _grid(canvas, room, 3, height, chosen)
    for marks, across in (([*Tile], 2), ([*START_DIGITS], len(START_DIGITS))):
        for each, place in zip(marks, _places(room, across, height, len(marks)), strict=True):
            _draw_swatch(canvas, place, tools, each, look)
    _grid(canvas, room, 3, height, _clipboard_cells(tools, key))
    whole = tr("Turns what you are pasting, the selection or else the whole map, with all that stands there")
    turns: list[_Cell] = [
        (tr("Mirror across"), partial(tools.mirror, True), False, f"{whole} ({key('mirror')})"),
        (tr("Mirror down"), partial(tools.mirror, False), False, whole),
        (tr("Rotate"), rotate, False, f"{whole} ({key('rotate')})"),
        (tr("Stamp…"), stamp, False, tr("Buildings and other blocks of the generator")),
    ]
    _grid(canvas, room, 2, height, turns)
    labels = {name: tr(label) for name, label in _SYMMETRIES.items()}
    tip = tr("What you paint is repeated on the other half. A start there is the opposite side's.")
    choice(
        canvas, cut_top(room, height, 3), "symmetry", labels, tools.symmetry, partial(setattr, tools, "symmetry"), tip
    )
    width, depth = len(document.rows[0]), len(document.rows)
    tip = tr("At the right and bottom edges. The wheel and Shift+arrows go faster.")
    place = labelled(canvas, cut_top(room, height, 3), tr("Width"))
    stepper(canvas, place, "width", width, _SIZES, lambda size: _resize(tools, size, depth), tip)
    place = labelled(canvas, cut_top(room, height, 3), tr("Height"))
    stepper(canvas, place, "height", depth, _SIZES, partial(_resize, tools, width), tip)


def _draw_swatch(canvas: Canvas, place: Rect, tools: BoardTools, paint: str, look: Theme) -> None:
    label = tr(TERRAIN[paint.id]) if isinstance(paint, Tile) else tr("Start {side}", side=paint)
    control, chosen = canvas.region(place, label, partial(_take_mark, tools, str(paint)), label), tools.mark == paint
    canvas.box(
        place, theme.HOVER if chosen or canvas.hovered(control) else theme.RAISED, theme.GOLD if chosen else None, 5
    )
    picture = cut_left(place, place.height, 2).inflate(-4, -4)
    if isinstance(paint, Tile):
        canvas.surface.blit(swatch(paint, look, canvas.px(picture.height)), canvas.pixel(picture.topleft))
    else:
        canvas.box(picture, theme.side_colour(int(paint) - 1), radius=3)
    shown = label if isinstance(paint, Tile) else paint
    canvas.text(shown, place.midleft, SMALL - 1, anchor="midleft", width=place.width - 2)
    canvas.focus_ring(control, 5)


def draw_movers(canvas: Canvas, room: Rect, name: str, possible: Callable[[int], bool], move: OnChange[int]) -> None:
    """The pair of buttons that move an item up and down its list."""
    ways = ((-1, "up", tr("Move up")), (1, "down", tr("Move down")))
    for (way, word, tip), place in zip(ways, columns(room, 1, 1, gap=2), strict=True):
        press = partial(move, way) if possible(way) else None
        canvas.button(place, "", press, tip=tip, look="quiet", name=f"{name}: {word}")
        x, y = place.center
        corners = [canvas.pixel(point) for point in ((x - 5, y - 3 * way), (x + 5, y - 3 * way), (x, y + 4 * way))]
        pygame.draw.polygon(canvas.surface, theme.TEXT if press else theme.LINE, corners)


def _resize(tools: BoardTools, width: int, height: int) -> None:
    tools.cancel()
    shapes.resize(tools.document, width, height)


def _take_mark(tools: BoardTools, paint: str) -> None:
    tools.mark = paint
    if tools.tool == "select":
        tools.choose("brush")


def draw_entry_panel(
    canvas: Canvas, room: Rect, tools: BoardTools, key: Callable[[str], str], add: Callback, show: Callback
) -> None:
    listed = entries(tools.document)
    now = next((index for index, entry in enumerate(listed) if entry.path == tools.entry.path), 0)
    tools.entry = listed[now]
    buttons = cut_bottom(room, 102)

    def choose(index: int) -> None:
        tools.entry, tools.pick = listed[index], None
        show()

    list_box(canvas, room, "entries", [ListItem(entry.title) for entry in listed], now, choose)
    adding, moving = columns(cut_top(buttons, 32, 3), 2, 1, gap=3)
    canvas.button(adding, tr("Add…"), add, size=SMALL)
    draw_movers(
        canvas, moving, "entry", partial(entry_edits.can_move, tools.document, tools.entry.path), tools.move_entry
    )
    _grid(canvas, buttons, 3, 28, _clipboard_cells(tools, key))
    doubling, deleting = columns(buttons, 1, 1, gap=3)
    canvas.button(doubling, tr("Duplicate"), tools.duplicate if now else None, size=SMALL, tip=key("duplicate"))
    tip = tr("Its starts, units, goals and triggers go with it.") if tools.entry.form == "sides" else ""
    canvas.button(deleting, tr("Delete"), tools.delete if now else None, look="danger", size=SMALL, tip=tip)


def draw_faults(
    canvas: Canvas, room: Rect, faults: Sequence[PlacedFault], go_to: Callable[[PlacedFault], None]
) -> None:
    """The first that fit. A click goes to one."""
    if not faults:
        canvas.text(tr("No faults: the map can be played."), room.topleft, SMALL, theme.GOOD, width=room.width)
    for number, placed in enumerate(faults[: room.height // 19], 1):
        row, (_, place, cause) = cut_top(room, 19, 0), placed.fault
        key = place.removeprefix(format_path(placed.entry.path)).lstrip(".")
        where = "".join(f"{part}: " for part in (placed.entry.path and placed.entry.title.strip(), key) if part)
        words = tr("! {number} of {count}  {fault}", number=number, count=len(faults), fault=where + cause)
        words = tr("Note  {remark}", remark=where + cause) if placed.warning else words
        canvas.widget(row, f"fault {number}", partial(go_to, placed), f"{place}: {cause}" if place else cause)
        canvas.text(words, row.topleft, SMALL, theme.MUTED if placed.warning else theme.BAD, width=row.width)


def draw_trial(canvas: Canvas, room: Rect, trial: TrialRun, report: Callback) -> None:
    canvas.button(cut_right(room, 80).inflate(0, -40), tr("Report"), report, size=SMALL)
    canvas.caption(trial_report.progress(trial), cut_top(room, 16, 4).topleft, room.width)
    share = len(trial.battles) / max(1, trial.wanted)
    theme.bar(canvas.surface, canvas.pixels(cut_top(room, 6)), share, theme.ACCENT, theme.LINE)
    text_view(canvas, room, "test results", "  ·  ".join(trial_report.summary(trial)), SMALL)
