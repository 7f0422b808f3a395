import copy
import pickle

import pytest

from game import Battle, load_map, make_bot
from tests.arena import RULES

pytestmark = [
    pytest.mark.parametrize("rules", RULES),
    pytest.mark.parametrize("clone", [copy.deepcopy, lambda battle: pickle.loads(pickle.dumps(battle))]),
]


def orders(battle):
    return make_bot("random", 3).decide(battle.view(battle.prompt.side), battle.prompt)


def play(battle, prompts):
    for _ in range(prompts):
        battle.submit(orders(battle))
    return battle


def test_a_copy_is_independent_and_plays_on_identically(rules, clone):
    battle = play(Battle(load_map("crossroads"), rules, 5), 3)
    before, twin = list(battle.journal), clone(battle)
    play(twin, 4)
    assert battle.journal == before != twin.journal
    assert play(battle, 4).journal == twin.journal


def test_a_copy_made_between_ticks_has_played_those_orders_out(rules, clone):
    battle = play(Battle(load_map("crossroads"), rules, 5), 1)
    while battle.prompt:
        next(ticks := battle.resolve(orders(battle)), None)
    assert battle.outcome is None
    twin = clone(battle)
    list(ticks)
    assert (twin.journal, twin.answers, twin.prompt) == (battle.journal, battle.answers, battle.prompt)
