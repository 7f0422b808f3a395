"""The layout of the battle screen, in logical units."""

from typing import NamedTuple

from pygame import Rect

from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top

_GAP = 6


class BattleLayout(NamedTuple):
    top: Rect
    menu: Rect
    squad: Rect
    minimap: Rect
    strip: Rect | None
    board: Rect
    side: Rect
    settings: Rect
    tools: Rect
    extras: Rect
    commit: Rect
    hint: Rect

    def place_toasts(self, canvas: Canvas) -> None:
        """Over the hint, or else on the board: never over the initiative or the score. Cut the goals off first."""
        canvas.toast_area, canvas.toast_line = self.board.inflate(0, -2 * _GAP), self.hint.inflate(0, _GAP).move(0, 1)


def battle_layout(window: Rect, with_strip: bool) -> BattleLayout:
    rest = window.copy()
    top = cut_top(rest, 40, 0)
    menu = cut_right(top, 72, 0)
    rest.inflate_ip(-2 * _GAP, -2 * _GAP)
    left = cut_left(rest, max(184, min(212, window.width * 16 // 100)), _GAP)
    minimap = cut_bottom(left, max(104, min(150, window.height // 5 - 16)), _GAP)
    hint = cut_bottom(rest, 18, 4)
    right = cut_right(rest, max(244, min(276, window.width // 5)), _GAP)
    commit, extras = cut_bottom(right, 46, 5), cut_bottom(right, 26, _GAP)
    tools, settings = cut_bottom(rest, 46, 5), cut_bottom(rest, 26, _GAP)
    strip = cut_top(rest, 42, _GAP) if with_strip else None
    return BattleLayout(top, menu, left, minimap, strip, rest, right, settings, tools, extras, commit, hint)
