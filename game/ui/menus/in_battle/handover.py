"""The hotseat handover screen. It is given only a name and a side, so it can reveal nothing of the battle."""

from collections.abc import Callable

from pygame import Rect

from game.language import proper, tr
from game.ui import theme
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import centred, cut_top

HANDOVER_DELAY = 0.4
"""Seconds in which a second press of the key that ended a turn does not dismiss the handover screen."""
LATE_DELAY = 3.0
"""Seconds after the clock has run out in which a key or click is taken as meant for the orders that it cut short."""


class CurtainScene(Scene):
    """Covers a player's screen until they are back. Escape does not lift it."""

    keys = ("play",)
    navigable = False

    def __init__(self, app: SceneManager, side: int, name: str) -> None:
        super().__init__(app)
        self._side, self._name, self._guard = side, name, HANDOVER_DELAY
        app.notices.toasts.clear()

    @property
    def busy(self) -> bool:
        return self._guard > 0

    def update(self, seconds: float) -> None:
        self._guard -= seconds

    def back(self) -> None:
        pass

    def act(self, action: str) -> bool:
        if onward := action in ("commit", "confirm"):
            self._lift()
        return onward

    def _lift(self) -> None:
        if self._guard <= 0:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        draw_handover(
            canvas, self._side, self._name, self._lift, self.key_label("commit"), tr("Everyone else, look away.")
        )


def draw_handover(
    canvas: Canvas, side: int, name: str, lift: Callable[[], object] | None, key: str, words: str
) -> None:
    room, name = centred(canvas.rect, 640, 330), proper(name)
    emblem = canvas.pixel(cut_top(room, 96, 12).center)
    theme.side_mark(canvas.surface, side, emblem, canvas.px(36))
    theme.side_mark(canvas.surface, side, emblem, canvas.px(29), theme.BACKDROP)
    canvas.text(str(side + 1), (room.centerx, room.top - 60), 26, theme.side_colour(side), bold=True, anchor="center")
    canvas.text(tr("Pass the screen to"), cut_top(room, 24, 0).center, BODY, theme.MUTED, anchor="center")
    size = next((size for size in (36, 26) if canvas.width_of(name, size, True) <= room.width), 18)
    canvas.text(name, cut_top(room, 56, 16).center, size, bold=True, anchor="center", width=room.width)
    button = Rect(0, 0, 240, 52).move_to(center=cut_top(room, 52, 20).center)
    canvas.button(button, tr("I am ready"), lift, note=key, look="primary")
    canvas.paragraph(words, room, SMALL, theme.MUTED, centred=True)
