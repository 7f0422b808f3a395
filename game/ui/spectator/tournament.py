"""The tournament screen: each battle as a presentation, with the standings after it."""

import time
from collections.abc import Callable
from functools import partial

from game.language import proper, tr
from game.match import Match
from game.match.batch.programmes import Programme
from game.records import Record
from game.ui.board.animation.timing import think_time
from game.ui.scene import SceneManager
from game.ui.spectator.caches import empty_caches
from game.ui.spectator.captions import draw_caption, thinking_text
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.spectator.presentation.scene import PresentationScene
from game.ui.spectator.presentation.screen import PresentationScreen
from game.ui.spectator.scene import ToolbarButton, pause_button, shifted_speed
from game.ui.spectator.standings import StandingsScene
from game.ui.spectator.viewer import LiveViewer
from game.ui.widgets.canvas import Canvas

_HURRIED_FRAME = 0.05
"""Seconds of play between frames, while a battle is played out unseen."""


class TournamentScene(PresentationScene):
    """Nobody can take a side over. A battle that is skipped is still played to its end, and counts."""

    unrepeated = ("skip", "pause")

    def __init__(self, app: SceneManager, programme: Programme) -> None:
        super().__init__(app)
        self.programme = programme
        self._notices_told, self._starved, self._skipping = 0, 0.0, False
        self.actions: dict[str, Callable[[], object]] = {
            "pause": self._toggle_pause,
            "faster": partial(self._shift_speed, 1),
            "slower": partial(self._shift_speed, -1),
            "next-turn": self._next_turn,
            "skip": self._skip,
        }
        self.screen = self._present()

    @property
    def changing(self) -> bool:
        return self._skipping or self.screen.changing

    def act(self, action: str) -> bool:
        if action in self.actions:
            self.actions[action]()
        return action in self.actions

    def update(self, seconds: float) -> None:
        viewer = self.presenter.viewer
        for notice in self.programme.notices[self._notices_told :]:
            self.app.toast(notice, bad=True)
        self._notices_told = len(self.programme.notices)
        self._starved = self._starved + seconds if self.presenter.starved else 0
        if isinstance(viewer, LiveViewer):
            viewer.thinking_seconds = think_time(self.app.spare, self._starved)
        if not self._skipping:
            self.screen.update(seconds)
        elif isinstance(viewer, LiveViewer) and viewer.match.busy:
            deadline = time.perf_counter() + _HURRIED_FRAME
            while viewer.match.busy and time.perf_counter() < deadline:
                viewer.think()
            viewer.note_wait(seconds)
        else:
            self._skipping = False
            self.presenter.skip_to_result()
        if self.presenter.finished:
            self._next_battle()

    def draw(self, canvas: Canvas) -> None:
        skip = ToolbarButton("skip", tr("Skip"), tr("Go on to the result. The battle still counts."))
        self.screen.draw(canvas, [pause_button(self.presenter.viewer.animator.paused), skip], self.actions)
        if self._skipping:
            words = thinking_text(self.presenter.viewer) or tr("The battle is being played to its end…")
            draw_caption(canvas, canvas.rect.inflate(0, -130), words)

    def _present(self) -> PresentationScreen:
        battle = self.programme.current
        assert battle is not None
        if isinstance(battle, Match):
            presenter = Presenter.of_match(LiveViewer(battle, self.app.spare))
        else:
            presenter = Presenter.of_record(battle, highlights=False)
        stage = tr("Battle {number} of {total}", number=len(self.programme.played) + 1, total=self.programme.total)
        presenter.billing = presenter.billing._replace(stage=stage)
        return PresentationScreen(self, presenter)

    def _next_battle(self) -> None:
        programme, speed = self.programme, self.presenter.viewer.animator.speed
        programme.advance()
        standings = partial(StandingsScene, self.app, programme.rows(), len(programme.played), programme.total)
        if programme.current is None:
            self.app.replace(standings(""))
            return
        empty_caches()
        self.screen = self._present()
        self.presenter.viewer.animator.speed = speed
        self.app.push(standings(_coming_text(programme.current)))

    def _toggle_pause(self) -> None:
        self.presenter.viewer.animator.paused ^= True

    def _shift_speed(self, way: int) -> None:
        animator = self.presenter.viewer.animator
        animator.speed = shifted_speed(animator.speed, way)

    def _next_turn(self) -> None:
        if not self.presenter.skip_cards():
            self.presenter.viewer.skip_turn()

    def _skip(self) -> None:
        if (card := self.presenter.card) and card.kind == "result":
            self._next_battle()
        else:
            self._skipping, self.presenter.viewer.animator.paused = True, False


def _coming_text(battle: Match | Record) -> str:
    field = (battle.battle if isinstance(battle, Match) else battle).scenario.field
    first, second = (proper(battle.seats[team[0]].name) for team in field.teams)
    return tr("Next: {first} against {second}, on {map}", first=first, second=second, map=tr(field.title))
