"""The dialog in which set-up turns each house rule on or off. The next set-up begins with the same choice."""

from functools import partial

from game.content.vocabulary import HouseRule
from game.language import term_title, tr
from game.ui import theme
from game.ui.dialog import dialog_frame
from game.ui.menus.config import MENU_CONFIG
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.forms import labelled, toggle
from game.ui.widgets.layout import cut_bottom, cut_right, cut_top

_WIDTH, _ROW = 520, 92


class HouseRulesScene(Scene):
    overlay = True

    def __init__(self, app: SceneManager, house: dict[HouseRule, bool]) -> None:
        super().__init__(app)
        self._house = house
        self.controls.focus = next(iter(house))

    def _choose(self, name: HouseRule, on: bool) -> None:
        self._house[name] = on
        self.app.change_settings(house_rules=self.app.settings.house_rules | {name: on})

    def draw(self, canvas: Canvas) -> None:
        room = dialog_frame(canvas, tr("House rules"), _WIDTH, _ROW * len(self._house) + 44)
        for name, on in self._house.items():
            row = cut_top(room, _ROW, 0)
            place = labelled(canvas, cut_top(row, 30, 0), term_title(name), 0.78)
            toggle(canvas, place, name, on, partial(self._choose, name))
            canvas.paragraph(tr(MENU_CONFIG.house_rules[name]), row, SMALL, theme.TEXT)
        canvas.button(cut_right(cut_bottom(room, 40), 170), tr("Done"), self.back, look="primary")
