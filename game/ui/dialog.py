"""Modal dialogs: a message or a question over the scene that raised it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.ui import theme
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import HEADING, ButtonStyle, Canvas
from game.ui.widgets.layout import centred, columns, cut_bottom, cut_top
from game.ui.widgets.lists import SCROLL_BAR, text_view

_NARROWEST_TOAST, _TALLEST_TOAST = 160, 140


class DialogButton(NamedTuple):
    label: str
    then: Callable[[], object] | None = None
    look: ButtonStyle = "plain"


def dialog_frame(canvas: Canvas, title: str, width: int, height: int) -> Rect:
    """Draws a titled panel round a content area of this size, and returns that area."""
    outer = centred(canvas.rect.inflate(-24, -24), width + 48, height + 84)
    canvas.panel(outer, theme.PANEL, theme.LINE, 12)
    beside, above = Rect(12, 12, outer.left - 24, outer.bottom), Rect(12, 12, canvas.rect.width - 24, outer.top - 24)
    canvas.toast_area = beside if beside.width >= _NARROWEST_TOAST and above.height < _TALLEST_TOAST else above
    canvas.toast_line = None
    room = outer.inflate(-48, -44)
    canvas.text(title, cut_top(room, 28, 12).topleft, HEADING, bold=True, width=room.width)
    return room


class Dialog(Scene):
    """Enter presses the primary button, or else the first, which should be the harmless one. Escape presses none."""

    overlay = True

    def __init__(self, app: SceneManager, title: str, words: str, answers: Sequence[DialogButton]) -> None:
        super().__init__(app)
        self.title, self.words, self.answers = title, words, answers
        self.controls.focus = f"answer {next((n for n, answer in enumerate(answers) if answer.look == 'primary'), 0)}"

    def draw(self, canvas: Canvas) -> None:
        width = 620 if len(self.words) > 300 or len(self.answers) > 4 else 460
        room = dialog_frame(canvas, self.title, width, canvas.height_of(self.words, width - SCROLL_BAR) + 60)
        places = columns(cut_bottom(room, 40, 16), *[1] * max(2, len(self.answers)))
        text_view(canvas, room, "message", self.words)
        for number, (answer, place) in enumerate(zip(self.answers, places[-len(self.answers) :], strict=True)):
            canvas.button(place, answer.label, partial(self._give, answer), look=answer.look, name=f"answer {number}")

    def _give(self, answer: DialogButton) -> None:
        self.app.pop()
        if answer.then:
            answer.then()
