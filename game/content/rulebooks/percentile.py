"""The percentile rulebook's figures. `assets/rules/percentile.toml` explains its table."""

from collections.abc import Iterable
from math import sqrt

from game.content.rulebooks.blocks import ArmourBlock, Blow, DiceDamage, FactorPrices, NumbersBlock
from game.content.vocabulary import Count, Factor, Level, Percent, SmallCount
from game.language import mark, tr


class PercentileNumbers(NumbersBlock):
    price_heading = mark("Percentile")

    prices: FactorPrices
    per_level: Count
    untrained_percent: Percent
    always_succeeds: Percent
    fumble: Percent
    best_rating: Level
    fine_rating: Level
    near_misses: tuple[Percent, Percent]
    stray_chance: Percent
    stamina_divisor: SmallCount
    body_divisor: SmallCount
    initiative_die: SmallCount
    reaction_divisor: SmallCount
    punch_divisor: SmallCount
    actions: SmallCount
    free_acts: SmallCount

    def price_words(self, factor: Factor) -> str:
        return f"{self.prices[factor]:+}"

    def accuracy(self, dexterity: int, strength: int, level: int, factors: Iterable[tuple[Factor, int]]) -> float:
        skill = dexterity + level * self.per_level if level else dexterity * self.untrained_percent // 100
        target = skill + sum(self.prices[factor] * times for factor, times in factors)
        return min(max(target, self.always_succeeds), self.fumble - 1) / 100

    def wound_share(self, blow: Blow, strength: int, stamina: int) -> float:
        dealt: float = blow.figures.mean(blow.power, blow.burst) + blow.punch // self.punch_divisor
        armour: int = sum(armour.points for armour, stops in blow.layers if stops)
        # A high roll gets through armour that stops an average one.
        points = max(dealt - armour, dealt * dealt / (4 * armour) if dealt < 2 * armour else 0)
        vital: float = blow.figures.lethality / 10
        tiring = (1 - vital) / max(1, stamina // self.stamina_divisor)
        killing = vital / max(1, strength // self.body_divisor)
        # Whichever runs out first puts the unit down.
        return points * sqrt(tiring * tiring + killing * killing)

    def actions_for(self, reaction: int) -> int:
        return self.actions


class PercentileDamage(DiceDamage):
    """Dice, with the lethality in brackets."""


class PercentileArmour(ArmourBlock):
    points: Count

    def words(self) -> str:
        return tr("{points} a hit", points=self.points)
