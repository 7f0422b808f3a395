"""Base classes for a rulebook's data: its rule table, its damage figures and its armour figures."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from game.content.io.names import quoted
from game.content.problems import Problem
from game.content.vocabulary import DICE_PATTERN, Definition, DiceText, Factor, Signed

FactorPrices = Annotated[dict[Factor, Signed], Field(min_length=17)]

# Exact odds cost about the square of the number of dice.
_MAX_DICE = 60
_DICE = re.compile(r"(?:(\d+)d(?:[2-9]|1\d|20)?(?:[+-]\d+)?|[+-]?\d+)(?:\(\d\))?")


class Blow(NamedTuple):
    """One hit, for the estimates that price units. Its blocks are those of the rulebook that is asked."""

    figures: Any
    power: int
    burst: bool
    punch: int
    """The Strength behind it, if that counts."""
    layers: Sequence[tuple[Any, bool]]
    """Each armour's block, and whether it stops this kind of harm."""


class NumbersBlock(Definition):
    """A rulebook's table in `assets/rules`."""

    price_heading: ClassVar[str]
    always_adds_punch: ClassVar[bool] = True
    """Whether strength adds to every melee weapon, whatever its `adds_punch`."""

    @abstractmethod
    def price_words(self, factor: Factor) -> str:
        """A cell under `price_heading` in the table of modifiers."""

    @abstractmethod
    def accuracy(self, dexterity: int, strength: int, level: int, factors: Iterable[tuple[Factor, int]]) -> float:
        """For pricing: the average hits that one attack lands. `strength` is 0 except in melee."""

    @abstractmethod
    def wound_share(self, blow: Blow, strength: int, stamina: int) -> float:
        """For pricing: the share of such a target's health that an average hit takes."""

    def actions_for(self, reaction: int) -> int:
        """For pricing: the attacks in a turn of a unit that stands still."""
        return 1

    def troubles(self) -> Iterator[Problem]:
        """Figures that a battle could not run on."""
        return iter(())


class DamageBlock(Definition):
    """A rulebook's figures for anything that does damage."""

    damage: int | str
    burst: int | str
    extra: int | str
    """Added for each target of a burst at several, or for each further block of a charge."""

    @property
    def harms(self) -> bool:
        return self.damage not in (0, "0")

    def words(self) -> str:
        return str(self.damage)

    def troubles(self, times: Mapping[str, int]) -> Iterator[Problem]:
        """`times` says how many times over each figure can count in one attack."""
        return iter(())


def _dice_parts(text: str) -> list[int]:
    """Count, sides, bonus and lethality, each 0 if it is left out."""
    found = re.match(DICE_PATTERN, text)
    return [int(part or 0) for part in found.groups()] if found else [0] * 4


class DiceDamage(DamageBlock):
    damage: DiceText
    burst: DiceText = "0"
    extra: DiceText = "0"

    def mean(self, power: int, burst: bool) -> float:
        count, sides, bonus, _ = _dice_parts(self.burst if burst else self.damage)
        return power * (count * ((sides or 6) + 1) / 2 + bonus)

    @property
    def lethality(self) -> int:
        return _dice_parts(self.damage)[-1]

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
