"""A quick, seeded share of the soak run: invariants after every order, then replay, and resuming from a save."""

import random

import pytest

from game.bots import LEVELS
from game.content.maps import load_map, map_names
from tests.arena import RULES
from tests.benchmarks.soak import fight, setting, thinned


def shortened(scenario, turns):
    """A trigger for a turn that never comes is refused, so a map with triggers keeps its length."""
    if scenario.triggers:
        return scenario
    field = scenario.field.model_copy(update={"turn_limit": min(turns, scenario.field.turn_limit)})
    return scenario.model_copy(update={"field": field})


@pytest.mark.parametrize(("number", "name"), list(enumerate(map_names())))
def test_veterans_finish_every_shipped_map(number, name):
    scenario = thinned(load_map(name), 2, random.Random(number))
    fight(number, scenario, RULES[number % len(RULES)], ["veteran"] * len(scenario.squads))


@pytest.mark.parametrize("number", range(4))
def test_a_battle_of_the_soak_has_no_fault(number):
    _, scenario, rules, bots = setting(number, LEVELS, units=3)
    fight(number, shortened(scenario, 5), rules, bots)
