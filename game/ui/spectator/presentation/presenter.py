"""The presenter: plays a storyboard between a title card and a result card, and works the camera."""

import math
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Literal, NamedTuple, Self

from pygame import Rect

from game.grid.geometry import Square
from game.language import tr
from game.match.commentary.incidents import Incident
from game.match.contest import winning_side
from game.match.cues import Cue, reading_seconds
from game.records import Record, battle_report
from game.records.session import Forfeit
from game.ui.board.animation.events import place_of
from game.ui.board.animation.timing import PRESENTATION
from game.ui.board.camera import middle
from game.ui.menus.results.highlights import highlights as report_highlights
from game.ui.spectator.captions import thinking_text
from game.ui.spectator.presentation.billing import Billing
from game.ui.spectator.presentation.framing import Framer, corners
from game.ui.spectator.presentation.storyboard import Beat, Storyboard
from game.ui.spectator.viewer import BattleViewer, LiveViewer, first_turn
from game.ui.system.settings import Settings
from game.ui.theme import Point

SECONDS: dict[str, float] = PRESENTATION["seconds"]
_NEAR_ENOUGH = 0.3
"""Squares that the camera may still have to glide when the action goes on."""
_CAPTION_LINGERS, _REMARK_LINGERS = 1.5, 4.0
_ASIDE_AFTER = 0.8
"""Seconds that a caption stays once it has been read, before the outlook may take its place."""
_LOOK_AHEAD = 400
"""Beats."""
_STEADY_ACROSS = 44
"""Squares that a steady camera takes in, to put off its next cut."""


class Card(NamedTuple):
    kind: Literal["title", "squad", "result"]
    seconds: float
    side: int = 0


