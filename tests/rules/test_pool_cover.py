from fractions import Fraction

from game.tactics.combat.shots import PLAIN_SHOT, ranged_attack
from tests.arena import Arena


def test_a_stock_rifleman_has_a_fair_chance_against_hard_cover():
    arena = Arena("a........=A", "pool", a={"skills": {"projectile": 3}, "gear": ["auto-rifle"]})
    attack = ranged_attack(arena.truth, arena["a"], arena["A"], arena["a"].kit.arms[0], PLAIN_SHOT)
    assert attack.chance == Fraction(56, 216)  # 13 or more on three dice
