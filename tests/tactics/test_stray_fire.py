"""A unit that picks its own target counts what its misses may do to its friends."""

from dataclasses import replace

from game.model import events
from game.model.orders import Order, Watch
from game.rules.registry import rulebook_of
from game.tactics.combat.shots import ranged_attack, target_priority
from tests.arena import Arena

POOR = {"gear": ["auto-rifle"], "skills": {}, "dexterity": 20}


def shot_at(arena, letter):
    return ranged_attack(arena.truth, arena["a"], arena[letter], arena["a"].kit.arms[0])


def test_stray_harm_is_the_chance_of_a_miss_times_the_worst_odds_on_a_friend():
    arena = Arena("a...b...A", "percentile")
    attack = shot_at(arena, "A")
    worst = attack.trial._replace(faces=rulebook_of(arena.truth).worst_odds)
    on_friend = replace(attack, target=arena["b"], trial=worst).harm.hundredths
    assert attack.stray_harm == int(on_friend * (1 - attack.chance)) > 0
    assert target_priority(attack)[0] == attack.harm.hundredths - attack.stray_harm


def test_an_enemy_on_the_line_costs_nothing():
    assert shot_at(Arena("a...B...A", "percentile"), "A").stray_harm == 0


def test_a_unit_at_will_holds_a_shot_that_would_hurt_a_friend_more():
    def shots(grid):
        arena = Arena(grid, "column", a=POOR, A=["skeinsuit", "inertia-screen", "beltpack"])
        while arena.battle.turn == 1:
            prompt = arena.battle.prompt
            arena.battle.submit([Order(id, action=Watch() if id == arena.ids["a"] else None) for id in prompt.units])
        return sum(isinstance(event, events.Shot) for _, event in arena.battle.journal)

    assert shots("a...b...A") == 0 < shots("ba......A")
