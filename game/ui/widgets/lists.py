"""Scrolling lists and text. They scroll by whole rows, so no text is ever cut by an edge."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from game.ui import theme
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.controls import CONFIRM_KEYS, Callback, Control, OnChange, Pixel

SCROLL_BAR = 12


class ListItem(NamedTuple):
    title: str
    note: str = ""
    """A second line."""
    aside: str = ""
    """At the right, such as a price."""
    tip: str = ""


def _rows_moved(key: int, page: int, count: int) -> int:
    moves = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
    return (moves | {pygame.K_HOME: -count, pygame.K_END: count}).get(key, 0)


def scroll_view(
    canvas: Canvas, rect: Rect, name: str, heights: Sequence[int], ring: bool = True, about: Hashable = None
) -> Iterator[tuple[int, Rect]]:
    """Yields the visible rows and their rectangles. The wheel, the bar and the keys scroll them.

    It goes back to the top whenever it is `about` something else.
    """
    control = canvas.widget(rect, name, None)
    memory, name = canvas.controls.memory, control.name
    if about is not None and memory.get(f"{name} about") != (subject := hash(about)):
        memory |= {f"{name} about": subject, name: 0}
    last, room = len(heights), rect.height
    while last and (room := room - heights[last - 1]) >= 0:
        last -= 1
    first = memory[name] = max(0, min(memory.get(name, 0), last))

    def scroll(rows: int) -> bool:
        memory[name] = max(0, min(last, memory[name] + rows))
        return memory[name] != first

    control.focusable = last > 0
    control.wheel = lambda notches: scroll(-3 * notches)
    control.typed = lambda event: scroll(_rows_moved(event.key, max(1, len(heights) - last - 1), last))
    if last:
        _scroll_bar(canvas, rect, control, last, len(heights))
    top = rect.top
    for index in range(first, len(heights)):
        if top + heights[index] > rect.bottom:
            break
        yield index, Rect(rect.left, top, rect.width - (SCROLL_BAR if last else 0), heights[index])
        top += heights[index]
    if ring:
        canvas.focus_ring(control, 4)


def _scroll_bar(canvas: Canvas, rect: Rect, owner: Control, last: int, count: int) -> None:
    memory = canvas.controls.memory
    bar = canvas.widget(Rect(rect.right - SCROLL_BAR, rect.top, SCROLL_BAR, rect.height), f"{owner.name}: scroll", None)
    length = max(24, rect.height * (count - last) // count)

    def drag(pixel: Pixel) -> None:
        travelled = pixel[1] / canvas.scale - rect.top - length / 2
        memory[owner.name] = max(0, min(last, round(travelled / max(1, rect.height - length) * last)))

    bar.focusable, bar.drag = False, drag
    canvas.box(Rect(rect.right - 6, rect.top, 5, rect.height), theme.INK, radius=2)
    thumb = Rect(rect.right - 6, rect.top + (rect.height - length) * memory[owner.name] // last, 5, length)
    canvas.box(thumb, theme.MUTED if canvas.hovered(bar) else theme.FAINT, radius=2)


def list_box(
    canvas: Canvas,
    rect: Rect,
    name: str,
    rows: Sequence[ListItem],
    chosen: int,
    choose: OnChange[int],
    enter: Callback | None = None,
    emblem: Callable[[int, Rect], object] | None = None,
) -> None:
    """A list with one selected row. Enter or a double click calls `enter`; `emblem` draws a row's icon."""
    controls, height = canvas.controls, 52 if any(row.note for row in rows) else 34
    page = max(1, rect.height // height)
    if (controls.memory.get(f"{name} chosen"), controls.memory.get(f"{name} page")) != (chosen, page):
        controls.memory |= {f"{name} chosen": chosen, f"{name} page": page}
        controls.memory[name] = max(chosen - page + 1, min(chosen, controls.memory.get(name, 0)))

    def click(index: int) -> None:
        choose(index)
        if enter and controls.double:
            enter()

    def typed(event: Event) -> bool:
        if enter and event.key in CONFIRM_KEYS:
            enter()
            return True
        wanted = max(0, min(len(rows) - 1, chosen + _rows_moved(event.key, page, len(rows))))
        if wanted != chosen:
            choose(wanted)
        return wanted != chosen

    for index, place in scroll_view(canvas, rect, name, [height] * len(rows), ring=False):
        place.height -= 2
        line = canvas.region(place, rows[index].title, partial(click, index), rows[index].tip, f"{name} {index}")
        line.focusable, line.owner = False, name
        if index == chosen or canvas.hovered(line):
            canvas.box(place, theme.RAISED, theme.ACCENT if index == chosen else None)
        if index == chosen and controls.by_keyboard and controls.focus == name:
            theme.panel(canvas.surface, line.rect, None, theme.TEXT, canvas.px(8), max(1, canvas.px(2)))
        if emblem:
            emblem(index, Rect(place.left + 6, place.top + 4, place.height - 8, place.height - 8))
            place.update(place.left + place.height - 6, place.top, place.width - place.height + 6, place.height)
        draw_row(canvas, place.inflate(-20, 0), rows[index])
    controls.drawn[name].typed, controls.drawn[name].focusable = typed, bool(rows)


def draw_row(canvas: Canvas, place: Rect, row: ListItem) -> None:
    middle = place.centery - (9 if row.note else 0)
    spare = max(place.width // 2, place.width - canvas.width_of(row.title, BODY, True) - 12)
    aside = canvas.text(row.aside, (place.right, middle), SMALL, theme.MUTED, anchor="midright", width=spare)
    room = place.width - aside.width - (8 if row.aside else 0)
    canvas.text(row.title, (place.left, middle), BODY, bold=bool(row.note), anchor="midleft", width=room)
    canvas.text(row.note, (place.left, middle + 20), SMALL, theme.MUTED, anchor="midleft", width=place.width)


def text_view(
    canvas: Canvas, rect: Rect, name: str, words: str, size: int = BODY, colour: theme.Colour = theme.TEXT
) -> None:
    """Wrapped text that scrolls."""
    lines = canvas.wrap(words, rect.width - SCROLL_BAR, size)
    for index, place in scroll_view(canvas, rect, name, [canvas.line_height(size)] * len(lines), about=words):
        canvas.text(lines[index], place.topleft, size, colour)