class Presenter:
    def __init__(
        self, viewer: BattleViewer, storyboard: Storyboard, billing: Billing, record: Callable[[], Record]
    ) -> None:
        """`record` is not called until the battle has been shown."""
        self.viewer, self.storyboard, self.billing, self._record = viewer, storyboard, billing, record
        self.framer = Framer(viewer.camera)
        self.steady = False
        """Whether the camera moves only when it must, and then by a cut."""
        self.cuts_allowed = 0
        """After so many of its own cuts, a steady camera takes in all the rest of the battle at once."""
        self.haste = 1.0
        """Speeds up the action, but not the cards or the reading."""
        self.caption, self.remark = "", False
        self.square: Square | None = None
        """The one that the caption names."""
        self.forfeits: Sequence[Forfeit] = ()
        self.winner: int | None = None
        self._claim: tuple[Incident, int] | None = None
        """What the caption tells of, and the position from which it may stop being true."""
        self._linger = 0.0
        self.verdicts: list[tuple[str, str]] = []
        """The turning point and the best unit, for the result card."""
        self.finished = self.starved = False
        self.cards: list[Card] = []
        viewer.animator.following = False
        if storyboard.clips:
            self.cards = [Card("title", SECONDS["short_title"])]
        elif viewer.animator.position <= first_turn(viewer.animator.journal):
            sides = range(len(viewer.view.map.sides))
            self.cards = [Card("title", SECONDS["title"]), *(Card("squad", SECONDS["squad"], side) for side in sides)]
        self._next = 0
        """The index of the next beat."""
        self._position = self._jumped_to = viewer.animator.position
        self._pace = 1.0
        self._card_age = self._unread = self._held = self._stay = self._shot_age = 0.0
        self._placed = False
        self._pinned = False
        """A script has set the camera for this turn."""
        self._featuring = False
        """An event is being shown that a remark will follow."""
        self._in_clip = False
        """A highlight has begun, and its remark is yet to come."""

    @classmethod
    def of_match(cls, viewer: LiveViewer) -> Self:
        match = viewer.match
        battle = match.battle
        about = match.description and tr(match.description)
        billing = Billing.of(battle.scenario.field, match.seats, match.session, match.title, about)
        blank, plans, triggers = battle.blank_view(None), match.reasons.plans_at, battle.scenario.triggers
        storyboard = Storyboard(blank, battle.journal, battle.seed, billing.names, match.last_turn, plans, triggers)
        return cls(viewer, storyboard, billing, match.record)

    @classmethod
    def of_record(cls, record: Record, highlights: bool) -> Self:
        about = tr("Highlights") if highlights else ""
        billing = Billing.of(record.scenario.field, record.seats, record.session, "", about)
        blank, triggers = record.blank_view(None), record.scenario.triggers
        storyboard = Storyboard(blank, record.journal, record.seed, billing.names, triggers=triggers)
        if highlights:
            storyboard.cut_to_highlights(SECONDS["highlights"])
        else:
            storyboard.close()
        return cls(BattleViewer(record.blank_view(None), record.journal), storyboard, billing, lambda: record)

    @property
    def card(self) -> Card | None:
        return self.cards[0] if self.cards else None

    @property
    def chances(self) -> tuple[float, ...] | None:
        """Of winning, by side, as this turn began."""
        view = self.viewer.view
        return None if view.outcome or self.forfeits else self.storyboard.chances.get(view.turn)

    @property
    def waiting_text(self) -> str:
        """Names a bot that keeps the audience waiting."""
        return thinking_text(self.viewer) if self.starved else ""

    @property
    def redraw_key(self) -> object:
        """All that the picture depends on."""
        animator, camera = self.viewer.animator, self.viewer.camera
        moving = [(effect.age, id(effect)) for effect in animator.stage.effects], animator.stage.poses
        words = self.caption, self.waiting_text
        return self.card, words, animator.position, moving, camera.size, camera.origin, camera.sharp

    def place(self, viewport: Rect) -> None:
        """Gives the board its place on screen. Nothing plays before the first call."""
        if self._placed and viewport == self.viewer.camera.viewport:
            return
        self._placed = True
        self.viewer.camera.resize(viewport)
        self._frame_card()

    def skip_cards(self) -> bool:
        """Drops the opening cards. False if there were none."""
        if not self.card or self.card.kind == "result":
            return False
        self.cards, self._card_age = [], 0
        self._frame_card()
        return True

    def skip_to_result(self) -> None:
        """The battle must have been played out."""
        animator = self.viewer.animator
        animator.seek(len(animator.journal))
        self._position, self._card_age = animator.position, 0
        self._show_result()
        self._frame_card()

    def update(self, seconds: float, settings: Settings) -> None:
        viewer, animator = self.viewer, self.viewer.animator
        self.framer.glides = not (self.steady or settings.reduced_motion)
        if self._position != animator.position:
            self._catch_up()
        if self._placed and not animator.paused:
            if isinstance(viewer, LiveViewer):
                self._plan(viewer)
                viewer.note_wait(seconds)
            self._pass_time(seconds * animator.speed)
        if self.card or not self._placed:
            animator.limit = animator.position
        if not animator.paused:
            animator.update(seconds * self._pace * self.haste, settings)
            viewer.camera.update(seconds * max(1, animator.speed * self.haste))
        self._position = animator.position

    def _plan(self, viewer: LiveViewer) -> None:
        """Keeps the battle a turn ahead of the screen, so that what matters in a turn is known before it is shown."""
        if viewer.match.battle.turn <= max(1, viewer.view.turn) + 1:
            viewer.think()
        if (match := viewer.match).failures:
            # What a stand-in does is not to the credit of the bot that failed.
            fresh = Billing.of(match.battle.scenario.field, match.seats, match.session, "", "")
            self.billing = self.billing._replace(names=fresh.names, notes=fresh.notes)
            self.storyboard.titles[:] = fresh.names
        plan = self.storyboard.extend if viewer.match.busy else self.storyboard.close
        plan(viewer.match.cues)
        if self.card and not viewer.view.turn and viewer.match.battle.turn:
            viewer.animator.seek(first_turn(viewer.animator.journal))  # The squads are shown as deployed.

    def _pass_time(self, seconds: float) -> None:
        self.starved = False
        if self.card is None:
            self._unread, self._held, self._stay = (left - seconds for left in (self._unread, self._held, self._stay))
            self._shot_age += seconds
            self._direct()
            self._tend_caption()
            return
        self._card_age += seconds
        self.starved = (
            isinstance(self.viewer, LiveViewer) and self.viewer.match.busy and not self.viewer.match.battle.turn
        )
        if self._card_age >= self.card.seconds and not self.starved:
            self.finished = self.card.kind == "result"
            if not self.finished:
                self.cards, self._card_age = self.cards[1:], 0
                self._frame_card()

    def _say(self, words: str, linger: float, claim: tuple[Incident, int] | None = None) -> None:
        self.caption, self._unread, self._linger, self._claim = words, reading_seconds(words), linger, claim
        self.square = None

    def _tend_caption(self) -> None:
        """A line goes before it can stop being true, and the action waits for that. The outlook fills the gaps."""
        animator, story = self.viewer.animator, self.storyboard
        if self.card:
            return
        expiry = story.expiry(*self._claim) if self._claim and self.caption else None
        if self._unread <= -self._linger or (expiry is not None and animator.position >= expiry and self._unread <= 0):
            self.caption, expiry = "", None
        free = not self.caption or self._unread < -_ASIDE_AFTER
        if free and not self._featuring and (aside := story.aside(animator.position)):
            self._say(aside.text, math.inf, (aside.incident, animator.position))
            self.remark, expiry = True, story.expiry(aside.incident, animator.position)
        if expiry is not None and animator.limit is not None:
            animator.limit = min(animator.limit, expiry)

    def _frame_card(self) -> None:
        """A squad's card looks at that squad. Otherwise the camera shows everyone."""
        card, view = self.card, self.viewer.view
        side = card.side if card and card.kind == "squad" else None
        points = [middle(unit.square) for unit in view.units.values() if side in (None, unit.side) and unit.up]
        if card and card.kind == "title":
            self.framer.look((view.terrain.width / 2, view.terrain.height / 2), self.framer.filling_size, cut=True)
        elif self.steady and not card and (first := next((b for b in self.storyboard.beats if b.points), None)):
            self.framer.frame(self._with_what_follows(first), cut=True)
        elif points:
            self.framer.frame(points, cut=True)

    def _direct(self) -> None:
        """Acts on each beat that is due, and lets the animator run to the next one that needs anything."""
        animator, story = self.viewer.animator, self.storyboard
        if story.clips and self._unread <= 0 and not self._in_clip and not self._next_clip():
            return
        while self._next < len(story.beats) and (beat := story.beats[self._next]).position <= animator.position:
            if beat.position >= self._jumped_to and self._needs_stop(beat) and not self._play(beat):
                break
            self._next += 1
        stops = (beat.position for beat in self._ahead() if self._needs_stop(beat))
        last = story.beats[self._next + _LOOK_AHEAD :][:1]
        animator.limit = next(stops, last[0].position if last else story.ready)
        if self._held > 0 or self.viewer.camera.distance_left > _NEAR_ENOUGH:
            animator.limit = animator.position
        if self._next >= len(story.beats) and animator.position >= story.ready and animator.settled:
            self.starved = not story.complete
            if story.complete and self._unread <= 0:
                self._show_result()

    def _ahead(self) -> list[Beat]:
        return self.storyboard.beats[self._next : self._next + _LOOK_AHEAD]

    def _catch_up(self) -> None:
        """Passes over the beats that a jump has left behind."""
        self._jumped_to = self.viewer.animator.position
        self.caption, self._unread, self._held, self._pinned, self._featuring = "", 0, 0, False, False

    def _next_clip(self) -> bool:
        """Jumps to the next featured beat. After the last, it shows the result and gives False."""
        animator, beats = self.viewer.animator, self.storyboard.beats
        self._next = next((at for at in range(self._next, len(beats)) if beats[at].featured), len(beats))
        if self._next == len(beats):
            animator.seek(self.storyboard.ready)
            self._show_result()
            return False
        animator.seek(max(animator.position, beats[self._next].position))
        self.caption, self._in_clip, self._stay = "", True, 0
        return True

    def _needs_stop(self, beat: Beat) -> bool:
        if beat.caption or beat.featured or beat.camera or beat.new_turn or beat.pace not in (None, self._pace):
            return True
        return self._out_of_frame(beat) or (bool(beat.points) and not beat.minor and self._may_close_in)

    def _out_of_frame(self, beat: Beat) -> bool:
        """A step may go unseen rather than have the camera leave a script's view, or one that it has just taken."""
        settling = self._pinned or self.storyboard.clips or self._shot_age < SECONDS["after"]
        return not (beat.minor and (settling or self.steady)) and not self.framer.shows(beat.points)

    @property
    def _may_close_in(self) -> bool:
        return not (self.steady or self._pinned or self.storyboard.clips) and self._shot_age > SECONDS["shot"]

    def _play(self, beat: Beat) -> bool:
        """False if the beat must wait."""
        if not beat.remark:
            busy = self._held > 0 or self.viewer.camera.distance_left > _NEAR_ENOUGH
            if busy or not self.viewer.animator.settled or (beat.featured and self._unread > 0):
                return False
            if self.storyboard.clips and beat.featured and not self._in_clip:
                return False
            if not self._aim(beat):
                return False
        self._pace = beat.pace or self._pace
        if beat.featured:
            self.caption, self._held, self._featuring = "", SECONDS["before"], True
        self._featuring &= not (beat.caption or beat.new_turn)
        if beat.caption:
            claim = (beat.incident, beat.position) if beat.incident else None
            self._say(beat.caption, _REMARK_LINGERS if beat.remark else _CAPTION_LINGERS, claim)
            self.remark, self.square = beat.remark, beat.square
            self._stay, self._in_clip = SECONDS["after"] + max(0, self._held), False
        return True

    def _aim(self, beat: Beat) -> bool:
        """Moves the camera if the beat needs that. False if it may not move yet."""
        framer = self.framer
        self._pinned &= not beat.new_turn
        if beat.camera:
            self._obey(beat.camera)
        if not beat.points:
            return True
        lost = self._out_of_frame(beat)
        if lost and (self._stay > 0 or (self.storyboard.clips and not self._in_clip)):
            return False
        close = beat.featured and not self._pinned and (self.storyboard.clips or not self.steady)
        points = beat.points if close else self._with_what_follows(beat)
        if lost or (framer.much_closer(points) and (close or (self._may_close_in and not beat.minor))):
            framer.frame(points, cut=self.storyboard.clips)
            self._shot_age, self.cuts_allowed = 0, self.cuts_allowed - 1
        return True

    def _obey(self, cue: Cue) -> None:
        camera = self.viewer.camera
        size = round(self.framer.usual_size * (cue.zoom or 1))
        self.framer.look(place_of(self.viewer.view, cue.unit, cue.square) or camera.centre, size)
        self._pinned, self._shot_age = True, 0

    def _with_what_follows(self, first: Beat) -> list[Point]:
        """A beat's points, and as many of the next beats' as fit in one frame with them."""
        box, least = corners(first.points), self.framer.wide_size
        if self.steady:
            least = min(least, self.viewer.camera.viewport.width // _STEADY_ACROSS) if self.cuts_allowed > 0 else 0
        moving = first.minor and not self.steady
        for beat in islice(self.storyboard.beats, self._next + 1, None):
            if beat.camera or (beat.new_turn and not self.steady):
                break
            moving &= beat.minor
            if beat.points and (moving or not beat.minor):
                wider = corners([*box, *beat.points])
                # A whole run of steps gets one view, however wide.
                if not moving and self.framer.size_for(wider) < min(least, self.framer.size_for(box)):
                    break
                box = wider
        return box

    def _show_result(self) -> None:
        record, self.caption = self._record(), ""
        self.forfeits = record.session.forfeits
        self.winner = winning_side(record)
        self.verdicts = report_highlights(record, battle_report(record))[:2] if self.viewer.view.outcome else []
        self.cards = [Card("result", SECONDS["short_result" if self.storyboard.clips else "result"])]
        self.viewer.animator.limit = self.viewer.animator.position
