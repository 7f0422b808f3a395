"""The log panel beside the board. Its lines are in plain words, with the dice in their tooltips."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import Rect

from game.language import tr
from game.ui import theme
from game.ui.battle_log import BattleLog, LogLine
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import Callback
from game.ui.widgets.layout import cut_left, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view

INDENT = 16
_LINE_COLOURS = {"heading": theme.MUTED, "major": theme.GOLD, "usual": theme.TEXT, "minor": theme.MUTED}
OnLine = Callable[[LogLine], object]


class LogButton(NamedTuple):
    label: str
    press: Callback
    tip: str


def line_height(canvas: Canvas, line: LogLine, width: int, dice: bool = False) -> int:
    """`width` is that of its text."""
    if line.weight == "heading":
        return 26
    detail = canvas.height_of(line.detail, width, 12) if dice and line.detail else 0
    return canvas.height_of(line.text, width, SMALL, line.weight == "major") + detail + 5


def line_tip(line: LogLine, clickable: bool) -> str:
    return "\n".join(filter(None, (line.detail, line.legend, tr("Click to see this moment.") if clickable else "")))


def draw_log(
    canvas: Canvas,
    rect: Rect,
    log: BattleLog,
    dice: bool = False,
    show: OnLine | None = None,
    buttons: Sequence[LogButton] = (),
    current: int | None = None,
) -> None:
    """Draws the log, scrolled to the newest line unless the player has scrolled back.

    `dice` puts each roll under its line, `show` takes a click on a line, and `current` is a line to keep in view.
    """
    canvas.panel(rect)
    inner, memory = rect.inflate(-20, -16), canvas.controls.memory
    head = cut_top(inner, 18, 4)
    widths = [canvas.width_of(button.label, 12, True) + 14 for button in buttons]
    squeeze = min(1.0, (head.width + 8 - 3 * len(widths)) / max(1, sum(widths)))
    for (label, press, tip), wide in zip(reversed(buttons), reversed(widths), strict=True):
        place = cut_right(head, int(wide * squeeze), 3).inflate(0, 4).move(0, -1)
        canvas.button(place, label, press, tip=tip, size=12).focusable = False
    if canvas.width_of(tr("Log").upper(), 12, True) <= head.width:
        canvas.caption(tr("Log"), head.topleft)
    width = inner.width - SCROLL_BAR - INDENT
    heights = _heights(canvas, log, width, inner.height, dice)
    if current is None:
        if memory.get("log", 0) >= memory.get("log end", 0):
            memory["log"] = len(log.lines)
    elif memory.get("log current") != current:
        memory["log current"] = current
        memory["log"] = _first_shown(heights, memory.get("log", 0), current, inner.height * 3 // 4)
    shown = -1
    for shown, place in scroll_view(canvas, inner, "log", heights):
        place.width = width + INDENT
        draw_line(canvas, log.lines[shown], place, f"log line {shown}", dice, show, shown == current)
    memory["log end"] = memory["log"] if shown == len(log.lines) - 1 else len(log.lines)


def _first_shown(heights: list[int], first: int, wanted: int, room: int) -> int:
    """The least scrolling that brings the wanted line within `room` of the top."""
    top = wanted
    while top > first and (room := room - heights[top]) >= heights[top - 1]:
        top -= 1
    return top


def _heights(canvas: Canvas, log: BattleLog, width: int, most: int, dice: bool) -> list[int]:
    """Each line is wrapped once, since wrapping them all in every frame would cost more than drawing the board."""
    lines, heights = _measured(log, width, most, canvas.scale, dice)
    while lines and (len(lines) > len(log.lines) or lines[-1] is not log.lines[len(lines) - 1]):
        del lines[-1], heights[-1]
    fresh = log.lines[len(lines) :]
    lines += fresh
    heights += [min(most, line_height(canvas, line, width, dice)) for line in fresh]
    return heights


@lru_cache(maxsize=4)
def _measured(log: BattleLog, width: int, most: int, scale: float, dice: bool) -> tuple[list[LogLine], list[int]]:
    return [], []


def draw_line(
    canvas: Canvas,
    line: LogLine,
    place: Rect,
    name: str,
    dice: bool = False,
    show: OnLine | None = None,
    current: bool = False,
) -> None:
    control = canvas.region(place, "", show and partial(show, line), line_tip(line, show is not None), name)
    control.focusable = False
    if current or (show and canvas.hovered(control)):
        canvas.box(place.inflate(8, 0).move(0, -1), theme.RAISED, theme.TEXT if current else None, 4)
    if line.weight == "heading":
        draw_heading(canvas, line.text, place)
        return
    if line.side is not None:
        theme.side_mark(canvas.surface, line.side, canvas.pixel((place.left + 5, place.top + 10)), canvas.px(4))
    cut_left(place, INDENT, 0)
    used = canvas.paragraph(line.text, place, SMALL, _LINE_COLOURS[line.weight], bold=line.weight == "major")
    if dice:
        cut_top(place, used.height, 0)
        canvas.paragraph(line.detail, place, 12, theme.MUTED)


def draw_heading(canvas: Canvas, words: str, place: Rect) -> None:
    end = canvas.text(words, (place.left, place.centery), 12, theme.ACCENT, bold=True, anchor="midleft").right
    canvas.box(Rect(end + 8, place.centery, place.right - end - 8, 1), theme.LINE, radius=0)
