"""Form widgets. Each is given its value when it is drawn, and calls `change` with a new one."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise

import pygame
from pygame import Event, Rect

from game.language import tr
from game.ui import theme
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.controls import Callback, Control, OnChange, Pixel, T

_SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_SHIFT_STEPS = 5


def labelled(canvas: Canvas, rect: Rect, label: str, share: float = 0.4) -> Rect:
    """Writes a label at the left of a row, and returns the rest of the row."""
    width = int(rect.width * share)
    canvas.text(label, rect.midleft, BODY, theme.MUTED, anchor="midleft", width=width - 6)
    return Rect(rect.left + width, rect.top, rect.width - width, rect.height)


def _polyline(canvas: Canvas, centre: theme.Point, colour: theme.Colour, *offsets: theme.Point) -> None:
    for start, end in pairwise(canvas.pixel((centre[0] + dx, centre[1] + dy)) for dx, dy in offsets):
        pygame.draw.aaline(canvas.surface, colour, start, end, max(1, canvas.px(2)))


def chevron(canvas: Canvas, centre: theme.Point, way: int, colour: theme.Colour) -> None:
    _polyline(canvas, centre, colour, (-2 * way, -5), (3 * way, 0), (-2 * way, 5))


def check_mark(canvas: Canvas, centre: theme.Point) -> None:
    _polyline(canvas, centre, theme.GOOD, (-6, 0), (-2, 4), (6, -5))


def _arrow_keys(turn: OnChange[int], leap: int = 1) -> Callable[[Event], bool]:
    def typed(event: Event) -> bool:
        if event.key in _SIDEWAYS:
            turn(_SIDEWAYS[event.key] * (leap if event.mod & pygame.KMOD_SHIFT else 1))
        return event.key in _SIDEWAYS

    return typed


def _spinner(canvas: Canvas, rect: Rect, control: Control, shown: str, turn: OnChange[int]) -> None:
    canvas.box(rect, theme.HOVER if canvas.hovered(control) and control.press else theme.RAISED)
    end = min(28, rect.width // 4)
    for way, word, left in ((-1, "less", rect.left), (1, "more", rect.right - end)):
        place = Rect(left, rect.top, end, rect.height)
        arrow = canvas.widget(place, f"{control.name}: {word}", partial(turn, way), control.tip)
        arrow.focusable, arrow.owner = False, control.name
        if canvas.hovered(arrow):
            canvas.box(place, theme.HOVER)
        chevron(canvas, place.center, way, theme.TEXT if canvas.hovered(arrow) else theme.MUTED)
    canvas.text(shown, rect.center, BODY, anchor="center", width=rect.width - 2 * end)
    canvas.focus_ring(control)


def choice(
    canvas: Canvas,
    rect: Rect,
    name: str,
    options: Mapping[T, str],
    value: T,
    change: OnChange[T],
    tip: str = "",
    browse: Callback | None = None,
) -> None:
    """A spinner that cycles through options. A click on its middle calls `browse`, or else takes the next."""
    values = list(options)

    def turn(way: int) -> None:
        change(values[(values.index(value) + way) % len(values) if value in values else 0])

    control = canvas.widget(rect, name, browse or (lambda: turn(1)), tip)
    control.typed = _arrow_keys(turn)
    _spinner(canvas, rect, control, options.get(value, str(value)), turn)


def stepper(
    canvas: Canvas, rect: Rect, name: str, value: int, span: range, change: OnChange[int], tip: str = ""
) -> None:
    """A number in `span`, which the arrows and the wheel move by its step; with Shift, by five."""

    def turn(way: int) -> None:
        change(max(span[0], min(span[-1], value + way * span.step)))

    control = canvas.widget(rect, name, None, tip)
    control.typed, control.wheel = _arrow_keys(turn, _SHIFT_STEPS), turn
    _spinner(canvas, rect, control, str(value), turn)


def slider(
    canvas: Canvas,
    rect: Rect,
    name: str,
    value: int,
    span: range,
    change: OnChange[int],
    tip: str = "",
    unit: str = "",
) -> None:
    track = Rect(rect.left + 8, rect.centery - 3, rect.width - (62 if unit else 46), 6)
    groove = canvas.pixels(track)

    def drag(pixel: Pixel) -> None:
        wanted = span[0] + (pixel[0] - groove.left) / max(1, groove.width) * (span[-1] - span[0])
        change(min(span, key=lambda step: abs(step - wanted)))

    control = canvas.widget(Rect(rect.topleft, (track.width + 16, rect.height)), name, None, tip)
    control.drag = drag
    control.typed = _arrow_keys(lambda way: change(max(span[0], min(span[-1], value + way * span.step))), _SHIFT_STEPS)
    share = max(0, min(1, (value - span[0]) / (span[-1] - span[0])))
    theme.bar(canvas.surface, groove, share, theme.ACCENT, theme.LINE)
    knob = Rect(0, 0, 14, 14).move_to(center=(track.left + round(track.width * share), track.centery))
    canvas.box(knob, theme.TEXT if canvas.hovered(control) else theme.ACCENT, radius=7)
    canvas.text(f"{value}{unit}", rect.midright, BODY, anchor="midright")
    canvas.focus_ring(control)


def toggle(canvas: Canvas, rect: Rect, name: str, on: bool, change: OnChange[bool], tip: str = "") -> None:
    control = canvas.widget(Rect(rect.topleft, (min(rect.width, 96), rect.height)), name, lambda: change(not on), tip)
    switch = Rect(rect.left + 4, rect.centery - 11, 42, 22)
    canvas.box(switch, theme.ACCENT if on else theme.LINE, theme.TEXT if canvas.hovered(control) else None, 11)
    canvas.box(Rect(switch.left + (23 if on else 3), switch.top + 3, 16, 16), theme.INK if on else theme.MUTED)
    canvas.text(tr("On") if on else tr("Off"), (switch.right + 10, rect.centery), BODY, anchor="midleft")
    canvas.focus_ring(control)
