"""The judge: the chance of winning, from a few numbers that any view of a battle gives."""

from functools import cache
from math import sqrt
from typing import NamedTuple

from game.content.io.paths import asset_tables
from game.content.vocabulary import Definition


class Standing(NamedTuple):
    """As one team sees it."""

    strength: float
    """Its strength less the enemy's, as a share of both: from -1 to 1."""
    progress: float
    """The share of its winning score that it has; for a team that need only last, the share of the time."""
    enemy_progress: float
    ground: float
    """1 if it stands to score in this turn and the enemy does not, and -1 if the other way round."""


class JudgeWeights(Definition):
    strength: float
    fading: float
    progress: float
    finish: float
    ground: float


@cache
def _weights() -> JudgeWeights:
    return JudgeWeights(**asset_tables("bots/judge.toml"))


def win_chance(standing: Standing) -> float:
    weights, (strength, ours, theirs, ground) = _weights(), standing
    late = max(ours * ours, theirs * theirs)
    lead = (
        weights.strength * strength * (1 - weights.fading * late)
        + weights.progress * (ours - theirs)
        + weights.finish * (ours * ours * ours - theirs * theirs * theirs)
        + weights.ground * ground
    )
    # An S-curve without `exp`, whose last digit differs between machines.
    return 0.5 + lead / (2 * sqrt(4 + lead * lead))
