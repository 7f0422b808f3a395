"""The wide log: every line so far, filtered by topic and by unit."""

from functools import partial

import pygame
from pygame import Event, Rect

from game.language import mark, proper, tr, worded
from game.model.snapshots import Unit
from game.model.view import View
from game.ui import theme
from game.ui.battle_log import BattleLog, LogLine
from game.ui.hud.log_panel import INDENT, OnLine, draw_heading, line_tip
from game.ui.menus.page import Page, PageButton, draw_placeholder, section
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import CONFIRM_KEYS
from game.ui.widgets.forms import choice, labelled, toggle
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.widgets.lists import scroll_view

_FILTERS = {
    (): mark("Everything"),
    ("attack", "harm"): mark("Attacks and their results"),
    ("harm",): mark("Wounds and falls"),
    ("order",): mark("Orders that did not happen"),
    ("goal",): mark("Goals"),
    ("sight",): mark("Sightings"),
}
_ROW = 26


class LogScene(Page):
    title = mark("Battle log")

    def __init__(self, app: SceneManager, log: BattleLog, view: View, show: OnLine) -> None:
        super().__init__(app)
        self._log, self._show = log, show
        self.topics: tuple[str, ...] = ()
        self.who: int | None = None
        named = (view.known(id) for id in sorted({id for line in log.lines for id in line.figures}))
        self._units = {None: tr("Everyone")} | {
            unit.id: proper(unit.sheet.name) for unit in named if isinstance(unit, Unit)
        }
        self.controls.focus = "lines"
        self._filter()

    def _filter(self) -> None:
        """A turn's heading stays only if a line of that turn does."""
        self.lines: list[LogLine] = []
        heading: list[LogLine] = []
        for line in self._log.lines:
            if line.weight == "heading":
                heading = [line]
            elif (not self.topics or line.topic in self.topics) and (self.who is None or self.who in line.figures):
                self.lines += [*heading, line]
                heading = []
        self.chosen = max(0, len(self.lines) - 1)
        self.controls.memory["lines"] = len(self.lines)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._filter()

    def hint(self) -> str:
        return tr("Click a line to see that moment  ·  Tab and arrows move  ·  Esc goes back")

    def commands(self) -> list[PageButton]:
        return [
            PageButton(tr("Show on the board"), partial(self._open, self.chosen) if self.lines else None, "primary")
        ]

    def _open(self, index: int) -> None:
        self.chosen = index
        self._show(self.lines[index])

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        topic, who, dice = columns(section(canvas, cut_top(body, 58)), 5, 4, 3, gap=24)
        choice(
            canvas,
            labelled(canvas, topic, tr("Show"), 0.16),
            "show",
            worded(_FILTERS),
            self.topics,
            partial(self._set, "topics"),
        )
        choice(
            canvas, labelled(canvas, who, tr("About"), 0.22), "about", self._units, self.who, partial(self._set, "who")
        )
        tip, change = tr("Show each roll under its line, here and beside the board."), self.app.change_settings
        place = labelled(canvas, dice, tr("Always show dice"), 0.58)
        toggle(canvas, place, "always show dice", self.app.settings.show_dice, lambda on: change(show_dice=on), tip)
        told, room = section(canvas, cut_bottom(body, 118)), section(canvas, body)
        if not self.lines:
            draw_placeholder(canvas, room, tr("Nothing of that kind has happened."))
            return
        for index, place in scroll_view(canvas, room, "lines", [_ROW] * len(self.lines), ring=False):
            self._draw_row(canvas, place, index)
        control = self.controls.drawn["lines"]
        control.focusable, control.typed = True, partial(self._key, max(1, room.height // _ROW))
        canvas.focus_ring(control, 4)
        line = self.lines[self.chosen]
        canvas.text(line.text, cut_top(told, 20, 2).topleft, 14, bold=True, width=told.width)
        canvas.paragraph(line_tip(line, False), told, SMALL, theme.MUTED)

    def _key(self, page: int, event: Event) -> bool:
        if event.key in CONFIRM_KEYS:
            self._open(self.chosen)
            return True
        count, memory, before = len(self.lines), self.controls.memory, self.chosen
        moves = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
        moves |= {pygame.K_HOME: -count, pygame.K_END: count}
        self.chosen = max(0, min(count - 1, before + moves.get(event.key, 0)))
        memory["lines"] = max(self.chosen - page + 1, min(self.chosen, memory["lines"]))
        return self.chosen != before

    def _draw_row(self, canvas: Canvas, place: Rect, index: int) -> None:
        line = self.lines[index]
        row = canvas.region(place, "", partial(self._open, index), line_tip(line, True), f"lines {index}")
        row.focusable, row.owner = False, "lines"
        if index == self.chosen or canvas.hovered(row):
            canvas.box(place, theme.RAISED, theme.ACCENT if index == self.chosen else None, 4)
        place.inflate_ip(-16, 0)
        if line.weight == "heading":
            draw_heading(canvas, line.text, place)
            return
        margin = cut_left(place, INDENT, 2)
        if line.side is not None:
            theme.side_mark(canvas.surface, line.side, canvas.pixel((margin.left + 5, margin.centery)), canvas.px(4))
        major = line.weight == "major"
        ink = theme.GOLD if major else theme.MUTED if line.weight == "minor" else theme.TEXT
        end = canvas.text(line.text, place.midleft, 14, ink, bold=major, anchor="midleft", width=place.width).right
        left = max(end + 16, place.left + place.width * 2 // 5)
        if place.right - left > 40:
            aside = line.detail if self.app.settings.show_dice else line.note
            canvas.text(aside, (left, place.centery), SMALL, theme.MUTED, anchor="midleft", width=place.right - left)
