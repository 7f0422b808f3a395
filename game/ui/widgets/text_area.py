"""A text box of several lines."""

from bisect import bisect_right

import pygame
from pygame import Event, Rect

from game.ui import theme
from game.ui.input.keyboard import latin_key
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import OnChange, Pixel
from game.ui.widgets.text_input import TextBuffer, is_passed_on

_UP_AND_DOWN = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class _Lines:
    """Wrapped text, and the way between a place in it and a line with a distance from its left."""

    def __init__(self, text: str, size: int, width: int) -> None:
        self.size, self.words, self.starts = size, list[str](), list[int]()
        first = 0
        for paragraph in text.split("\n"):
            at = 0
            for line in theme.wrap(paragraph, size, width):
                at = paragraph.index(line, at) if line else len(paragraph)
                self.words.append(line)
                self.starts.append(first + at)
                at += len(line)
            first += len(paragraph) + 1

    def line_of(self, place: int) -> int:
        return bisect_right(self.starts, place) - 1

    def x_of(self, line: int, place: int) -> int:
        return theme.text_width(self.words[line][: max(0, place - self.starts[line])], self.size)

    def place_at(self, line: int, x: int) -> int:
        line = max(0, min(line, len(self.words) - 1))
        places = range(self.starts[line], self.starts[line] + len(self.words[line]) + 1)
        return min(places, key=lambda place: abs(self.x_of(line, place) - x))


def text_area(
    canvas: Canvas, rect: Rect, name: str, text: str, change: OnChange[str], *, longest: int, tip: str = ""
) -> None:
    """As `text_field`, but Enter begins a line, and the box scrolls to its caret or by the wheel."""
    control, controls = canvas.widget(rect, name, None, tip), canvas.controls
    memory, focused = controls.memory, controls.focus == control.name
    caret, anchor, scroll = (f"{control.name} {part}" for part in ("caret", "anchor", "scroll"))
    typing, shown = TextBuffer(text, longest, multiline=True), TextBuffer(text, 2 * longest, multiline=True)
    for buffer in (typing, shown):
        buffer.move(memory.get(anchor, len(text)), selecting=False)
        buffer.move(memory.get(caret, len(text)), selecting=True)
    if focused and controls.composition:
        shown.insert(controls.composition)
        shown.anchor = typing.selection.start
    room, size = canvas.pixels(rect.inflate(-20, -10)), canvas.font_size(SMALL)
    lines, height = _Lines(shown.text, size, room.width), theme.line_height(size)
    page, now = max(1, room.height // height), lines.line_of(shown.caret)
    if not focused:
        memory.pop(f"{scroll} for", None)
    elif memory.get(f"{scroll} for") != shown.caret:
        memory |= {f"{scroll} for": shown.caret, scroll: max(now - page + 1, min(now, memory.get(scroll, 0)))}
    first = memory[scroll] = max(0, min(memory.get(scroll, 0), len(lines.words) - page))

    canvas.box(rect, theme.INK, theme.ACCENT if focused else theme.FAINT if canvas.hovered(control) else theme.LINE)
    for line in range(first, min(first + page, len(lines.words))):
        top = room.top + (line - first) * height
        if focused:
            left, right = (lines.x_of(line, end) for end in sorted((shown.caret, shown.anchor)))
            canvas.surface.fill(theme.mix(theme.INK, theme.ACCENT, 0.4), (room.left + left, top, right - left, height))
        theme.text(canvas.surface, lines.words[line], (room.left, top), size)
    control.caret = Rect(room.left + lines.x_of(now, shown.caret), room.top + (now - first) * height, 1, height)
    if focused and first <= now < first + page:
        canvas.surface.fill(theme.TEXT, control.caret.move_to(width=max(1, canvas.px(1))))
    if (count := len(lines.words)) > page:
        thumb = Rect(room.right + 2, room.top + room.height * first // count, 3, room.height * page // count)
        canvas.surface.fill(theme.FAINT, thumb)
        control.wheel = lambda notches: memory.update({scroll: first - notches})

    def keep() -> None:
        memory[caret], memory[anchor] = typing.caret, typing.anchor
        if typing.text != text:
            change(typing.text)

    def typed(event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            typing.insert(event.text)
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            typing.insert("\n")
        elif event.key in _UP_AND_DOWN and 0 <= (line := now + _UP_AND_DOWN[event.key]) < len(lines.words):
            typing.move(lines.place_at(line, lines.x_of(now, shown.caret)), bool(event.mod & pygame.KMOD_SHIFT))
        elif event.key in (pygame.K_HOME, pygame.K_END):
            end = lines.place_at(now, room.width * (event.key == pygame.K_END))
            typing.move(end, bool(event.mod & pygame.KMOD_SHIFT))
        elif is_passed_on(event):
            return False
        else:
            typing.key(latin_key(event), event.mod)
        keep()
        return True

    def point(pixel: Pixel) -> None:
        for (x, y), selecting in ((controls.pressed_at, False), (pixel, True)):
            typing.move(lines.place_at(first + (y - room.top) // height, x - room.left), selecting)
        keep()

    control.typed, control.drag, control.takes_text = typed, point, True
