"""The animator: plays the journal's events that one side learns, in order, on a view of its own."""

from collections.abc import Sequence

from game.language.text import language_in_use
from game.model import events
from game.model.components import Position
from game.model.events import Entry, Event, Report, audience_of
from game.model.view import View
from game.ui import sound
from game.ui.battle_log import BattleLog
from game.ui.board.animation.barks import Barks
from game.ui.board.animation.decals import decals_of
from game.ui.board.animation.emitter import Emitter
from game.ui.board.animation.events import EventAnimations, camera_targets
from game.ui.board.animation.moments import moment_of
from game.ui.board.animation.quiet import quiet_until
from game.ui.board.animation.timing import SECONDS
from game.ui.board.animation.tweens import Tweens
from game.ui.board.animation_state import AnimationState, Decal
from game.ui.board.camera import Camera
from game.ui.system.settings import Settings

_MAX_EVENTS_A_FRAME = 400
_NEAR_ENOUGH = 1.5
"""Squares that the camera may still have to glide when a big moment begins."""


class Animator:
    """`view` must be blank, and its side is whose events are shown. `journal` may grow at any time."""

    def __init__(self, view: View, journal: Sequence[Entry], camera: Camera | None = None) -> None:
        self.view = view.copy()
        """What is on screen, which trails the battle."""
        self.journal = journal
        self.position = 0
        """How many of the journal's entries have been shown."""
        self.stage = AnimationState()
        self._log, self._language = BattleLog(), language_in_use()
        self.speed = 1.0
        """Multiplies the player's usual speed."""
        self.paused = False
        self.following = True
        self.limit: int | None = None
        """A position at which to wait."""
        self._blank, self._camera, self._audience = view, camera, audience_of(view.side)
        self._tweens = Tweens()
        self._emitter = Emitter(self.stage)
        self._animations = EventAnimations(self._emitter, self._tweens, lambda: self.view)
        self.barks = Barks(self.stage, lambda: self.view)
        self._barking = False
        self._decals: list[tuple[int, Decal]] = []
        self._wait = 0.0
        self._stepping = False
        self._move = False, 0
        """Whether the move being shown is quiet, and the position at which it ends."""
        self._cut = False
        """With reduced motion, quiet moves have been shown and have yet to get their pause."""

    @property
    def log(self) -> BattleLog:
        """It is written afresh when the language has changed."""
        if self._language is not language_in_use():
            self._log, self._language, view = BattleLog(), language_in_use(), self._blank.copy()
            for position, (audience, event) in enumerate(self.journal[: self.position]):
                if audience & self._audience:
                    self._log.add_event(event, view, position)
                    view.apply(event)
        return self._log

    @property
    def idle(self) -> bool:
        """Every event so far has been shown, though floating text and smoke may linger."""
        return self.position >= len(self.journal) and self.settled

    @property
    def settled(self) -> bool:
        """The last event shown has had its time."""
        return self._wait <= 0 and not self._tweens

    @property
    def running(self) -> bool:
        """Whether it goes on to further events."""
        return not self.paused or self._stepping

    @property
    def busy(self) -> bool:
        """Whether the picture will change without input."""
        if not self.running:
            return self._wait > 0 or bool(self._tweens or self.stage.effects)
        return not self.idle or bool(self.stage.effects)

    def update(self, seconds: float, settings: Settings) -> None:
        self.stage.names, self.stage.order_icons = settings.unit_names, settings.order_icons
        self._barking = settings.unit_lines
        if self.position > len(self.journal):
            self.seek(len(self.journal))
        if not self.busy:
            return
        seconds *= self.speed * settings.animation_speed
        self._emitter.calm = settings.reduced_motion
        self.stage.age(seconds)
        self.stage.clock += 0 if settings.reduced_motion else seconds
        self._tweens.advance(seconds)
        self._wait -= seconds
        for _ in range(_MAX_EVENTS_A_FRAME):
            if self._wait > 0 or not self._play_next():
                break
        self._wait = max(0, self._wait)
        self.stage.poses = self._tweens.poses()
        for name in dict.fromkeys(self._emitter.sounds):
            sound.play(name, settings.effects_level)
        self._emitter.sounds.clear()

    def step(self) -> None:
        """Pauses, after playing on to the next line of the log."""
        self.paused = self._stepping = True

    def skip(self) -> None:
        self.seek(len(self.journal))

    def seek(self, position: int, view: View | None = None) -> None:
        """Jumps either way, in silence. Giving the `view` at that position makes a jump back quicker."""
        position = max(0, min(position, len(self.journal)))
        self._tweens.clear()
        self._move, self._cut = (False, 0), False
        self.stage.poses, self.stage.effects, self._wait, self._stepping = {}, [], 0, False
        if position < self.position:
            self.view, self.position = view or self._blank.copy().fold(self.journal[:position]), position
            self.log.rewind(position)
            self._decals = [made for made in self._decals if made[0] < position]
            self.stage.marks.clear()
            for _, mark in self._decals:
                self.stage.add_decal(mark)
        while (event := self._next(position)) is not None:
            self._apply(event)

    def _next(self, end: int) -> Event | None:
        """The next event that this side learns. The others are skipped in no time, so that waiting tells nothing."""
        while self.position < end:
            audience, event = self.journal[self.position]
            if audience & self._audience:
                return event
            self.position += 1
        return None

    def _play_next(self) -> bool:
        if not self.running:
            return False
        end = len(self.journal) if self.limit is None else min(self.limit, len(self.journal))
        event = self._next(end)
        if event is None or self._must_wait(event):
            return False
        quiet = self._is_quiet_step(event)
        if self._cut and isinstance(event, Report | events.PhaseBegan):
            self._cut, self._wait = False, SECONDS["quiet_cut"]
            return False
        lines = len(self.log.lines)
        # The forces are placed before the first turn, with no animation.
        if self.view.turn:
            moment = moment_of(event, self.view)
            seconds = self._animations.animate(event)
            if quiet and seconds:
                self._cut = self._emitter.calm
                seconds = 0 if self._cut else SECONDS["quiet_step"]
            self._wait += seconds + (moment.seconds if moment else 0)
            if self._barking:
                self.barks.react(event)
        self._apply(event)
        self._stepping &= len(self.log.lines) <= lines and self.view.outcome is None
        return True

    def _is_quiet_step(self, event: Event) -> bool:
        if not (isinstance(event, events.Changed) and isinstance(event.part, Position)):
            return False
        if self.position >= self._move[1]:
            self._move = quiet_until(self.journal, self.position, self._audience, event.id)
        return self._move[0]

    def _must_wait(self, event: Event) -> bool:
        """Whether an event must wait for a tween to end, or for the camera to get there."""
        if isinstance(event, events.Lost | events.Cleared) and event.id in self._tweens:
            return isinstance(event, events.Lost) or event.part == "aboard"
        if self._tweens and isinstance(event, Report | events.PhaseBegan):
            return True
        camera = self._camera
        if not (camera and self.following and self.view.turn):
            return False
        if moment := moment_of(event, self.view):
            camera.focus(moment.at)
            return camera.distance_left > _NEAR_ENOUGH
        if places := camera_targets(event, self.view):
            camera.follow(places)
            return camera.moving and not camera.viewport.scale_by(0.9).collidepoint(camera.to_screen(places[-1]))
        return False

    def _apply(self, event: Event) -> None:
        self.log.add_event(event, self.view, self.position)
        for mark in decals_of(event, self.view):
            self._decals.append((self.position, mark))
            self.stage.add_decal(mark)
        self.view.apply(event)
        self.position += 1
