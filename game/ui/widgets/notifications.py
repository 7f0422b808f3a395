"""Notifications over every scene: toasts, and the tooltip."""

from dataclasses import dataclass

from pygame import Rect

from game.ui import theme
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.controls import Control

_TIP_DELAY = 0.45
_MAX_TOASTS = 3
_DISMISS_SECONDS = 1.5


@dataclass
class Toast:
    words: str
    bad: bool
    seconds: float
    lasting: bool = False
    """It is about the match or its save, and so outlasts the orders being given."""

    @property
    def colour(self) -> theme.Colour:
        return theme.BAD if self.bad else theme.ACCENT


class Notifications:
    def __init__(self) -> None:
        self.toasts: list[Toast] = []
        self._subject: Control | None = None
        self._rested = 0.0
        self._asked = False

    @property
    def tip(self) -> str:
        """The tooltip on show."""
        return self._subject.tip if self._subject and (self._asked or self._rested >= _TIP_DELAY) else ""

    def add(self, words: str, bad: bool, lasting: bool = False) -> None:
        reading_time = min(20, 2.5 + len(words) / 20)
        others = [toast for toast in self.toasts if toast.words != words]
        self.toasts = [*others, Toast(words, bad, reading_time, lasting)][-_MAX_TOASTS:]

    def dismiss_passing(self) -> None:
        self.toasts = [toast for toast in self.toasts if toast.lasting]

    def dismiss_soon(self) -> None:
        """Shortens the toasts once the player acts. Errors keep their full time."""
        for toast in self.toasts:
            toast.seconds = toast.seconds if toast.bad else min(toast.seconds, _DISMISS_SECONDS)

    def update(self, seconds: float, subject: Control | None, asked: bool = False) -> bool:
        """Advances the timers. `subject` is the hovered or focused control. True if a redraw is needed."""
        before = self.tip, len(self.toasts)
        self._asked = asked
        same = subject and self._subject and subject.name == self._subject.name
        self._subject, self._rested = subject, self._rested + seconds if same else 0
        for toast in self.toasts:
            toast.seconds -= seconds
        self.toasts = [toast for toast in self.toasts if toast.seconds > 0]
        return before != (self.tip, len(self.toasts))

    def draw(self, canvas: Canvas) -> None:
        area, line, hanging = canvas.toast_area, canvas.toast_line, list(self.toasts)
        if line and hanging and len(canvas.wrap(hanging[-1].words, line.width - 24, SMALL, True)) == 1:
            toast = hanging.pop()
            canvas.box(line, theme.mix(theme.BACKDROP, toast.colour, 0.3), toast.colour, 6)
            canvas.text(toast.words, line.center, BODY, bold=True, anchor="center", width=line.width - 24)
        top, widest = area.top, min(560, area.width - 26)
        for toast in hanging:
            box = _box_for(canvas, toast.words, widest, BODY).move_to(midtop=(area.centerx, top))
            _bubble(canvas, box, toast.words, BODY, toast.colour)
            top = box.bottom + 6
        if self._subject and self.tip:
            about = canvas.logical(self._subject.rect)
            if self._asked:
                canvas.box(about.inflate(6, 2).clip(canvas.rect), None, theme.TEXT, 6)
            box = _box_for(canvas, self.tip, 340, SMALL).move_to(midtop=(about.centerx, about.bottom + 6))
            if box.bottom > canvas.rect.bottom - 4:
                box.bottom = about.top - 6
            _bubble(canvas, box.clamp(canvas.rect.inflate(-8, -8)), self.tip, SMALL, theme.FAINT)


def _box_for(canvas: Canvas, words: str, widest: int, size: int) -> Rect:
    width = max(canvas.width_of(line, size) for line in canvas.wrap(words, widest, size)) + 2
    return Rect(0, 0, width + 24, min(canvas.height_of(words, width, size), canvas.rect.height // 2) + 16)


def _bubble(canvas: Canvas, box: Rect, words: str, size: int, edge: theme.Colour) -> None:
    canvas.box(box, theme.BACKDROP, edge)
    canvas.paragraph(words, box.inflate(-24, -16), size)
