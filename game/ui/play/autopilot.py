"""The autopilot: answers the prompts that leave the player nothing to decide."""

from typing import NamedTuple

from game.match import Match
from game.model.orders import Order, Prompt
from game.model.view import View
from game.records.session import Destination
from game.tactics.goals.settled import certain_winner
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.orders.journeys import Journeys, health_of
from game.ui.play.warnings import order_warnings


def store_destinations(match: Match, view: View, destinations: dict[int, Destination]) -> None:
    """Replaces those of the view's side."""
    own = {unit.id for unit in view.units.values() if unit.side == view.side}
    kept = {id: each for id, each in match.session.destinations.items() if id not in own} | destinations
    if kept != match.session.destinations:
        match.session = match.session.changed(destinations=kept)


def is_settled(view: View) -> bool:
    """Whether the goal is decided, and there is nobody in sight to fight."""
    return not (view.enemies or view.gunfire) and certain_winner(view) is not None


class _Watch(NamedTuple):
    """What must stay as it is for a side to go on passing."""

    health: int
    goals: frozenset[str]

    @classmethod
    def of(cls, view: View) -> "_Watch":
        return cls(health_of(view, (unit.id for unit in view.friends)), frozenset(view.mission.goals))


class Autopilot:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.ending: dict[int, _Watch] = {}
        """The sides that pass until the battle ends."""
        self._left: Prompt | None = None
        """The last prompt that was left to the player."""

    def end_battle(self, side: int) -> None:
        """The turns that are left are really played, so the result is that of playing on."""
        self.ending[side], self._left = _Watch.of(self._match.battle.view(side)), None
        self.halt(side)

    def marching(self, view: View) -> bool:
        return any(unit.id in self._match.session.destinations for unit in view.friends)

    def halt(self, side: int) -> None:
        store_destinations(self._match, self._match.battle.view(side), {})

    def answer(self, shown: View | None) -> bool:
        """Answers the waiting prompt if it can. A march keeps to the turn that is `shown`, so that it can be halted."""
        match, prompt = self._match, self._match.waiting
        if prompt is None or prompt is self._left or prompt.deploying:
            return False
        if prompt.side in self.ending:
            orders = self._pass(prompt)
        elif shown and (shown.side, shown.turn) == (prompt.side, prompt.turn):
            orders = self._march(prompt)
        else:
            return False
        if orders is None:
            self._left = prompt
        else:
            match.submit(orders)
        return orders is not None

    def _pass(self, prompt: Prompt) -> list[Order] | None:
        view = self._match.battle.view(prompt.side)
        if is_settled(view) and _Watch.of(view) == self.ending[prompt.side]:
            return []
        del self.ending[prompt.side]
        return None

    def _march(self, prompt: Prompt) -> list[Order] | None:
        """Where units take turns, the go of one with a destination. With an enemy in sight, only its move."""
        match, unit = self._match, prompt.units[0]
        if not prompt.by_unit or unit not in match.session.destinations:
            return None
        draft = OrderDraft(match.battle.view(prompt.side).copy(), prompt)
        journeys = Journeys(draft, match.session.destinations)
        journeys.resume()
        if unit not in journeys.committed or order_warnings(draft) or (draft.view.enemies and not draft.movers):
            return None
        store_destinations(match, draft.view, journeys.committed)
        return [order for order in draft.orders if order.move]
