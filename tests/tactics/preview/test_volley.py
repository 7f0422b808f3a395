from fractions import Fraction

import pytest

from game.model.orders import Fire
from game.rules.damage import DamageSpec
from game.rules.dice import tally
from game.rules.notation import damage_dice
from game.rules.rolls import RollResult
from game.tactics.combat.weapons import held_shots_for
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.volley import friendly_fire_chance, ship_damage_chance, volley_odds
from tests.arena import Arena

RANGE = """
    a.....A..
    .........
    ......B..
"""


def previewed(arena, fire):
    arena.until("a")
    order = arena.order("a", fire)
    return AttackPreview(arena.view("a"), [order], order)


def shoot(fire, damage=True):
    """Faces that do the same are played once. Without `damage`, each damage roll is its lowest."""

    def play(arena):
        dice, roll = arena.battle._world.dice, arena.battle._world.dice.roll
        figures = arena.scenario.catalogue.weapons[arena["a"].kit.arms[0].name].percentile
        lethality = damage_dice(figures, DamageSpec("")).lethality

        def plain(verdict):
            impact = verdict.impact and verdict.impact._replace(rating=0 if verdict.impact.rating <= lethality else 10)
            return RollResult(0, 0, impact, "", fumble=verdict.fumble)

        def merged(stage):
            if isinstance(stage.at(0), RollResult):
                return roll(tally((plain(verdict), ways) for verdict, ways in stage.weighted))
            return roll(stage) if damage else stage.at(0)

        dice.roll = merged
        arena.give("a", fire)

    return play


@pytest.mark.parametrize(
    ("rules", "gun", "targets", "victim"),
    [
        ("column", "auto-rifle", "AAA", {"stamina": 30, "gear": []}),
        ("column", "auto-rifle", "ABA", {"stamina": 14, "gear": ["skeinsuit"]}),
        ("column", "ke-2000", "AA", {"stamina": 12, "gear": ["gridsuit"]}),
        ("column", "needler-rifle", "AA", {"stamina": 14, "gear": []}),
        ("percentile", "auto-pistol", "AA", {"stamina": 15, "strength": 20, "gear": []}),
        ("pool", "auto-pistol", "AA", {"stamina": 15, "gear": []}),
    ],
)
def test_the_chance_to_drop_and_the_mean_equal_enumerated_play(rules, gun, targets, victim):
    arena = Arena(RANGE, rules, a=[gun], A=victim, B={"stamina": 100, "gear": []}, turn_limit=1)
    fire, id = Fire(tuple(arena.ids[letter] for letter in targets)), arena.ids["A"]
    found = previewed(arena, fire)
    odds = volley_odds(found.attacks, id, held_shots_for(found.field, found.unit, fire))

    def result(arena):
        harms = [event for event in arena.events("harm") if event.target == id and event.cause == "shot"]
        fell = any(event.unit == id and event.attacker is not None for event in arena.events("fell"))
        return fell, sum(harm.taken for harm in harms)

    played = arena.every_outcome(shoot(fire), result)
    assert 0 < odds.drop < 1
    assert odds.drop == sum(chance for (fell, _), chance in played.items() if fell)
    assert odds.mean == sum(chance * taken for (_, taken), chance in played.items())


def test_the_risks_to_the_ship_and_to_a_friend_equal_enumerated_play():
    tough = {"stamina": 100, "gear": []}
    arena = Arena("#########\n#.......#\n#a..b.A.#\n#########", "pool", a=["auto-pistol"], b=tough, A=tough, ship=True)
    fire = Fire((arena.ids["A"],) * 2)
    attacks = previewed(arena, fire).attacks

    def result(arena):
        return arena.truth.misses, any(shot.hit and shot.cause == "stray" for shot in arena.events("shot"))

    played = arena.every_outcome(shoot(fire, damage=False), result)
    assert 0 < friendly_fire_chance(attacks) == sum(chance for (_, friend), chance in played.items() if friend)
    risk = sum(chance * Fraction(misses, 10) for (misses, _), chance in played.items())
    assert 0 < ship_damage_chance(arena.truth, 0, [attacks]) == risk
