"""Hotseat: which side's view is shown, its animation, and the handover screen between players."""

import time
from collections.abc import Callable

from game.match import Match
from game.match.seating import Viewers, screen_viewers
from game.model.orders import Prompt
from game.rules.registry import RULEBOOKS
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.timing import think_time
from game.ui.board.camera import Camera
from game.ui.menus.in_battle.handover import HANDOVER_DELAY, LATE_DELAY
from game.ui.play.autopilot import Autopilot
from game.ui.play.together import SharedTurns
from game.ui.system.settings import Settings
from game.ui.widgets.controls import cycled

_SPEEDS = (1, 2, 4)


def run_time_slice(work: Callable[[], bool], seconds: float) -> None:
    """Calls `work` once, and again until it returns False or the time is spent."""
    deadline = time.perf_counter() + seconds
    while work() and time.perf_counter() < deadline:
        pass


class Hotseat:
    def __init__(self, match: Match, camera: Camera) -> None:
        self.match, self._camera = match, camera
        self._animators: dict[int, Animator] = {}
        self._starved = 0.0
        self._held = False
        self._viewers = screen_viewers(match.battle.scenario, match.seats, match.session)
        self.side = match.owners[0]
        self.hotseat = len(match.owners) > 1
        self.has_curtain = len(set(self._viewers.values())) > 1
        self.curtained = self.has_curtain
        """The handover screen is up, and nothing of the battle may show."""
        self.called: int | None = None
        """The side that the handover screen asks for; None while that is not known."""
        self.catching_up = False
        """The player at the screen is watching the end after the others."""
        self.autopilot = Autopilot(match)
        self.speed = 1
        self.skipping = False
        self._guard = self._late = 0.0
        together = self.curtained and match.session.watch_together
        by_side = RULEBOOKS[match.battle.rules].sequence == "by-side"
        self._shared_turns = SharedTurns(match) if together and by_side else None
        self.shared_turn: SharedTurns | None = None
        """Set when the table has a turn to watch together; the scene that shows it clears this."""

    @property
    def viewers(self) -> Viewers:
        """The people who may look at the screen now."""
        return self._viewers[self.side]

    @property
    def animator(self) -> Animator:
        if self.side not in self._animators:
            battle = self.match.battle
            blank = battle.blank_view(self.side)
            self._animators[self.side] = Animator(blank, battle.journal, self._camera)
            self._animators[self.side].seek(self.match.watched[self.side])
        return self._animators[self.side]

    @property
    def caught_up(self) -> bool:
        return not self.curtained and not self.match.busy and self.animator.idle

    @property
    def prompt(self) -> Prompt | None:
        """The current player's prompt, once the animation has caught up with it.

        With no curtain it comes a moment late, or a second press of the key would end the next player's turn too.
        """
        waiting = self.match.waiting if self._guard <= 0 else None
        return waiting if waiting and waiting.side == self.side and self.caught_up else None

    @property
    def late(self) -> bool:
        """The clock has only just run out, so a key or click is still meant for the orders that it cut short."""
        return self._late > 0

    @property
    def over(self) -> bool:
        return self.match.over and self.caught_up

    @property
    def next_viewer(self) -> int | None:
        """The next of the other players who has yet to see the end of a finished battle."""
        end = len(self.match.battle.journal)
        others = (side for side, viewers in self._viewers.items() if viewers != self.viewers)
        behind = (side for side in others if self.match.watched[side] < end)
        return next(behind, None) if self.over else None

    @property
    def busy(self) -> bool:
        if self.curtained:
            return self.called is None or self._guard > 0 or self.late
        return self.late or self.match.busy or self.animator.busy or (self.prompt is None and not self.over)

    def update(self, seconds: float, settings: Settings, spare: float) -> None:
        self._late -= seconds
        showing = self.animator.busy and not (self.curtained or self._held)
        self._starved = self._starved + seconds if self.match.busy and not showing else 0
        run_time_slice(self._advance, think_time(spare, self._starved))
        self._held = self._hold_for_table()
        if self._held:
            return
        self._guard -= seconds
        if self.curtained:
            if self.called is None and not (self.match.busy and self.match.people):
                self.called = self.match.waiting.side if self.match.waiting else self.side
            return
        animator = self.animator
        animator.speed = self.speed
        if self.skipping or self.side in self.autopilot.ending:
            animator.skip()
        animator.update(seconds, settings)
        # Allies see the same, as do all with no curtain at an open table, so nobody watches a thing twice.
        for side in self._viewers:
            if (animator.view.map.open_table and not self.has_curtain) or not animator.view.hostile(side, self.side):
                self.match.mark_watched(side, animator.position)
        self._answer_for_player()
        self.skipping &= not self.caught_up and bool(self.match.people)
        waiting = self.match.waiting
        if waiting and waiting.side != self.side and not animator.busy:
            self._guard = HANDOVER_DELAY
            if self._viewers[waiting.side] == self.viewers:
                self._show(waiting.side)
            else:
                self.curtained, self.called = True, waiting.side

    def _hold_for_table(self) -> bool:
        """Whether a turn is being played that the table will watch before any one player does."""
        turns, match = self._shared_turns, self.match
        if not (turns and match.people and turns.due()):
            return False
        if not match.busy and turns.take():
            self.shared_turn, self.skipping = turns, False
            self.curtained, self.called, self._guard = not match.over, None, HANDOVER_DELAY
        return True

    def end_handover(self) -> bool:
        """Ends the handover and shows the next player's view. False if it is too soon."""
        if self.called is None or self._guard > 0 or self.late:
            return False
        self._show(self.called)
        return True

    def _show(self, side: int) -> None:
        self.side, self.curtained, self.called = side, False, None
        if self.animator.position < self.match.watched[side]:
            self.animator.seek(self.match.watched[side])

    def time_up(self) -> None:
        self._late = LATE_DELAY

    def skip(self) -> None:
        self.skipping = True

    def change_speed(self) -> None:
        self.speed = cycled(list(_SPEEDS), self.speed, 1)

    def show_next_viewer(self) -> None:
        """Switches to the next player who has yet to see the end. A finished battle needs no handover screen."""
        if (side := self.next_viewer) is not None:
            self.side, self.catching_up = side, True

    def undo(self) -> None:
        """Raises IllegalOrder."""
        self.match.undo()
        self.autopilot.halt(self.side)
        for animator in self._animators.values():
            animator.seek(min(animator.position, len(self.match.battle.journal)))
        self.animator.skip()

    def _advance(self) -> bool:
        # With bots in every seat the battle keeps pace with the screen, or there would be no seat left to take back.
        if not self.match.people and (self.curtained or not self.animator.idle):
            return False
        if self.match.busy:
            self.match.advance()
        self._answer_for_player()
        return self.match.busy

    def _answer_for_player(self) -> None:
        self.autopilot.answer(None if self.curtained else self.animator.view)
