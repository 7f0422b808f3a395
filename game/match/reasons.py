"""Reasons: why a bot gave each unit its order, and each side's plan, at each point of a battle."""

from bisect import bisect_right
from typing import NamedTuple

from game.model.orders import Prompt
from game.model.plans import SquadPlan


class _Told(NamedTuple):
    position: int
    reasons: dict[int, str]
    plans: dict[int, SquadPlan]


class ReasonLog:
    """They tell what a side knows, so hide an enemy's."""

    def __init__(self) -> None:
        self._told = [_Told(0, {}, {})]

    @property
    def latest(self) -> dict[int, str]:
        return self._told[-1].reasons

    def at(self, position: int) -> dict[int, str]:
        """By unit, as they were when the journal had this length."""
        return self._at(position).reasons

    def plans_at(self, position: int) -> dict[int, SquadPlan]:
        """By side, for those that had a plan then."""
        return self._at(position).plans

    def _at(self, position: int) -> _Told:
        return self._told[bisect_right(self._told, max(position, 0), key=lambda told: told.position) - 1]

    def add(self, position: int, prompt: Prompt, reasons: dict[int, str], plan: SquadPlan | None = None) -> None:
        others = {unit: why for unit, why in self.latest.items() if prompt.by_unit or unit not in prompt.units}
        plans = {side: each for side, each in (self._told[-1].plans | {prompt.side: plan}).items() if each}
        self._told.append(_Told(position, others | reasons, plans))

    def forget_from(self, position: int) -> None:
        self._told = [told for told in self._told if told.position < position]
