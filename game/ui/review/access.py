"""The ways from a battle's screen to its past: the log panel's lines and buttons, and their keys."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.language import tr
from game.ui.battle_log import LogLine
from game.ui.board.animation.animator import Animator
from game.ui.board.renderer import BoardRenderer
from game.ui.hud.log_panel import LogButton, draw_log
from game.ui.hud.panel_cache import draw_cached
from game.ui.recap import last_orders
from game.ui.review.rewatch import RewatchScene
from game.ui.review.wide_log import LogScene
from game.ui.scene import Scene
from game.ui.widgets.canvas import Canvas


class Review:
    def __init__(self, scene: Scene, board: BoardRenderer, animator: Animator) -> None:
        self._scene, self._app, self._board, self._animator = scene, scene.app, board, animator

    def rewatch(self) -> None:
        """From the side's last orders of an earlier turn; while a turn is being played, from its latest orders."""
        live, view = self._animator, self._animator.view
        asked = view.phase == "orders" and view.outcome is None
        start = last_orders(live.journal, view.side, live.position, view.turn if asked else view.turn + 1)
        self._app.push(RewatchScene(self._app, self._board, live, start))

    def show(self, line: LogLine) -> None:
        scene = RewatchScene(self._app, self._board, self._animator, line.position)
        scene.show(line)
        self._app.push(scene)

    def open_log(self) -> None:
        self._app.push(LogScene(self._app, self._animator.log, self._animator.view, self.show))

    def draw_log(self, canvas: Canvas, rect: Rect, recap: Callable[[], object] | None = None) -> None:
        log, dice, key = self._animator.log, self._app.settings.show_dice, self._scene.key_label
        buttons = (
            [LogButton(tr("Recap"), recap, tr("What has happened since your last orders ({key})", key=key("recap")))]
            if recap
            else []
        )
        if "play" in self._scene.keys:
            buttons.append(
                LogButton(tr("Rewatch"), self.rewatch, tr("Watch the last turn again ({key})", key=key("rewatch")))
            )
        buttons.append(LogButton(tr("Open"), self.open_log, tr("The whole log, with filters ({key})", key=key("log"))))
        facts = log, len(log.lines), log.lines[-1:], dice, [button.tip for button in buttons]
        draw_cached(canvas, "log", rect, facts, partial(draw_log, canvas, rect, log, dice, self.show, buttons))
