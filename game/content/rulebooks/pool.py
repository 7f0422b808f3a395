"""The pool rulebook's figures. `assets/rules/pool.toml` explains its table."""

from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import Field

from game.content.problems import Trouble, lacking, rising
from game.content.rulebooks.blocks import ArmourBlock, NumbersBlock
from game.content.rulebooks.percentile import PercentileDamage
from game.content.schema.vocabulary import Factor, Few, Level, Positive, SaveType, Score, Signed


class PoolNumbers(NumbersBlock):
    price_heading = "Pool"

    tiers: dict[Factor, Signed]
    prices: dict[Factor, Signed]
    score_per_die: Annotated[int, Field(strict=True, ge=5, le=100)]
    per_tier: Few
    base_tier: Few
    check_tier: Few
    stray: tuple[Few, Few]
    best_margin: Few
    fine_margin: Few
    near_misses: tuple[Few, Few]
    save_per_tier: Few
    save_tiers: tuple[Few, Few]
    save_rise: Annotated[dict[SaveType, Level], Field(min_length=7)]
    stamina_divisor: Few
    dead_at: Signed
    bleed_turns: Positive
    actions: Few
    moves: Few
    quick_reaction: Score
    quick_actions: Few
    free_micro: Few
    idle_micro: Few

    def price_words(self, factor: Factor) -> str:
        tiers, added = self.tiers.get(factor), self.prices.get(factor)
        return f"{tiers:+} to the tier" if tiers else f"{added:+} to the roll" if added else ""

    def troubles(self) -> Iterator[Trouble]:
        yield from lacking(self.tiers | self.prices, get_args(Factor), "prices")
        yield from rising(self.near_misses, "near_misses")
        yield from rising(self.save_tiers, "save_tiers")
        if self.dead_at > 0:
            yield ("dead_at",), "must be 0 or less"


class PoolDamage(PercentileDamage):
    type: SaveType

    def words(self) -> str:
        return f"{self.damage} {self.type}"


class PoolArmour(ArmourBlock):
    dice: Annotated[int, Field(strict=True, ge=0, le=12)]
    against: tuple[SaveType, ...] = ()
    """Types that it is built against, whose rise in tier it ignores."""

    def words(self) -> str:
        built = f", built against {', '.join(self.against)}" if self.against else ""
        return f"{self.dice}d{built}"
