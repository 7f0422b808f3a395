"""A quick, seeded share of the soak run: invariants after every order, then replay, and resuming from a save."""

import pytest

from game.bots import LEVELS
from game.content.maps import load_map, map_names
from tests.arena import RULES
from tests.benchmarks.soak import fight, setting


@pytest.mark.parametrize(("number", "name"), list(enumerate(map_names())))
def test_veterans_finish_every_shipped_map(number, name):
    scenario = load_map(name)
    fight(number, scenario, RULES[number % len(RULES)], ["veteran"] * len(scenario.squads))


@pytest.mark.parametrize("number", range(4))
def test_a_battle_of_the_soak_has_no_fault(number):
    _, scenario, rules, bots = setting(number, LEVELS)
    brief = scenario.field.model_copy(update={"turn_limit": min(5, scenario.field.turn_limit)})
    fight(number, scenario.model_copy(update={"field": brief}), rules, bots)
