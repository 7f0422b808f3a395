"""The pool rulebook's figures. `assets/rules/pool.toml` explains its table."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import fsum
from typing import Annotated, get_args

from pydantic import Field

from game.content.problems import Problem, check_ascending, check_has_keys
from game.content.rulebooks.blocks import ArmourBlock, Blow, NumbersBlock
from game.content.rulebooks.percentile import PercentileDamage
from game.content.vocabulary import Factor, Level, Positive, SaveType, Score, Signed, SmallCount
from game.language import mark, term, tr


@cache
def _chance_to_reach(dice: int, total: int) -> float:
    if total <= dice or total > 6 * dice:
        return float(total <= dice)
    return fsum(_chance_to_reach(dice - 1, total - face) for face in range(1, 7)) / 6


class PoolNumbers(NumbersBlock):
    price_heading = mark("Pool")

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
        if tiers:
            return tr("{change} to the tier", change=f"{tiers:+}")
        return tr("{change} to the roll", change=f"{added:+}") if added else ""

    def dice(self, score: int) -> int:
        return max(1, (2 * score + self.score_per_die) // (2 * self.score_per_die))

    def actions_for(self, reaction: int) -> int:
        return self.quick_actions if reaction >= self.quick_reaction else self.actions

    def accuracy(self, dexterity: int, strength: int, level: int, factors: Iterable[tuple[Factor, int]]) -> float:
        tier, bonus = self.base_tier, level
        for factor, times in factors:
            tier += self.tiers.get(factor, 0) * times
            bonus += 0 if factor in self.tiers else self.prices[factor] * times
        return _chance_to_reach(self.dice(max(dexterity, strength)), max(1, tier) * self.per_tier - bonus)

    def wound_share(self, blow: Blow, strength: int, stamina: int) -> float:
        punch = (self.dice(blow.punch) + 1) // 2 * 3.5 if blow.punch else 0
        dealt: float = blow.figures.mean(blow.power, blow.burst) + punch
        kind, dice = blow.figures.type, sum(armour.dice for armour, _ in blow.layers)
        rise = 0 if any(kind in armour.against for armour, _ in blow.layers) else self.save_rise[kind]
        halved, stopped = (_chance_to_reach(dice, (tier + rise) * self.save_per_tier) for tier in self.save_tiers)
        return dealt * (1 - halved / 2 - stopped / 2) / max(1, stamina // self.stamina_divisor)

    def troubles(self) -> Iterator[Problem]:
        yield from check_has_keys(self.tiers | self.prices, get_args(Factor), "prices")
        yield from check_ascending(self.near_misses, "near_misses")
        yield from check_ascending(self.save_tiers, "save_tiers")
        if self.dead_at > 0:
            yield ("dead_at",), "must be 0 or less"


class PoolDamage(PercentileDamage):
    type: SaveType

    def words(self) -> str:
        return f"{self.damage} {term(self.type)}"


class PoolArmour(ArmourBlock):
    dice: Annotated[int, Field(strict=True, ge=0, le=12)]
    against: tuple[SaveType, ...] = ()
    """Types that it is built against, whose rise in tier it ignores."""

    def words(self) -> str:
        if not self.against:
            return f"{self.dice}d"
        return tr("{dice}, built against {types}", dice=f"{self.dice}d", types=", ".join(map(term, self.against)))
