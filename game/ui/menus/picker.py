"""The picker: a dialog with a long list and a search field."""

from collections.abc import Mapping
from functools import partial

import pygame
from pygame import Event, Rect

from game.content.io.names import canonical
from game.language import tr
from game.ui import theme
from game.ui.dialog import dialog_frame
from game.ui.menus.page import draw_placeholder
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import OnChange
from game.ui.widgets.layout import cut_bottom, cut_right, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view
from game.ui.widgets.text_input import text_field

_BROWSING = (pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN)


class Picker(Scene):
    """A row's `tip` is shown under the list while it is chosen."""

    overlay = True

    def __init__(
        self, app: SceneManager, title: str, rows: Mapping[str, ListItem], pick: OnChange[str], now: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.rows, self.pick = title, rows, pick
        self.sought = ""
        self.chosen = list(rows).index(now) if now in rows else 0
        self.controls.focus = "search"

    @property
    def found(self) -> list[str]:
        sought = canonical(self.sought)
        return [name for name, row in self.rows.items() if sought in canonical(f"{row.title} {row.note}")]

    def frame(self, canvas: Canvas) -> Rect:
        """Draws what surrounds the list, and returns the room that is left for it."""
        return dialog_frame(canvas, self.title, 640, 600)

    def draw(self, canvas: Canvas) -> None:
        room, found = self.frame(canvas), self.found
        search, foot, about = cut_top(room, 34), cut_bottom(room, 40), cut_bottom(room, 58)
        take = self._take if found else None
        text_field(canvas, search, "search", self.sought, self._search, hint=tr("Type to search"), enter=take)
        rows = [self.rows[name]._replace(tip="") for name in found]
        list_box(canvas, room, "choices", rows, self.chosen, partial(setattr, self, "chosen"), take)
        if found:
            text_view(canvas, about, "about", self.rows[found[self.chosen]].tip, SMALL, theme.MUTED)
        else:
            draw_placeholder(canvas, room, tr("Nothing matches."))
        choose = cut_right(foot, 150)
        canvas.button(cut_right(foot, 120), tr("Cancel"), self.back)
        canvas.button(choose, tr("Choose"), take, look="primary")
        self._browse_while_typing()

    def _browse_while_typing(self) -> None:
        search = self.controls.drawn["search"]
        edit, browse = search.typed, self.controls.drawn["choices"].typed
        assert edit and browse

        def typed(event: Event) -> bool:
            if event.type == pygame.KEYDOWN and event.key in _BROWSING:
                browse(event)
                return True
            return edit(event)

        search.typed = typed

    def _search(self, words: str) -> None:
        self.sought, self.chosen = words, 0

    def _take(self) -> None:
        self.app.pop()
        self.pick(self.found[self.chosen])
