"""Reasons: why a bot gave each unit its order, at each point of a battle."""

from bisect import bisect_right

from game.model.orders import Prompt


class ReasonLog:
    """They tell what a side knows, so hide an enemy's."""

    def __init__(self) -> None:
        self._told: list[tuple[int, dict[int, str]]] = [(0, {})]

    @property
    def latest(self) -> dict[int, str]:
        return self._told[-1][1]

    def at(self, position: int) -> dict[int, str]:
        """As they were when the journal had this length."""
        return self._told[bisect_right(self._told, max(position, 0), key=lambda told: told[0]) - 1][1]

    def add(self, position: int, prompt: Prompt, reasons: dict[int, str]) -> None:
        others = {unit: why for unit, why in self.latest.items() if prompt.by_unit or unit not in prompt.units}
        self._told.append((position, others | reasons))

    def forget_from(self, position: int) -> None:
        self._told = [told for told in self._told if told[0] < position]
