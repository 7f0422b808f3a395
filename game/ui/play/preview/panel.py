"""The preview panel beside the board: a readout in plain words, or with the tabletop's detail."""

from pygame import Rect

from game.language import tr
from game.ui.play.preview.readout import Readout
from game.ui.play.preview.readout_layout import ReadoutLayout
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import cut_bottom, cut_top

_LEAST_LOG, _FOOT = 96, 22


class PreviewPanel:
    def __init__(self, app: SceneManager) -> None:
        self._app = app
        self._flipped = False
        self._tallest: tuple[object, int] = None, 0

    @property
    def detailed(self) -> bool:
        """The key turns the option round for this battle alone."""
        return self._app.settings.tabletop_detail != self._flipped

    def toggle(self) -> None:
        self._flipped = not self._flipped

    def height_of(self, canvas: Canvas, readout: Readout, width: int) -> int:
        return ReadoutLayout(canvas, readout.shown(self.detailed), width).height + _FOOT * readout.has_detail

    def draw(self, canvas: Canvas, column: Rect, readout: Readout, key: str, pointing: object) -> None:
        """Cuts its place off the top of the column.

        So that the log below rarely jumps, it takes at least half, and does not shrink while `pointing` is the same.
        """
        shown, foot = ReadoutLayout(canvas, readout.shown(self.detailed), column.width), _FOOT * readout.has_detail
        height = max(shown.height + foot, column.height // 2)
        held_for, held = self._tallest
        if pointing is not None and held_for == (pointing, column.size):
            height = max(height, held)
        self._tallest = (pointing, column.size), height
        panel = cut_top(column, height if column.height - height >= _LEAST_LOG else column.height, 6)
        canvas.panel(panel)
        if foot:
            place = cut_bottom(panel, foot, 0).inflate(-20, -2).move(0, -6)
            label = tr("Plain words ({key})", key=key) if self.detailed else tr("Tabletop detail ({key})", key=key)
            tip = tr("The roll as the rulebook counts it, and the other ways to fire. An option keeps them on.")
            canvas.button(place, label, self.toggle, size=12, tip=tip, name="detail").focusable = False
        shown.draw(panel)
