"""The hotseat handover screen. It is given only a name and a side, so it can reveal nothing of the battle."""

from collections.abc import Callable

from pygame import Rect

from game.ui import theme
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import centred, cut_top

HANDOVER_DELAY = 0.4
"""Seconds in which a second press of the key that ended a turn does not dismiss the handover screen."""


def draw_handover(canvas: Canvas, side: int, name: str, lift: Callable[[], object], key: str) -> None:
    room = centred(canvas.rect, 640, 330)
    emblem = canvas.pixel(cut_top(room, 96, 12).center)
    theme.side_mark(canvas.surface, side, emblem, canvas.px(36))
    theme.side_mark(canvas.surface, side, emblem, canvas.px(29), theme.BACKDROP)
    canvas.text(str(side + 1), (room.centerx, room.top - 60), 26, theme.side_colour(side), bold=True, anchor="center")
    canvas.text("Pass the screen to", cut_top(room, 24, 0).center, BODY, theme.MUTED, anchor="center")
    size = next((size for size in (36, 26) if canvas.width_of(name, size, True) <= room.width), 18)
    canvas.text(name, cut_top(room, 56, 16).center, size, bold=True, anchor="center", width=room.width)
    button = Rect(0, 0, 240, 52).move_to(center=cut_top(room, 52, 20).center)
    canvas.button(button, "I am ready", lift, note=key, look="primary")
    words = "Everyone else, look away. You will first see what has happened since you last looked."
    canvas.paragraph(words, room, SMALL, theme.MUTED, centred=True)
