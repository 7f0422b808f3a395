"""A presentation in the window: it fades between cuts, and shows a few buttons while the viewer stirs."""

from collections.abc import Callable, Mapping, Sequence

from pygame import Rect, Surface

from game.language import tr
from game.ui import theme
from game.ui.scene import Scene
from game.ui.spectator.presentation.picture import draw_presentation
from game.ui.spectator.presentation.presenter import SECONDS, Presenter
from game.ui.spectator.scene import SPEEDS, ToolbarButton
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import columns

_BUTTONS_LINGER = 3.0
_BUTTON = 96


class PresentationScreen:
    def __init__(self, scene: Scene, presenter: Presenter) -> None:
        self.presenter, self._scene, self._app = presenter, scene, scene.app
        self._pointer, self._stirred = self._app.pointer, self._app.last_input
        self._drawn: object = None
        self._fading: Surface | None = None
        self._fade_left = 0.0

    @property
    def changing(self) -> bool:
        return self._fading is not None or self._redraw_key != self._drawn

    @property
    def _buttons_shown(self) -> bool:
        stirred = max(self._stirred, self._app.last_input)
        return self.presenter.viewer.animator.paused or self._app.clock - stirred < _BUTTONS_LINGER

    @property
    def _redraw_key(self) -> object:
        return self.presenter.redraw_key, self._buttons_shown

    def update(self, seconds: float) -> None:
        app, presenter = self._app, self.presenter
        if app.pointer != self._pointer:
            self._pointer, self._stirred = app.pointer, app.clock
        before = presenter.framer.cuts, presenter.card
        presenter.update(seconds, app.settings)
        self._fade_left -= seconds
        if (presenter.framer.cuts, presenter.card) != before and not app.settings.reduced_motion:
            self._fading, self._fade_left = app.surface.copy(), SECONDS["fade"]

    def draw(
        self, canvas: Canvas, buttons: Sequence[ToolbarButton], actions: Mapping[str, Callable[[], object]]
    ) -> None:
        board = draw_presentation(canvas, self.presenter)
        canvas.toast_area = board.inflate(0, -16)
        # An unsharp picture must be drawn again, so it is not the one to remember.
        self._drawn = self._redraw_key if self.presenter.viewer.camera.sharp else None
        if self._fading and self._fade_left > 0 and self._fading.size == canvas.surface.size:
            self._fading.set_alpha(round(255 * self._fade_left / SECONDS["fade"]))
            canvas.surface.blit(self._fading)
        else:
            self._fading = None
        if self._buttons_shown:
            self._draw_buttons(canvas, board, buttons, actions)

    def _draw_buttons(
        self, canvas: Canvas, board: Rect, buttons: Sequence[ToolbarButton], actions: Mapping[str, Callable[[], object]]
    ) -> None:
        speed = self.presenter.viewer.animator.speed
        count = len(buttons) + (1 if speed == 1 else 2)
        row = Rect(0, 0, _BUTTON * count, 42).move_to(bottomright=(board.right - 16, board.bottom - 16))
        canvas.panel(row.inflate(12, 12), theme.INK)
        *places, last = columns(row, *[1] * count, gap=6)
        if speed != 1:
            canvas.text(SPEEDS[speed], places.pop(0).center, bold=True, anchor="center")
        for place, (action, label, tip, *_) in zip(places, buttons, strict=True):
            canvas.button(place, label, actions[action], note=self._scene.key_label(action), tip=tip, size=SMALL + 1)
        canvas.button(last, tr("Leave"), self._app.pop, note="Esc", tip=tr("Stop watching."), size=SMALL + 1)
