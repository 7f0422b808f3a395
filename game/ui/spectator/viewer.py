"""Battle viewers: a board, a camera and an animator that play a journal, through any side's fog or none."""

import time
from collections.abc import Sequence

from pygame import Rect

from game.grid.geometry import Square
from game.language import tr
from game.match import Match, Seat
from game.match.cues import Cue, reading_seconds
from game.match.players import is_bot_file
from game.model.events import Entry, PhaseBegan
from game.model.view import View
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.events import place_of
from game.ui.board.camera import middle
from game.ui.board.renderer import BoardRenderer
from game.ui.system.settings import Settings

DEFAULT_SQUARE = 34
"""Logical pixels."""
_CAPTION_LINGERS = 2.5
_CUE_PAUSE = 0.7
_MAX_SKIP_WAIT = 1.0
"""Seconds for which a skip waits for a player's bot, which may never answer."""


def first_turn(journal: Sequence[Entry]) -> int:
    """The position at which the forces stand ready."""
    return next((place for place, entry in enumerate(journal) if isinstance(entry.event, PhaseBegan)), len(journal))


class BattleViewer:
    def __init__(self, blank: View, journal: Sequence[Entry]) -> None:
        self.board = BoardRenderer(blank.map)
        self.camera = self.board.camera
        self.animator = Animator(blank, journal, self.camera)
        self.animator.seek(first_turn(journal))
        self.usual_size = 0
        """Pixels to a square at a cue's zoom of 1; 0 until the viewer is placed on screen."""

    @property
    def view(self) -> View:
        return self.animator.view

    def place(self, viewport: Rect, square_pixels: int) -> None:
        """The first call also sets the zoom, and looks at the first unit."""
        self.camera.resize(viewport)
        first, self.usual_size = not self.usual_size, max(square_pixels, self.camera.fitting_size)
        if first and self.usual_size > self.camera.fitting_size * 1.15:
            self.camera.set_size(self.usual_size)
            if units := list(self.view.units.values()):
                self.camera.follow([middle(units[0].square)])
                self.camera.settle()

    def set_viewpoint(self, side: int | None) -> None:
        old, view = self.animator, self.view
        self.animator = Animator(View(view.map, view.catalogue, view.rules, side), old.journal, self.camera)
        self.animator.seek(old.position)
        self.animator.speed, self.animator.paused, self.animator.following = old.speed, old.paused, old.following

    def update(self, seconds: float, settings: Settings) -> None:
        self.animator.update(seconds, settings)

    def skip_turn(self) -> None:
        """Goes at once to the start of the next turn, or to the end."""
        journal, turn = self.animator.journal, max(1, self.view.turn)
        ahead = enumerate(journal[self.animator.position :], self.animator.position + 1)
        starts = (place for place, (_, event) in ahead if isinstance(event, PhaseBegan) and event.turn > turn)
        self.animator.seek(next(starts, len(journal)))


class LiveViewer(BattleViewer):
    """A match that plays as it is watched, never more than one prompt ahead, with its script's cues."""

    reading_speed: float | None = None
    """How fast captions pass; by default as fast as the action."""

    def __init__(self, match: Match, thinking_seconds: float, captioned: bool = True) -> None:
        """`thinking_seconds` is how much of each frame the bots and the rules may take."""
        battle = match.battle
        super().__init__(battle.blank_view(None), battle.journal)
        self.match, self.thinking_seconds = match, thinking_seconds
        self._captioned = captioned
        self.caption = ""
        self.square: Square | None = None
        """The one that the caption names."""
        self.since_end = self.waited = 0.0
        self._answers, self._asked = 0, False
        self._cues_shown = 0
        self._unread = self._held = 0.0
        self._early: list[Cue] = []
        """Camera cues that came before the viewer was placed, and so before it knew its usual size."""
        if battle.turn > 1:
            self.animator.skip()

    @property
    def finished(self) -> bool:
        ended = self.match.over or self.match.stopped
        return ended and self.animator.idle and self._unread <= 0 and not self._next_cue()

    def place(self, viewport: Rect, square_pixels: int) -> None:
        super().place(viewport, square_pixels)
        while self._early:
            self._aim_camera(self._early.pop(0))

    def update(self, seconds: float, settings: Settings) -> None:
        animator = self.animator
        if animator.running:
            if animator.position >= len(animator.journal):
                self.think()
            self.note_wait(seconds)
            self._update_cues(seconds * (self.reading_speed or animator.speed))
        cue = self._next_cue()
        animator.limit = animator.position if self._held > 0 else cue.position if cue else None
        super().update(seconds, settings)
        self.since_end += seconds if self.finished and not animator.paused else 0

    def skip_turn(self) -> None:
        turn, waited = max(1, self.view.turn), 0.0
        while self.match.busy and self.match.battle.turn <= turn:
            if waited > _MAX_SKIP_WAIT:
                break
            began, outside = time.perf_counter(), self.awaited
            self.match.advance()
            waited += time.perf_counter() - began if outside else 0
        super().skip_turn()
        self.skip_cues()

    def skip_cues(self) -> None:
        """Passes over the cues of all that has been shown."""
        self._cues_shown = sum(cue.position < self.animator.position for cue in self.match.cues)
        self.caption, self._unread, self._held = "", 0, 0

    @property
    def awaited(self) -> Seat | None:
        """That of the player's own bot whose answer is due."""
        prompt = self.match.battle.prompt if self.match.busy else None
        return seat if prompt and is_bot_file((seat := self.match.seats[prompt.side]).bot or "") else None

    def note_wait(self, seconds: float) -> None:
        """Counts the time for which a bot has been asked, and has not answered."""
        answers = len(self.match.battle.answers)
        self.waited = self.waited + seconds * self._asked if answers == self._answers else 0
        self._answers, self._asked = answers, False

    def think(self) -> None:
        """Plays on for a share of a frame, and no further than the next answer."""
        deadline, self._asked = time.perf_counter() + self.thinking_seconds, True
        if self.match.busy:
            prompts = len(self.match.battle.answers)
            self.match.advance()
            while self.match.busy and len(self.match.battle.answers) == prompts and time.perf_counter() < deadline:
                self.match.advance()

    def _next_cue(self) -> Cue | None:
        cues = self.match.cues if self._captioned else []
        return cues[self._cues_shown] if self._cues_shown < len(cues) else None

    def _update_cues(self, seconds: float) -> None:
        """Advances the captions. A cue waits until the last caption has been read, and the action waits for the cue."""
        self._unread -= seconds
        self._held -= seconds
        if self._unread < -_CAPTION_LINGERS:
            self.caption = ""
        cue = self._next_cue()
        if cue is None or cue.position > self.animator.position or (cue.text and self._unread > 0):
            return
        self._cues_shown += 1
        self._held = _CUE_PAUSE
        if cue.text:
            self.caption, self.square = tr(cue.text), cue.square
            self._unread = reading_seconds(self.caption)
        if self.animator.following:
            self._aim_camera(cue)

    def _aim_camera(self, cue: Cue) -> None:
        """Moves the camera for a cue, but never to a unit that the spectator cannot see."""
        if not self.usual_size:
            self._early.append(cue)
        elif cue.zoom:
            self.camera.set_size(round(self.usual_size * cue.zoom))
        if place := place_of(self.view, cue.unit, cue.square):
            self.camera.glide_to(place)
