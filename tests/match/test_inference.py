from random import Random
from statistics import fmean

from game.match.batch.inference import SequentialTest, luck_adjusted, wilson_interval


def battles(dice, count):
    """The first player's edge is 0.5 standard deviations, which wins 69.1%. Luck is most of the spread."""
    luck = [(dice.gauss(0, 0.8), dice.gauss(0, 1)) for _ in range(count)]
    return [0.5 + damage + dice.gauss(0, 0.6) > 0 for damage, _ in luck], luck


def test_the_adjusted_interval_holds_the_true_rate_and_is_narrower_than_the_plain_one():
    dice = Random(1)
    estimates = [luck_adjusted(*battles(dice, 60), 2) for _ in range(300)]
    assert 0.92 <= fmean(low <= 0.691 <= high for _, low, high in estimates) <= 0.99
    assert abs(fmean(rate for rate, _, _ in estimates) - 0.691) < 0.01
    low, high = wilson_interval(41, 60)
    assert fmean(high - low for _, low, high in estimates) < 0.87 * (high - low)


def test_too_few_battles_or_a_clean_sweep_give_the_plain_rate():
    assert luck_adjusted([True, False, True, True], [(9,), (-9,), (1,), (2,)]) == (0.75, *wilson_interval(3, 4))
    assert luck_adjusted([True] * 30, [(n,) for n in range(30)]) == (1, *wilson_interval(30, 30))


def rounds_until_clear(dice, rate):
    test = SequentialTest()
    for count in range(1, 201):
        test.add((dice.random() < rate) + (dice.random() < rate) - 1)
        if test.clear:
            return count
    return None


def test_looking_after_every_round_seldom_tells_equals_apart_and_soon_finds_the_better():
    dice = Random(2)
    assert sum(rounds_until_clear(dice, 0.5) is not None for _ in range(300)) <= 15
    assert fmean(rounds_until_clear(dice, rate) for rate in (0.2, 0.8) * 20) < 20
