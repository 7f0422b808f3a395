"""The pool rulebook's figures. `assets/rules/pool.toml` explains its table."""

from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import Field

from game.content.problems import Problem, check_ascending, check_has_keys
from game.content.rulebooks.blocks import ArmourBlock, NumbersBlock
from game.content.rulebooks.percentile import PercentileDamage
from game.content.vocabulary import Factor, Level, Positive, SaveType, Score, Signed, SmallCount


class PoolNumbers(NumbersBlock):
    price_heading = "Pool"

    tiers: dict[Factor, Signed]
    prices: dict[Factor, Signed]
    score_per_die: Annotated[int, Field(strict=True, ge=5, le=100)]
    per_tier: SmallCount
    base_tier: SmallCount
    check_tier: SmallCount
    stray: tuple[SmallCount, SmallCount]
    best_margin: SmallCount
    fine_margin: SmallCount
    near_misses: tuple[SmallCount, SmallCount]
    save_per_tier: SmallCount
    save_tiers: tuple[SmallCount, SmallCount]
    save_rise: Annotated[dict[SaveType, Level], Field(min_length=7)]
    stamina_divisor: SmallCount
    dead_at: Signed
    bleed_turns: Positive
    actions: SmallCount
    moves: SmallCount
    quick_reaction: Score
    quick_actions: SmallCount
    free_micro: SmallCount
    idle_micro: SmallCount

    def price_words(self, factor: Factor) -> str:
        tiers, added = self.tiers.get(factor), self.prices.get(factor)
        return f"{tiers:+} to the tier" if tiers else f"{added:+} to the roll" if added else ""

    def troubles(self) -> Iterator[Problem]:
        yield from check_has_keys(self.tiers | self.prices, get_args(Factor), "prices")
        yield from check_ascending(self.near_misses, "near_misses")
        yield from check_ascending(self.save_tiers, "save_tiers")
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
