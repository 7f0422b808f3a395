"""The list of functions that propose options."""

from collections.abc import Callable, Iterator

from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption

Proposer = Callable[[PositionSurvey], Iterator[ActionOption]]
PROPOSERS: list[Proposer] = []


def proposes(function: Proposer) -> Proposer:
    """Marks a function that the bot asks for options. They are asked by name, whatever the order of imports."""
    PROPOSERS.append(function)
    PROPOSERS.sort(key=lambda each: each.__name__)
    return function
