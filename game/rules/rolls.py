"""Skill rolls: what tactics ask of any rulebook, and the tables of results that it returns."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from game.content.vocabulary import Factor, Skill
from game.model.rolls import ResultName, Roll, RollTerms
from game.rules.dice import Distribution, tally

BEST, WORST = 0, 4
GRADES = range(BEST, WORST + 1)
FULL_DAMAGE = 4
"""Shares of damage are counted in quarters."""
UNRATED = 10
"""The rating of a hit that can never be lethal."""
ModifierUnit = Literal["shifts", "points", "dice", "tiers", "roll", "score", "steps"]


class Circumstance(NamedTuple):
    """A situational modifier before it has a value. Tactics name it; the rulebook gives the number."""

    factor: Factor
    kind: str
    times: int = 1
    name: str = ""
    figure: int = 0

    def priced(self, price: int, unit: ModifierUnit) -> "Modifier":
        return Modifier(self.kind, price * self.times, unit, self.name, self.figure)


class Attempt(NamedTuple):
    """A skill check to be made: the skill, the abilities and the circumstances."""

    skill: Skill
    level: int
    dexterity: int
    circumstances: tuple[Circumstance, ...] = ()
    strength: int = 0
    """Given in melee only."""
    result_shifts: int = 0

    def skill_modifier(self, value: int, unit: ModifierUnit) -> "Modifier":
        return Modifier("skill" if self.level else "untrained", value, unit, self.skill, self.level)


class Modifier(NamedTuple):
    """One line of a roll's sum, which `game.words.modifiers` words."""

    kind: str
    value: int
    unit: ModifierUnit
    name: str = ""
    """The id of the skill, ability or tile that it comes from, or a weapon's title."""
    figure: int = 0
    """The level, score, speed or range that it comes from."""


class Impact(NamedTuple):
    """All that a rulebook needs to know of a hit to work out its harm."""

    quarters: int = FULL_DAMAGE
    rating: int = UNRATED
    """A weapon whose lethality reaches this strikes Body."""
    maximum: bool = False


class RollResult(NamedTuple):
    """The result of one face of a roll: hit or miss, and its grade."""

    face: int
    grade: int
    impact: Impact | None
    """None for a miss."""
    result: ResultName
    fine: bool = False
    fumble: bool = False
    knockout: bool = False

    @property
    def hit(self) -> bool:
        return self.impact is not None


class RollTable:
    """Every face of one roll with its result. Rulebooks share these, so they compare by identity."""

    def __init__(self, stage: Distribution[RollResult], terms: RollTerms) -> None:
        self.stage = stage
        self.terms = terms
        self.chance = stage.chance(lambda verdict: verdict.hit)
        self.percent = self.chance.numerator * 100 // self.chance.denominator

    def describe(self, verdict: RollResult) -> Roll:
        rating = verdict.impact.rating % UNRATED if verdict.impact else 0
        return Roll(verdict.face, verdict.hit, self.terms, verdict.result, rating)

    def hit_on(self, face: int) -> RollResult | None:
        return next((verdict for verdict, _ in self.stage.weighted if verdict.hit and verdict.face == face), None)

    @cached_property
    def grades(self) -> tuple[Fraction, ...]:
        weights = dict(tally((verdict.grade, weight) for verdict, weight in self.stage.weighted).weighted)
        return tuple(Fraction(weights.get(grade, 0), self.stage.total) for grade in GRADES)

    @cached_property
    def impacts(self) -> Distribution[Impact | None]:
        return tally((verdict.impact, weight) for verdict, weight in self.stage.weighted)

    @cached_property
    def halved(self) -> "RollTable":
        """The same roll, where a coin then turns half of the hits into misses."""
        missed = [
            (verdict._replace(grade=WORST, impact=None, result="too-small", fine=False), weight)
            if verdict.hit
            else (verdict, weight)
            for verdict, weight in self.stage.weighted
        ]
        terms = replace(self.terms, halved=True)
        return RollTable(Distribution([*self.stage.weighted, *missed]), terms)

    def with_impacts(self, impact: Callable[[RollResult], Impact | None]) -> "RollTable":
        weighted = ((verdict._replace(impact=impact(verdict)), weight) for verdict, weight in self.stage.weighted)
        return RollTable(Distribution(weighted), self.terms)


def d100_table(result: Callable[[int], RollResult], terms: RollTerms) -> RollTable:
    return RollTable(Distribution((result(face), 1) for face in range(1, 101)), terms)


class SkillRoll(NamedTuple):
    """The roll table for an attempt, with the modifiers that led to it."""

    faces: RollTable
    modifiers: tuple[Modifier, ...] = ()
    attempt: Attempt | None = None
    """What was asked of the rulebook, so that it can be asked again with one circumstance less."""
    unstripped: tuple[Circumstance, ...] = ()
    """The attempt's circumstances with the target's cover left in, where one of them has stripped it."""
