"""The percentile rulebook's figures. `assets/rules/percentile.toml` explains its table."""

from game.content.rulebooks.blocks import ArmourBlock, DiceDamage, FactorPrices, NumbersBlock
from game.content.vocabulary import Count, Factor, Level, Percent, SmallCount


class PercentileNumbers(NumbersBlock):
    price_heading = "Percentile"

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


class PercentileDamage(DiceDamage):
    """Dice, with the lethality in brackets."""


class PercentileArmour(ArmourBlock):
    points: Count

    def words(self) -> str:
        return f"{self.points} a hit"
