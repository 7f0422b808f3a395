"""The order clock: each side's time for its orders in a turn. It is kept in the session, so loading gains none."""

from game.match import Match
from game.ui.menus.config import MENU_CONFIG


class OrderClock:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._fraction = 0.0

    def seconds_left(self, side: int) -> int | None:
        """None if the battle has no clock."""
        session = self._match.session
        return self._this_turn().get(side, session.clock) if session.clock else None

    def tick(self, side: int, seconds: float) -> bool:
        """True as the time runs out. The side then gets a little more, for any unit that has yet to act."""
        if (left := self.seconds_left(side)) is None:
            return False
        whole, self._fraction = divmod(self._fraction + seconds, 1)
        left -= int(whole)
        if whole:
            times = self._this_turn() | {side: left if left > 0 else MENU_CONFIG.table.overtime}
            self._match.session = self._match.session.changed(clock_turn=self._match.battle.turn, time_left=times)
        return bool(whole) and left <= 0

    def _this_turn(self) -> dict[int, int]:
        session = self._match.session
        return session.time_left if session.clock_turn == self._match.battle.turn else {}
