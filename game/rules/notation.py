"""Dice notation, as gear files write it: `2d8(3)`, `3d+1`."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from game.content.rulebooks.percentile import PercentileDamage
from game.content.vocabulary import DICE_PATTERN
from game.rules.damage import DamageSpec
from game.rules.dice import Distribution, dice_sum


class DiceExpression(NamedTuple):
    sides: tuple[int, ...] = ()
    bonus: int = 0
    lethality: int = 0

    def plus(self, other: "DiceExpression", times: int = 1) -> "DiceExpression":
        return DiceExpression(self.sides + other.sides * times, self.bonus + other.bonus * times, self.lethality)

    @property
    def stage(self) -> Distribution[int]:
        return dice_sum(self.sides, self.bonus)

    @property
    def maximised(self) -> Distribution[int]:
        """The roll with every die at its highest face."""
        return dice_sum((), sum(self.sides) + self.bonus)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for sides, count in Counter(self.sides).items())
        return f"{dice}{self.bonus:+}" if dice and self.bonus else dice or str(self.bonus)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> DiceExpression:
    """Raises ValueError for text that is not dice."""
    found = re.match(DICE_PATTERN, text)
    if found is None:
        raise ValueError(f"{text!r} is not a number of dice")
    count, sides, bonus, lethality = found.groups()
    return DiceExpression((int(sides or 6),) * int(count or 0), int(bonus or 0), int(lethality or 0))


def damage_dice(figures: PercentileDamage, blow: DamageSpec) -> DiceExpression:
    """A weapon's dice at this power, for this burst, or for this many blocks."""
    single = parse_dice(figures.damage)
    each = parse_dice(figures.burst) if blow.burst else single
    dice = DiceExpression(lethality=single.lethality).plus(each, blow.power)
    return dice.plus(parse_dice(figures.extra), blow.extras)
