"""The neutral words that pass between the battlefield and a rulebook."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from game.content.vocabulary import Factor, Skill
from game.model.events import Roll
from game.rules.dice import Distribution

BEST, WORST = 0, 4
GRADES = range(BEST, WORST + 1)
FULL_DAMAGE = 4
"""Shares of damage are counted in quarters."""
UNRATED = 10
"""The rating of a hit that can never be lethal."""


class Circumstance(NamedTuple):
    """Something that bears on a roll. The battlefield names it; the rulebook prices it."""

    factor: Factor
    reason: str
    times: int = 1


class Attempt(NamedTuple):
    """A use of a skill."""

    skill: Skill
    level: int
    dexterity: int
    circumstances: tuple[Circumstance, ...] = ()
    strength: int = 0
    """Given in melee only."""
    result_shifts: int = 0


class Modifier(NamedTuple):
    reason: str
    value: int
    unit: Literal["shifts", "points", "dice", "tiers", "roll"]


class Impact(NamedTuple):
    """All that a rulebook needs to know of a hit to work out its harm."""

    quarters: int = FULL_DAMAGE
    rating: int = UNRATED
    """A weapon whose lethality reaches this strikes Body."""
    maximum: bool = False


class RollResult(NamedTuple):
    """What one face of a roll means."""

    face: int
    grade: int
    impact: Impact | None
    """None for a miss."""
    result: str
    fine: bool = False
    fumble: bool = False
    knockout: bool = False

    @property
    def hit(self) -> bool:
        return self.impact is not None


class RollTable:
    """Every face of one roll with its verdict. Rulebooks share these, so they compare by identity."""

    def __init__(self, stage: Distribution[RollResult], needs: str, phrase: str) -> None:
        self.stage = stage
        self.needs = needs
        """The target, in the rulebook's words: `Column +3`, `55 or under`, `15 on 4d+3`."""
        self._phrase = phrase
        self.chance = stage.chance(lambda verdict: verdict.hit)
        self.percent = self.chance.numerator * 100 // self.chance.denominator

    def describe(self, verdict: RollResult) -> Roll:
        return Roll(verdict.face, f"rolled {self._phrase.format(verdict.face)}: {verdict.result}", verdict.hit)

    def hit_on(self, face: int) -> RollResult | None:
        return next((verdict for verdict, _ in self.stage.weighted if verdict.hit and verdict.face == face), None)

    @cached_property
    def grades(self) -> tuple[Fraction, ...]:
        weights: Counter[int] = Counter()
        for verdict, weight in self.stage.weighted:
            weights[verdict.grade] += weight
        return tuple(Fraction(weights[grade], self.stage.total) for grade in GRADES)

    @cached_property
    def impacts(self) -> Distribution[Impact | None]:
        weights: Counter[Impact | None] = Counter()
        for verdict, weight in self.stage.weighted:
            weights[verdict.impact] += weight
        return Distribution(weights.items())

    @cached_property
    def halved(self) -> "RollTable":
        """The same roll, where a coin then turns half of the hits into misses."""
        missed = [
            (verdict._replace(grade=WORST, impact=None, result="too small a mark", fine=False), weight)
            if verdict.hit
            else (verdict, weight)
            for verdict, weight in self.stage.weighted
        ]
        return RollTable(Distribution([*self.stage.weighted, *missed]), f"{self.needs}, halved", self._phrase)

    def with_impacts(self, impact: Callable[[RollResult], Impact | None]) -> "RollTable":
        stage = Distribution(
            (verdict._replace(impact=impact(verdict)), weight) for verdict, weight in self.stage.weighted
        )
        return RollTable(stage, self.needs, self._phrase)


class SkillRoll(NamedTuple):
    """A priced attempt."""

    faces: RollTable
    modifiers: tuple[Modifier, ...] = ()
