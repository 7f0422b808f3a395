"""Where an enemy could fire from, set against trying its shot from each square in turn."""

import random
from dataclasses import replace

import pytest

from game.model.components import Position
from game.model.orders import Watch
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import ready_gun
from game.tactics.preview.enemy_reach import EnemyReach, enemy_reaches
from tests.arena import Arena


@pytest.mark.parametrize("visibility", [None, 12])
@pytest.mark.parametrize("seed", range(6))
def test_the_firing_squares_are_those_in_reach_from_which_a_shot_can_be_made(seed, visibility):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".#", (5, 1), k=14)) for _ in range(8)]
    rows[4] = "..a....A......"
    view = Arena(" ".join(rows), first=1, **({"visibility": visibility} if visibility else {})).view("a")
    enemy, own = view.units[1001], view.units[1]
    reach, gun = EnemyReach(view, enemy), ready_gun(view, enemy)
    able = {
        square
        for square in view.terrain.squares(reach.run)
        if isinstance(ranged_attack(view, replace(enemy, position=Position(square)), own, gun), Attack)
    }
    assert set(view.terrain.squares(reach.firing_squares(view, own))) == able
    assert 0 < len(able) < reach.run.bit_count()


def test_only_an_enemy_whose_order_is_unknown_has_a_reach():
    assert [reach.enemy.id for reach in enemy_reaches(Arena("a....A", first=1).view("a"))] == [1001]
    assert not enemy_reaches(Arena("a....A").give("A", Watch()).view("a"))


def test_an_enemy_without_a_gun_threatens_from_the_next_squares():
    view = Arena("a...A .....", first=1, A=["knife"]).view("a")
    squares = EnemyReach(view, view.units[1001]).firing_squares(view, view.units[1])
    assert set(view.terrain.squares(squares)) == {(1, 0), (0, 1), (1, 1)}
