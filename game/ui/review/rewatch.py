"""Rewatching: plays again what one side has seen so far, through the same fog. The battle waits meanwhile."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from pygame import Event, Rect

from game.language import tr
from game.model.events import PhaseBegan
from game.model.view import View
from game.ui import theme
from game.ui.battle_log import LogLine
from game.ui.board import camera_control
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.events import camera_targets, place_of
from game.ui.board.pen import Pen
from game.ui.board.renderer import BoardRenderer
from game.ui.hud import scrolling
from game.ui.hud.log_panel import draw_log
from game.ui.hud.panel_cache import draw_cached
from game.ui.hud.panels import draw_top_bar
from game.ui.scene import Scene, SceneManager
from game.ui.theme import Point
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.controls import cycled
from game.ui.widgets.layout import columns, cut_bottom, cut_right, cut_top

_SPEEDS = {0.5: "½", 1.0: "1", 2.0: "2", 4.0: "4"}


class RewatchScene(Scene):
    keys = ("rewatch", camera_control.KEYS, scrolling.KEYS)
    navigable = False

    def __init__(self, app: SceneManager, board: BoardRenderer, live: Animator, start: int) -> None:
        """It borrows the board, and can reach no further than `live` has shown."""
        super().__init__(app)
        self.board, self.camera, self.log, view = board, board.camera, live.log, live.view
        self._kept_camera = vars(self.camera).copy()
        self._steering = camera_control.CameraControl(self.camera, self.held)
        self._start = start
        blank = View(view.map, view.catalogue, view.rules, view.side)
        self.animator = Animator(blank, live.journal[: live.position], self.camera)
        self.animator.seek(start)
        self._actions: dict[str, Callable[[], object]] = {
            "previous-turn": self._previous_turn,
            "step-back": partial(self._step, -1),
            "pause": self._toggle_pause,
            "step": partial(self._step, 1),
            "speed": self._change_speed,
            "leave": self.back,
        }

    @property
    def current(self) -> int:
        """The place in the log of the line being shown; -1 before the first."""
        return bisect_left(self.log.lines, self.animator.position, key=lambda line: line.position) - 1

    @property
    def playing(self) -> bool:
        return not self.animator.paused and self.animator.limit is None

    @property
    def busy(self) -> bool:
        return self.animator.busy or self._steering.busy or not self.animator.paused

    def show(self, line: LogLine) -> None:
        """Plays the moment of one line, and pauses before the next."""
        animator = self.animator
        later = (other.position for other in self.log.since(line.position + 1))
        animator.seek(line.position)
        animator.limit, animator.paused = next(later, len(animator.journal)), False
        if places := self._places(line):
            self.camera.focus(places[-1], insist=True)

    def _places(self, line: LogLine) -> list[Point]:
        view = self.animator.view
        figures = [place for id in line.figures if (place := place_of(view, id))]
        return figures or camera_targets(self.animator.journal[line.position].event, view)

    def _step(self, way: int) -> None:
        if 0 <= (place := self.current + way) < len(self.log.lines):
            self.show(self.log.lines[place])

    def _previous_turn(self) -> None:
        journal, turn = self.animator.journal, max(1, self.animator.view.turn - 1)
        starts = (at for at, (_, event) in enumerate(journal) if isinstance(event, PhaseBegan) and event.turn == turn)
        self._play_from(next(starts, self._start - 1) + 1)

    def _toggle_pause(self) -> None:
        """At the end, it plays again."""
        if self.playing:
            self.animator.paused = True
        elif self.animator.position < len(self.animator.journal):
            self.animator.limit, self.animator.paused = None, False
        else:
            self._play_from(self._start)

    def _play_from(self, position: int) -> None:
        self.animator.seek(position)
        self.animator.limit, self.animator.paused = None, False

    def _change_speed(self) -> None:
        self.animator.speed = cycled(list(_SPEEDS), self.animator.speed, 1)

    def act(self, action: str) -> bool:
        if action in self._actions:
            self._actions[action]()
            return True
        return self._steering.act(action) or scrolling.scroll(self.controls, action)

    def handle(self, event: Event) -> None:
        self._steering.handle(event)

    def update(self, seconds: float) -> None:
        animator = self.animator
        animator.update(seconds, self.app.settings)
        animator.paused |= animator.position >= (animator.limit or len(animator.journal))
        self._steering.update(seconds, self.app.settings.reduced_motion)

    def close(self) -> None:
        vars(self.camera).update(self._kept_camera)

    def draw(self, canvas: Canvas) -> None:
        page, view, dice = canvas.rect.copy(), self.animator.view, self.app.settings.show_dice
        bar = cut_top(page, 40, 0)
        page.inflate_ip(-12, -12)
        side, buttons, caption = cut_right(page, 300, 6), cut_bottom(page, 46, 6), cut_bottom(page, 50, 6)
        self.camera.resize(canvas.pixels(page))
        self.board.draw(canvas.surface, view, self.animator.stage, scale=canvas.scale, over=self._draw_marks)
        message = tr("Rewatching") if self.playing else tr("Rewatching: paused")
        draw_top_bar(canvas, bar, view, message)
        self._draw_caption(canvas, caption)
        facts = self.playing, self.animator.speed, self.animator.position >= len(self.animator.journal)
        draw_cached(canvas, "buttons", buttons, facts, partial(self._draw_buttons, canvas, buttons))
        log = partial(draw_log, canvas, side, self.log, dice, self.show, current=max(0, self.current))
        draw_cached(canvas, "log", side, (self.current, dice), log)

    def _draw_marks(self, pen: Pen) -> None:
        """While paused, rings stay on those whom the line is about."""
        if self.playing or self.current < 0:
            return
        places = self._places(self.log.lines[self.current])
        for place in places:
            pen.ring(place, 0.72, theme.INK, 5)
            pen.ring(place, 0.72, theme.GOLD, 2)
        if len(set(places)) == 2:
            pen.arrow(places, theme.GOLD, 2, dashed=True)

    def _draw_caption(self, canvas: Canvas, rect: Rect) -> None:
        canvas.panel(rect)
        lines = self.animator.log.lines
        if self.current < 0:
            return
        line = self.log.lines[self.current]
        # Until a hit's damage has been played, the line does not tell it.
        line = lines[-1] if lines and lines[-1].position == line.position else line
        width = rect.width - 24
        canvas.text(line.text, (rect.centerx, rect.top + 6), BODY, bold=True, anchor="midtop", width=width)
        detail = line.detail if self.app.settings.show_dice else line.note
        canvas.text(detail, (rect.centerx, rect.top + 28), SMALL, theme.MUTED, anchor="midtop", width=width)
        canvas.tip(rect.inflate(-2, -2), "\n".join(filter(None, (line.text, line.detail, line.legend))))

    def _draw_buttons(self, canvas: Canvas, rect: Rect) -> None:
        ended = self.animator.position >= len(self.animator.journal)
        labels = {
            "previous-turn": (tr("Turn before"), tr("Watch from the start of the turn before this one.")),
            "step-back": (tr("Back"), tr("Show the line of the log before this one.")),
            "pause": (
                tr("Pause") if self.playing else tr("Again") if ended else tr("Play"),
                tr("Stop the action, or let it go on."),
            ),
            "step": (tr("Step"), tr("Show the next line of the log, and pause.")),
            "speed": (tr("Speed ×{speed}", speed=_SPEEDS[self.animator.speed]), tr("How fast it plays.")),
            "leave": (tr("Return"), tr("Go back to the battle, which has waited.")),
        }
        for (action, (label, tip)), place in zip(labels.items(), columns(rect, *[1] * len(labels), gap=5), strict=True):
            key, press = self.key_label(action), self._actions[action]
            canvas.button(
                place,
                label,
                press,
                note=key,
                tip=tip,
                look="primary" if action == "leave" else "plain",
                size=14,
                name=action,
            )
