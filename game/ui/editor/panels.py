"""The editor's side panels: terrain tools, the list of entries, faults and test results."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.content.io.validation import format_path
from game.content.maps.grid import START_DIGITS
from game.content.vocabulary import MAX_MAP_SIZE
from game.editor import shapes
from game.editor.checking import PlacedFault
from game.editor.forms import entries
from game.editor.trial import TrialRun
from game.grid.tiles import Tile
from game.ui import theme
from game.ui.editor.tools import TERRAIN_TOOLS, BoardTools
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import Callback
from game.ui.widgets.forms import labelled, stepper
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view
from game.words.names import tile_name

_MARKS = {
    **{tile.value: tile_name(tile).capitalize() for tile in Tile},
    **{digit: f"Start {digit}" for digit in START_DIGITS},
}
_MARKS[Tile.BRUSH] = "Bushes"  # A tool is called Brush too.
_SIZES = range(4, MAX_MAP_SIZE + 1)
_Cell = tuple[str, Callback | None, bool, str]


def _grid(canvas: Canvas, room: Rect, across: int, height: int, cells: Sequence[_Cell]) -> None:
    for first in range(0, len(cells), across):
        places = columns(cut_top(room, height, 3), *[1] * across, gap=3)
        for (label, press, selected, tip), place in zip(cells[first : first + across], places, strict=False):
            canvas.button(place, label, press, selected=selected, tip=tip, size=SMALL - 1)
    cut_top(room, 0, 5)


def draw_terrain_panel(canvas: Canvas, room: Rect, tools: BoardTools, key: Callable[[str], str]) -> None:
    height, document = min(30, (room.height - 24) // 17 - 3), tools.document
    chosen = [(name.title(), partial(tools.choose, name), tools.tool == name, key(name)) for name in TERRAIN_TOOLS]
    _grid(canvas, room, 2, height, chosen)
    marks = [(title, partial(_take_mark, tools, mark), tools.mark == mark, "") for mark, title in _MARKS.items()]
    _grid(canvas, room, 2, height, marks)
    whole = "Mirrors the selection, or else the whole map, with all that stands there"
    edits: list[_Cell] = [
        ("Copy", tools.copy if tools.box else None, False, key("copy")),
        ("Paste", tools.paste, tools.tool == "paste", key("paste")),
        ("Mirror across", partial(tools.mirror, True), False, whole),
        ("Mirror down", partial(tools.mirror, False), False, whole),
    ]
    _grid(canvas, room, 2, height, edits)
    width, depth = len(document.rows[0]), len(document.rows)
    tip = "At the right and bottom edges. The wheel and Shift+arrows go faster."
    place = labelled(canvas, cut_top(room, height, 3), "Width")
    stepper(canvas, place, "width", width, _SIZES, lambda size: _resize(tools, size, depth), tip)
    place = labelled(canvas, cut_top(room, height, 3), "Height")
    stepper(canvas, place, "height", depth, _SIZES, partial(_resize, tools, width), tip)


def _resize(tools: BoardTools, width: int, height: int) -> None:
    tools.cancel()
    shapes.resize(tools.document, width, height)


def _take_mark(tools: BoardTools, mark: str) -> None:
    tools.mark = mark
    if tools.tool in ("select", "paste"):
        tools.choose("brush")


def draw_entry_panel(canvas: Canvas, room: Rect, tools: BoardTools, add: Callback, show: Callback) -> None:
    listed = entries(tools.document)
    now = next((index for index, entry in enumerate(listed) if entry.path == tools.entry.path), 0)
    tools.entry = listed[now]
    adding, deleting = columns(cut_bottom(room, 32), 1, 1)

    def choose(index: int) -> None:
        tools.entry, tools.pick = listed[index], None
        show()

    list_box(canvas, room, "entries", [ListItem(entry.title) for entry in listed], now, choose)
    canvas.button(adding, "Add…", add, size=SMALL)
    tip = "Its starts, units, goals and triggers go with it." if tools.entry.form == "sides" else ""
    canvas.button(deleting, "Delete", tools.delete if now else None, look="danger", size=SMALL, tip=tip)


def draw_faults(
    canvas: Canvas, room: Rect, faults: Sequence[PlacedFault], go_to: Callable[[PlacedFault], None]
) -> None:
    """The first that fit. A click goes to one."""
    if not faults:
        canvas.text("No faults: the map can be played.", room.topleft, SMALL, theme.GOOD, width=room.width)
    for number, placed in enumerate(faults[: room.height // 19], 1):
        row, (_, place, cause) = cut_top(room, 19, 0), placed.fault
        key = place.removeprefix(format_path(placed.entry.path)).lstrip(".")
        where = "".join(f"{part}: " for part in (placed.entry.path and placed.entry.title.strip(), key) if part)
        words = f"{'Note' if placed.warning else f'! {number} of {len(faults)}'}  {where}{cause}"
        canvas.widget(row, f"fault {number}", partial(go_to, placed), f"{place}: {cause}" if place else cause)
        canvas.text(words, row.topleft, SMALL, theme.MUTED if placed.warning else theme.BAD, width=row.width)


def draw_trial(canvas: Canvas, room: Rect, trial: TrialRun) -> None:
    canvas.caption(f"Test: {trial.played} of {trial.wanted} battles", cut_top(room, 16, 4).topleft, room.width)
    share = trial.played / max(1, trial.wanted)
    theme.bar(canvas.surface, canvas.pixels(cut_top(room, 6)), share, theme.ACCENT, theme.LINE)
    sides = trial.scenario.field.sides
    lines = [
        f"{'Drawn' if side is None else f'{sides[side].name} won'}: {n}" for side, n in trial.winners.most_common()
    ]
    lines += [f"By {ending.replace('_', ' ')}: {count}" for ending, count in trial.endings.most_common()]
    lines += [f"{trial.turns / trial.played:.1f} turns a battle"] if trial.played else []
    text_view(canvas, room, "test results", "  ·  ".join(lines), SMALL)
