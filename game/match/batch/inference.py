"""What a run of battles shows: a win rate's interval, the rate with luck taken out, and when to stop."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_FEWEST_TO_FIT = 10
_STAKES = tuple(sign * tenths / 10 for sign in (1, -1) for tenths in (1, 2, 3, 5, 7, 9))


class Estimate(NamedTuple):
    rate: float
    low: float
    high: float


def wilson_interval(successes: float, trials: float) -> tuple[float, float]:
    """The confidence interval of a rate. Unlike the usual ± figure, it holds near 0% and 100%."""
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z * _Z / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z * _Z / 4)
    low, high = ((centre + sign * spread) / (trials + _Z * _Z) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def luck_adjusted(wins: Sequence[bool], luck: Sequence[Sequence[float]], round_size: int = 1) -> Estimate:
    """The win rate at even luck, by control variates: each column of `luck` averages 0 in the long run.

    Battles count in rounds, since those that share a seed are not independent. Too few to fit give the plain rate.
    """
    rounds = len(wins) // round_size
    if rounds < _FEWEST_TO_FIT or len(set(wins)) == 1:
        return Estimate(sum(wins) / max(1, len(wins)), *wilson_interval(sum(wins), len(wins)))
    table = np.array([(won, 1, *row) for won, row in zip(wins, luck, strict=True)], float)
    table = table[: rounds * round_size].reshape(rounds, round_size, -1).mean(axis=1)
    shares, design = table[:, 0], table[:, 1:]
    solver = np.linalg.pinv(design)
    fit, spare = solver @ shares, rounds - int(np.linalg.matrix_rank(design))
    variance = float(((shares - design @ fit) ** 2).sum() / spare * (solver[0] ** 2).sum())
    # Student's t is wider than the normal curve by about this much.
    variance *= (1 + (_Z * _Z + 1) / (4 * spare)) ** 2
    rate = min(1.0, max(0.0, float(fit[0])))
    # As many plain battles as would be this precise. A small run that fits too well is not taken at its word.
    worth = min(rate * (1 - rate) / max(variance, 1e-12), 4 * len(wins)) or len(wins)
    return Estimate(*(round(figure, 6) for figure in (rate, *wilson_interval(rate * worth, worth))))


class SequentialTest:
    """Whether one of two players is the better. It may be asked after every round, and errs in under 5% of runs.

    Gamblers stake fixed shares of their purses on either player. Between equals that is a fair game, and by Ville's
    inequality their mean purse then grows twenty-fold in at most one run of twenty.
    """

    def __init__(self) -> None:
        self._purses = [1.0] * len(_STAKES)

    def add(self, margin: float) -> None:
        """A round's wins less its losses, as a share of its battles."""
        self._purses = [purse * (1 + stake * margin) for purse, stake in zip(self._purses, _STAKES, strict=True)]

    @property
    def clear(self) -> bool:
        return sum(self._purses) / len(self._purses) >= 1 / (1 - CONFIDENCE)
