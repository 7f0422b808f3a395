"""The battle screen for a person who plays against a script: it adds the script's captions."""

from pygame import Rect

from game.language import tr
from game.match import Match
from game.match.cues import reading_seconds
from game.ui import theme
from game.ui.play import BattleScene
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.layout import cut_bottom

_STRIP = 48


class ScriptedBattleScene(BattleScene):
    """A caption stays in a strip under the board until the next one is due and it has been read."""

    def __init__(self, app: SceneManager, match: Match) -> None:
        super().__init__(app, match)
        self.caption = ""
        self._shown = 0
        self._unread = 0.0
        self._strip = Rect()

    @property
    def busy(self) -> bool:
        return super().busy or bool(self._due())

    @property
    def _idle_state(self) -> object:
        return super()._idle_state, self.caption

    def _due(self) -> list[str]:
        position = self.table.animator.position
        return [tr(cue.text) for cue in self.match.cues if cue.text and cue.position < position][self._shown :]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._unread -= seconds
        if self._unread <= 0 and (due := self._due()):
            self.caption, self._unread, self._shown = due[0], reading_seconds(due[0]), self._shown + 1

    def frame_board(self, canvas: Canvas, area: Rect) -> None:
        self._strip = cut_bottom(area, _STRIP, 6)
        super().frame_board(canvas, area)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.table.curtained:
            return
        canvas.panel(self._strip)
        room, words = self._strip.inflate(-24, -4), self.caption or tr(self.match.title)
        size = BODY if canvas.height_of(words, room.width) <= room.height else 12
        room.inflate_ip(0, min(0, canvas.height_of(words, room.width, size) - room.height))
        canvas.paragraph(words, room, size, theme.GOLD if self.caption else theme.MUTED, centred=True)
        canvas.tip(self._strip, self.caption)
