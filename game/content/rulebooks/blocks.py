"""Base classes for a rulebook's data: its rule table, its damage figures and its armour figures."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from game.content.io.names import quoted
from game.content.problems import Problem
from game.content.vocabulary import Definition, DiceText, Factor, Signed

FactorPrices = Annotated[dict[Factor, Signed], Field(min_length=17)]

# Exact odds cost about the square of the number of dice.
_MAX_DICE = 60
_DICE = re.compile(r"(?:(\d+)d(?:[2-9]|1\d|20)?(?:[+-]\d+)?|[+-]?\d+)(?:\(\d\))?")


class NumbersBlock(Definition):
    """A rulebook's table in `assets/rules`."""

    price_heading: ClassVar[str]

    @abstractmethod
    def price_words(self, factor: Factor) -> str:
        """A cell under `price_heading` in the table of modifiers."""

    def troubles(self) -> Iterator[Problem]:
        """Figures that a battle could not run on."""
        return iter(())


class DamageBlock(Definition):
    """A rulebook's figures for anything that does damage."""

    damage: int | str
    burst: int | str
    extra: int | str
    """Added for each target of a burst at several, or for each further block of a charge."""

    def words(self) -> str:
        return str(self.damage)

    def troubles(self, times: Mapping[str, int]) -> Iterator[Problem]:
        """`times` says how many times over each figure can count in one attack."""
        return iter(())


class DiceDamage(DamageBlock):
    damage: DiceText
    burst: DiceText = "0"
    extra: DiceText = "0"

    def troubles(self, times: Mapping[str, int]) -> Iterator[Problem]:
        """The plain pattern would read `1d100` as a d10 with a bonus of 0, so a bonus must have its sign here."""
        for key, factor in times.items():
            text = getattr(self, key)
            if not (found := _DICE.fullmatch(text)):
                yield (key,), f'{quoted(text)} is not dice; a die has 2 to 20 sides, and a bonus a sign: "1d6+2"'
            elif int(found[1] or 0) * factor > _MAX_DICE:
                yield (key,), f"{quoted(text)} can be rolled {factor} times over, which is more than {_MAX_DICE} dice"


class ArmourBlock(Definition):
    """A rulebook's figures for a suit or screen."""

    @abstractmethod
    def words(self) -> str: ...
