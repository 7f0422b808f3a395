"""The odds shown for a shot that follows a friend's demolition of the target's cover."""

import pytest

from game.model.orders import Fire, Order
from game.tactics.actions.demolish import Demolish
from game.tactics.preview.attacks import AttackPreview
from game.words.modifiers import modifier_text
from tests.arena import HIT, Arena


@pytest.mark.parametrize(("power", "first", "covered"), [(10, True, False), (1, True, True), (10, False, True)])
def test_the_roll_shown_is_the_one_made_after_an_earlier_demolition(power, first, covered):
    arena = Arena("a.......=A b.........", b=["ke-2000"], A=[], structure={"low-cover": 15}).load(then=HIT).until("a")
    shot, breach = Order(1, action=Fire((1001,))), Order(2, action=Demolish((8, 0), power=power))
    orders = [breach, shot] if first else [shot, breach]
    (shown,) = AttackPreview(arena.view("a"), orders, shot).attacks
    assert ("Hard cover: low cover" in [modifier_text(modifier) for modifier in shown.trial.modifiers]) == covered
    arena.battle.submit(orders)
    (made,) = [event for event in arena.events("shot") if event.attacker == 1]
    assert made.expected == shown.harm.hundredths
