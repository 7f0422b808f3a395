"""Dice: weighted distributions, which play rolls and previews add up exactly."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from hashlib import shake_256
from itertools import accumulate
from math import lcm
from typing import Generic, TypeVar

T = TypeVar("T")


class Distribution(Generic[T]):
    """The outcomes of one roll, with whole-number weights."""

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        self.weighted = tuple((outcome, weight) for outcome, weight in weighted if weight)
        self._bounds = list(accumulate(weight for _, weight in self.weighted))
        self.total = self._bounds[-1]

    def at(self, ticket: int) -> T:
        """The outcome for a ticket from 0 to `total - 1`."""
        return self.weighted[bisect_right(self._bounds, ticket)][0]

    def chance(self, wanted: Callable[[T], object]) -> Fraction:
        return Fraction(sum(weight for outcome, weight in self.weighted if wanted(outcome)), self.total)

    def shares(self) -> list[tuple[T, Fraction]]:
        return [(outcome, Fraction(weight, self.total)) for outcome, weight in self.weighted]


class Dice:
    """The battle's dice: roll `n` is SHAKE-256 of `seed:n`, so a seed and a count are all their state."""

    def __init__(self, seed: int, rolls: int = 0) -> None:
        self.seed = seed
        self.rolls = rolls

    def roll(self, stage: Distribution[T]) -> T:
        if len(stage.weighted) == 1:
            return stage.weighted[0][0]
        self.rolls += 1
        # Sixteen spare bytes keep the bias of the remainder below 2**-120.
        digest = shake_256(f"{self.seed}:{self.rolls}".encode()).digest(stage.total.bit_length() // 8 + 16)
        return stage.at(int.from_bytes(digest, "big") % stage.total)


def tally(weighted: Iterable[tuple[T, int]]) -> Distribution[T]:
    """A distribution with the weights of equal outcomes added up."""
    weights: Counter[T] = Counter()
    for outcome, weight in weighted:
        weights[outcome] += weight
    return Distribution(weights.items())


def mixed(branches: Iterable[tuple[Distribution[T], int]]) -> Distribution[T]:
    """One roll chooses a branch by its weight, and that branch is rolled."""
    listed = list(branches)
    scale = lcm(*(stage.total for stage, _ in listed))
    return tally((face, ways * weight * (scale // s.total)) for s, weight in listed for face, ways in s.weighted)


@lru_cache(maxsize=512)
@lru_cache(maxsize=512)
def uniform(lowest: int, highest: int) -> Distribution[int]:
    return Distribution((face, 1) for face in range(lowest, highest + 1))


@lru_cache(maxsize=512)
def dice_sum(sides: tuple[int, ...], bonus: int = 0) -> Distribution[int]:
    """The total of dice with these numbers of sides."""
    ways = [1]
    for die in sides:
        running = [0] * die + list(accumulate(ways + [0] * (die - 1)))
        ways = [upper - lower for lower, upper in zip(running, running[die:], strict=False)]
    return Distribution(zip(range(len(sides) + bonus, sum(sides) + bonus + 1), ways, strict=True))
