"""The highlights screen: the best half minute of a record."""

from game.language import tr
from game.records import Record
from game.ui.scene import SceneManager
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.spectator.presentation.scene import PresentationScene
from game.ui.spectator.presentation.screen import PresentationScreen
from game.ui.spectator.scene import pause_button
from game.ui.widgets.canvas import Canvas


class HighlightsScene(PresentationScene):
    """It rests on the result card."""

    def __init__(self, app: SceneManager, record: Record) -> None:
        super().__init__(app)
        self._record = record
        self.screen = self._start()

    def act(self, action: str) -> bool:
        if action == "pause":
            self._toggle_pause()
        return action == "pause"

    def update(self, seconds: float) -> None:
        self.screen.update(seconds)
        self.presenter.viewer.animator.paused |= self.presenter.finished

    def draw(self, canvas: Canvas) -> None:
        button = pause_button(self.presenter.viewer.animator.paused)
        button = button._replace(label=tr("Again")) if self.presenter.finished else button
        self.screen.draw(canvas, [button], {"pause": self._toggle_pause})

    def _start(self) -> PresentationScreen:
        return PresentationScreen(self, Presenter.of_record(self._record, highlights=True))

    def _toggle_pause(self) -> None:
        if self.presenter.finished:
            self.screen = self._start()
        else:
            self.presenter.viewer.animator.paused ^= True
