from fractions import Fraction

import pytest

from game.rules.factors import factors
from game.rules.registry import rulebook_of
from game.rules.rolls import Attempt, Circumstance
from tests.arena import RULES, Arena

COVER, AIM = Circumstance("hard-cover", "corner"), Circumstance("aim", "careful-aim")


def book_of(rules):
    return rulebook_of(Arena("a..A", rules).view("a"))


def gains(book, *circumstances, level=2):
    trial = book.attempt(Attempt("projectile", level, 50, circumstances))
    return {factor.modifier.kind: factor.gain for factor in factors(book, trial)}


def test_where_a_rulebook_counts_in_points_a_factor_is_its_modifier():
    book = book_of("percentile")
    trial = book.attempt(Attempt("projectile", 2, 50, (COVER, AIM)))
    prices = {modifier.kind: Fraction(modifier.value, 100) for modifier in trial.modifiers}
    found = gains(book, COVER, AIM)
    assert (found["corner"], found["careful-aim"]) == (prices["corner"], prices["careful-aim"])


@pytest.mark.parametrize("rules", RULES)
def test_a_factor_is_what_the_chance_gains_by_it_and_the_weightiest_comes_first(rules):
    book = book_of(rules)
    covered, exposed = (
        book.attempt(Attempt("projectile", 2, 50, each)).faces.chance for each in ((COVER, AIM), (AIM,))
    )
    found = gains(book, COVER, AIM)
    assert found["corner"] == covered - exposed < 0 < found["skill"]
    assert list(map(abs, found.values())) == sorted(map(abs, found.values()), reverse=True)
    assert gains(book, level=0)["untrained"] < 0


@pytest.mark.parametrize("rules", RULES)
def test_a_new_kind_of_circumstance_needs_no_code_here(rules):
    assert gains(book_of(rules), Circumstance("shift", "brand-new", -2))["brand-new"] < 0
