from collections import Counter
from hashlib import shake_256

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.dice import Dice, Distribution, dice_sum, uniform
from game.rules.notation import DiceExpression, parse_dice


@given(st.lists(st.integers(2, 12), max_size=5), st.integers(-5, 5))
def test_sums_of_dice_agree_with_icepool(sides, bonus):
    expected = sum((icepool.d(die) for die in sides), icepool.Die([bonus]))
    assert dict(dice_sum(tuple(sides), bonus).weighted) == dict(expected.items())


def test_each_ticket_of_a_stage_goes_to_one_outcome_by_weight():
    stage = Distribution([("a", 2), ("never", 0), ("b", 3)])
    assert [stage.at(ticket) for ticket in range(stage.total)] == list("aabbb")


def test_the_dice_are_the_documented_function_of_seed_and_count():
    expected = [int.from_bytes(shake_256(f"7:{n}".encode()).digest(16), "big") % 100 + 1 for n in (1, 2, 3)]
    dice = Dice(7)
    assert [dice.roll(uniform(1, 100)) for _ in range(3)] == expected
    assert Dice(7, rolls=2).roll(uniform(1, 100)) == expected[2]


def test_the_dice_are_even():
    dice = Dice(1)
    counts = Counter(dice.roll(uniform(1, 10)) for _ in range(5000))
    chi_squared = sum((counts[face] - 500) ** 2 / 500 for face in range(1, 11))
    assert chi_squared < 27.9  # one in a thousand, at nine degrees of freedom


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2d8(3)", DiceExpression((8, 8), 0, 3)),
        ("2d+1", DiceExpression((6, 6), 1)),
        ("+1", DiceExpression((), 1)),
        ("0", DiceExpression()),
    ],
)
def test_dice_are_read_as_written(text, dice):
    assert parse_dice(text) == dice


@pytest.mark.parametrize("text", ["1d100", "2d1", "d", "two"])
def test_text_that_is_not_dice_is_refused_rather_than_misread(text):
    with pytest.raises(ValueError, match="not a number of dice"):
        parse_dice(text)
