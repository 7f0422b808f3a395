"""Hotseat: which side's view is shown, its animation, and the handover screen between players."""

import time
from collections.abc import Callable

from game.match import Match
from game.model.orders import Prompt
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.timing import think_time
from game.ui.board.camera import Camera
from game.ui.play.orders.group import GroupOrder
from game.ui.settings import Settings

_HANDOVER_DELAY = 0.4
"""Seconds in which a second press of the key that ended a turn does not dismiss the handover screen."""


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
        self.side = match.people[0]
        self.hotseat = len(match.people) > 1
        self.curtained = self.hotseat
        """The handover screen is up, and nothing of the battle may show."""
        self.called: int | None = None
        """The side that the handover screen asks for; None while that is not known."""
        self.catching_up = False
        """The player at the screen is watching the end after the others."""
        self.group_orders: dict[int, GroupOrder] = {}
        """By side, the group order that waits for its units' goes."""
        self.speed = 1
        self.skipping = False
        self._guard = 0.0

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
        """The current player's prompt, once the animation has caught up with it."""
        waiting = self.match.waiting
        return waiting if waiting and waiting.side == self.side and self.caught_up else None

    @property
    def over(self) -> bool:
        return self.match.over and self.caught_up

    @property
    def next_viewer(self) -> int | None:
        """The next of the other players who has yet to see the end of a finished battle."""
        end = len(self.match.battle.journal)
        behind = (side for side in self.match.people if side != self.side and self.match.watched[side] < end)
        return next(behind, None) if self.over else None

    @property
    def busy(self) -> bool:
        if self.curtained:
            return self.called is None or self._guard > 0
        return self.match.busy or self.animator.busy or (self.prompt is None and not self.over)

    def update(self, seconds: float, settings: Settings, spare: float) -> None:
        self._starved = self._starved + seconds if self.match.busy and not self.animator.busy else 0
        run_time_slice(self._advance, think_time(spare, self._starved))
        if self.curtained:
            self._guard -= seconds
            if self.called is None and not self.match.busy:
                self.called = self.match.waiting.side if self.match.waiting else self.side
            return
        animator = self.animator
        animator.speed = self.speed
        if self.skipping:
            animator.skip()
        animator.update(seconds, settings)
        # Allies see the same, so what one has watched is not played again for the other.
        for side in animator.view.allies_of(self.side):
            if side in self.match.people:
                self.match.mark_watched(side, animator.position)
        self.skipping &= not self.caught_up
        waiting = self.match.waiting
        if waiting and waiting.side != self.side and not animator.busy:
            self.curtained, self.called, self._guard = True, waiting.side, _HANDOVER_DELAY

    def end_handover(self) -> bool:
        """Ends the handover and shows the next player's view. False if it is too soon."""
        if self.called is None or self._guard > 0:
            return False
        self.side, self.curtained, self.called = self.called, False, None
        if self.animator.position < self.match.watched[self.side]:
            self.animator.seek(self.match.watched[self.side])
        return True

    def show_next_viewer(self) -> None:
        """Switches to the next player who has yet to see the end. A finished battle needs no handover screen."""
        if (side := self.next_viewer) is not None:
            self.side, self.catching_up = side, True

    def undo(self) -> None:
        """Raises IllegalOrder."""
        self.match.undo()
        self.group_orders.pop(self.side, None)
        for animator in self._animators.values():
            animator.seek(min(animator.position, len(self.match.battle.journal)))
        self.animator.skip()

    def _advance(self) -> bool:
        if self.match.busy:
            self.match.advance()
        return self.match.busy
