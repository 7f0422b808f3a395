"""The base of the full-screen menus: a title bar, a body, and a footer with hints and buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.language import mark, tr
from game.ui import theme
from game.ui.input.keymap import chord_label
from game.ui.scene import Scene
from game.ui.widgets.canvas import HEADING, SMALL, ButtonStyle, Canvas
from game.ui.widgets.forms import chevron
from game.ui.widgets.layout import centred, cut_bottom, cut_right, cut_top

_WIDEST, _TALLEST = 1440, 860
_HINT = mark("Tab and arrows move  ·  Enter chooses  ·  Esc goes back")


class PageButton(NamedTuple):
    """A button in a page's footer. The last stands furthest right."""

    label: str
    press: Callable[[], object] | None
    look: ButtonStyle = "plain"
    tip: str = ""


class Page(Scene):
    title = ""
    way_back = mark("Back")
    chosen = 0
    """The selected row of its list."""

    def commands(self) -> Sequence[PageButton]:
        return ()

    def _choose(self, index: int) -> None:
        self.chosen = index

    def hint(self) -> str:
        return tr(_HINT)

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.rect.copy()
        bar = cut_top(whole, 46, 0)
        canvas.box(bar, theme.PANEL, radius=0)
        body = centred(whole.inflate(-20, -20), _WIDEST, _TALLEST)
        foot = cut_bottom(body, 44)
        self.draw_body(canvas, body.copy())
        commands = self.commands()
        widths = [max(170 if c.look == "primary" else 96, canvas.width_of(c.label, bold=True) + 36) for c in commands]
        places = [cut_right(foot, width) for width in reversed(widths)]
        for command, place in zip(commands, reversed(places), strict=True):
            canvas.button(place, command.label, command.press, look=command.look, tip=command.tip)
        if (height := canvas.height_of(hint := self.hint(), foot.width - 4, SMALL)) <= foot.height:
            canvas.paragraph(
                hint, Rect(foot.left + 4, foot.centery - height // 2, foot.width - 4, height), SMALL, theme.MUTED
            )
        way_back = Rect(body.left, 6, canvas.width_of(tr(self.way_back), bold=True) + 52, 34)
        canvas.button(way_back, tr(self.way_back), self.back, look="quiet", tip=chord_label("escape"), name="back")
        chevron(canvas, (way_back.left + 13, way_back.centery), -1, theme.MUTED)
        canvas.text(tr(self.title), bar.center, HEADING, bold=True, anchor="center", width=body.width - 320)


def section(canvas: Canvas, rect: Rect, caption: str = "") -> Rect:
    """Draws a panel, and returns its content area."""
    canvas.panel(rect)
    room = rect.inflate(-24, -22)
    if caption:
        canvas.caption(caption, cut_top(room, 18, 6).topleft, room.width)
    return room


def draw_placeholder(canvas: Canvas, room: Rect, words: str) -> None:
    box = centred(room, 360, canvas.height_of(words, min(360, room.width)))
    canvas.paragraph(words, box, colour=theme.MUTED, centred=True)


def draw_side(canvas: Canvas, place: Rect, side: int, words: str) -> None:
    theme.side_mark(canvas.surface, side, canvas.pixel((place.left + 8, place.centery)), canvas.px(6))
    at = place.left + 22, place.centery
    canvas.text(words, at, 14, theme.side_colour(side), bold=True, anchor="midleft", width=place.width - 22)
