"""Watching together: the whole table sees what every side saw of a turn, before the curtain falls."""

from functools import cached_property, partial

from pygame import Event, Rect

from game.battle.fog.common import CommonJournal
from game.language import tr
from game.match import Match
from game.model.events import Changed, PhaseBegan, Report
from game.ui import theme
from game.ui.board import camera_control
from game.ui.board.animation.animator import Animator
from game.ui.board.camera import middle
from game.ui.board.renderer import BoardRenderer
from game.ui.hud import scrolling
from game.ui.hud.log_panel import draw_log
from game.ui.hud.panel_cache import draw_cached
from game.ui.hud.panels import draw_top_bar
from game.ui.menus.in_battle.handover import HANDOVER_DELAY
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.layout import centred, cut_bottom, cut_right, cut_top

_SMALLEST_SQUARE = 26
"""Logical pixels."""


class SharedTurns:
    """Finds each turn that has been played since the table last watched."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._animator: Animator | None = None
        self._watch_with(match.owners)
        self._searched = match.session.watched_together
        self._movement: PhaseBegan | None = None

    @cached_property
    def board(self) -> BoardRenderer:
        """Its own, because where a player has left the camera is a secret too."""
        return BoardRenderer(self._match.battle.scenario.field)

    @property
    def animator(self) -> Animator:
        if self._animator is None:
            self._animator = Animator(self._match.battle.blank_view(None), self._common.entries, self.board.camera)
        return self._animator

    def _watch_with(self, sides: list[int]) -> None:
        self._sides, self._common = sides, CommonJournal(self._match.battle.blank_view, sides)
        self._animator = None

    def _still_in(self, side: int) -> bool:
        """A side that is out sees nothing, so the others would share nothing. A mission may bring it back."""
        battle = self._match.battle
        view = battle.view(side)
        return bool(view.allied_units or (battle.scenario.triggers and side not in view.mission.conceded))

    def due(self) -> bool:
        """Whether a turn's movement has begun. No player's own view may run ahead of the table's."""
        journal = self._match.battle.journal
        while self._movement is None and self._searched < len(journal):
            if isinstance(event := journal[self._searched].event, PhaseBegan) and event.phase == "movement":
                self._movement = event
            else:
                self._searched += 1
        return self._movement is not None

    def take(self) -> bool:
        """Cues the animator to the turn that is due. False if the sides saw nothing of it in common."""
        sides = [side for side in self._sides if self._still_in(side)]
        if sides != self._sides and sides[1:]:
            self._watch_with(sides)
        journal, common = self._match.battle.journal, self._common
        common.extend(journal[common.read : self._searched])
        self.animator.skip()
        common.extend(journal[common.read :])
        self._searched, self._movement = len(journal), None
        self._match.session = self._match.session.changed(watched_together=len(journal))
        return any(isinstance(event, Changed | Report) for _, event in common.entries[self.animator.position :])


class TogetherScene(Scene):
    keys = ("play", camera_control.KEYS, scrolling.KEYS)
    navigable = False

    def __init__(self, app: SceneManager, turns: SharedTurns, speed: float) -> None:
        super().__init__(app)
        self.board, self.animator = turns.board, turns.animator
        self.animator.speed = speed
        self.started = False
        self._steering = camera_control.CameraControl(self.board.camera, self.held)
        self._turn = self.animator.view.turn
        self._guard = HANDOVER_DELAY
        self._framed = False

    @property
    def busy(self) -> bool:
        return self._guard > 0 or (self.started and (self.animator.busy or self._steering.busy))

    def update(self, seconds: float) -> None:
        self._guard -= seconds
        if self.started:
            self.animator.update(seconds, self.app.settings)
            self._steering.update(seconds, self.app.settings.reduced_motion)

    def act(self, action: str) -> bool:
        if action not in ("commit", "confirm"):
            return self._steering.act(action) or scrolling.scroll(self.controls, action)
        if self._guard <= 0:
            self._go_on()
        return True

    def handle(self, event: Event) -> None:
        self._steering.handle(event)

    def _go_on(self) -> None:
        if not self.started:
            self.started = True
        elif self.animator.idle:
            self.back()
        else:
            self.animator.skip()

    def draw(self, canvas: Canvas) -> None:
        if not self.started:
            self._draw_invitation(canvas)
            return
        page, view, log = canvas.rect.copy(), self.animator.view, self.animator.log
        bar = cut_top(page, 40, 0)
        page.inflate_ip(-12, -12)
        side = cut_right(page, 276, 6)
        self._frame_board(canvas, page)
        self.board.draw(canvas.surface, view, self.animator.stage, scale=canvas.scale)
        message = tr("Everyone may look: only what every side saw is shown.")
        draw_top_bar(canvas, bar, view, message)
        label, key = tr("Continue") if self.animator.idle else tr("Skip"), self.key_label("commit")
        canvas.button(cut_bottom(side, 46, 6), label, self._go_on, note=key, look="primary", size=17, name="commit")
        dice = self.app.settings.show_dice
        facts = len(log.lines), log.lines[-1:], dice
        draw_cached(canvas, "log", side, facts, partial(draw_log, canvas, side, log, dice, None))

    def _frame_board(self, canvas: Canvas, area: Rect) -> None:
        camera = self.board.camera
        camera.resize(canvas.pixels(area))
        if not self._framed:
            self._framed = True
            camera.set_size(max(camera.fitting_size, canvas.px(_SMALLEST_SQUARE)))
            camera.follow(middle(unit.square) for unit in self.animator.view.units.values() if unit.up)
            camera.settle()

    def _draw_invitation(self, canvas: Canvas) -> None:
        room = centred(canvas.rect, 640, 200)
        canvas.text(tr("Everyone may look"), cut_top(room, 56, 4).center, 36, bold=True, anchor="center")
        words = tr("Turn {turn}, as far as every side saw it.", turn=self._turn)
        canvas.text(words, cut_top(room, 24, 24).center, BODY, theme.MUTED, anchor="center")
        button = Rect(0, 0, 240, 52).move_to(center=cut_top(room, 52).center)
        canvas.button(
            button,
            tr("Watch together"),
            self._go_on,
            note=self.key_label("commit"),
            look="primary",
            name="watch_together",
        )
