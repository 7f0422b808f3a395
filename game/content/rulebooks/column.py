"""The column rulebook's figures. `assets/rules/column.toml` explains its table."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from game.content.problems import Problem, check_ascending
from game.content.rulebooks.blocks import ArmourBlock, Blow, DamageBlock, FactorPrices, NumbersBlock
from game.content.vocabulary import Count, Definition, Factor, Level, Percent, Score, Signed, SmallCount
from game.language import mark, tr

COLUMNS = ("-X", "-5", "-4", "-3", "-2", "-1", "0", "/0", *(f"+{level}" for level in range(1, 11)), "+X")


class ResolutionColumn(Definition):
    name: str
    highest: tuple[Percent, Percent, Percent, Percent]
    """The highest roll of Cobalt, Blue, Green and Yellow."""


class ColumnNumbers(NumbersBlock):
    price_heading = mark("Column shifts")
    always_adds_punch = False

    table: Annotated[tuple[ResolutionColumn, ...], Field(min_length=19, max_length=19)]
    prices: FactorPrices
    dexterity: Annotated[tuple[tuple[Score, Signed], ...], Field(min_length=1)]
    quarters: tuple[Level, Level, Level, Level, Level]
    perfect: Percent
    always_hits: Percent
    fumble: Percent
    check_points_per_shift: SmallCount
    initiative_die: SmallCount
    reaction_divisor: SmallCount
    punch_divisor: SmallCount

    def price_words(self, factor: Factor) -> str:
        return f"{self.prices[factor]:+}"

    def accuracy(self, dexterity: int, strength: int, level: int, factors: Iterable[tuple[Factor, int]]) -> float:
        shifts = next(shifts for top, shifts in self.dexterity if max(dexterity, strength) <= top)
        shifts += sum(self.prices[factor] * times for factor, times in factors)
        place = COLUMNS.index("/0") + level + shifts if level else min(COLUMNS.index("0") + shifts, COLUMNS.index("/0"))
        highest = self.table[max(0, min(place, len(self.table) - 1))].highest
        quarters = self.quarters if level else self.quarters[1:]
        dealt = sum((top - low) * each for low, top, each in zip((0, *highest), highest, quarters, strict=False))
        return dealt / 100 / self._mean_quarters

    @property
    def _mean_quarters(self) -> float:
        return max(1, sum(self.quarters[:-1])) / len(self.quarters[:-1])

    def wound_share(self, blow: Blow, strength: int, stamina: int) -> float:
        most: int = (blow.figures.burst if blow.burst else blow.figures.damage) * blow.power
        points = (most + blow.punch // self.punch_divisor) * self._mean_quarters / 4
        for armour in (armour for armour, stops in blow.layers if stops):
            points -= min(points * armour.percent / 100, armour.per_turn or points)
        return points / stamina

    def troubles(self) -> Iterator[Problem]:
        if tuple(each.name for each in self.table) != COLUMNS:
            yield ("table",), f"the columns must be {', '.join(COLUMNS)}, in that order"
        for index, each in enumerate(self.table):
            yield from check_ascending(each.highest, "table", index)
        yield from check_ascending([score for score, _ in self.dexterity], "dexterity")
        if self.dexterity[-1][0] != 100:
            yield ("dexterity",), "the last step must reach a score of 100"
        if not self.perfect <= self.always_hits < self.fumble:
            yield (), "perfect must not be above always_hits, which must be below fumble"


class ColumnDamage(DamageBlock):
    damage: Count
    burst: Count = 0
    extra: Count = 0


class ColumnArmour(ArmourBlock):
    percent: Percent
    per_turn: Count = 0
    """The most that it absorbs in one turn; 0 for no such limit."""

    def words(self) -> str:
        if self.per_turn:
            return tr("{percent}%, to {most} a turn", percent=self.percent, most=self.per_turn)
        return f"{self.percent}%"
