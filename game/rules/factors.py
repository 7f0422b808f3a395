"""Factors: what each modifier of a roll is worth in chance, whatever the rulebook counts in."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.rules.rolls import Modifier, SkillRoll
from game.rules.rulebook import Rulebook

_STRIPS_COVER = ("crossfire", "target-exposed")


class Factor(NamedTuple):
    modifier: Modifier
    gain: Fraction
    """The roll's chance, less what it would be without this modifier."""


@lru_cache(maxsize=1024)
def factors(book: Rulebook, trial: SkillRoll) -> tuple[Factor, ...]:
    """Those that bear on the roll, the weightiest first. The abilities that it starts from are none of them."""
    found = ((modifier, _chance_without(book, trial, modifier)) for modifier in trial.modifiers)
    gains = (Factor(modifier, trial.faces.chance - chance) for modifier, chance in found if chance is not None)
    return tuple(sorted(gains, key=lambda factor: -abs(factor.gain)))


def _chance_without(book: Rulebook, trial: SkillRoll, modifier: Modifier) -> Fraction | None:
    attempt, chance = trial.attempt, trial.faces.chance
    if modifier.kind == "anti-vehicle":
        return 2 * chance
    if modifier.unit == "steps":
        score = sum(each.value for each in trial.modifiers if each.unit == "score")
        steps = sum(each.value for each in trial.modifiers if each.unit == "steps")
        return book.check(score, steps - modifier.value).chance
    if attempt is None:
        return None
    if modifier.kind in ("skill", "untrained"):
        other = attempt._replace(level=0 if attempt.level else 1)
    else:
        listed = trial.unstripped if trial.unstripped and modifier.kind in _STRIPS_COVER else attempt.circumstances
        others = tuple(each for each in listed if (each.kind, each.name) != (modifier.kind, modifier.name))
        if not modifier.value or others == listed:
            return None
        other = attempt._replace(circumstances=others)
    return book.attempt(other).faces.chance / (2 if trial.faces.terms.halved else 1)
