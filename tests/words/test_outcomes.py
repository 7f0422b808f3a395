from typing import get_args

import pytest
from pydantic import TypeAdapter

from game.model.events import Outcome, OutcomeCause
from game.words.outcomes import REASONS, outcome_reason
from tests.missions import Mission


def test_every_cause_has_words():
    assert REASONS.keys() == set(get_args(OutcomeCause))


def test_an_outcome_holds_a_cause_and_the_authors_title():
    goal = '[[goals]]\nkind = "protect"\nside = 1\nunit = "a"\ntitle = "Mind {goal}"\n'
    outcome = Mission("a.#.A\nb.#..", goal).wound("a").turn().battle.outcome
    assert (outcome.winner, outcome.reason, outcome.cause) == (1, "", "foiled")
    assert outcome_reason(outcome) == "Foiled: Mind {goal}"


def test_a_stored_outcome_keeps_its_text():
    stored = TypeAdapter(Outcome).validate_json('{"winner": 0, "reason": "Last side standing", "timeout": false}')
    assert outcome_reason(stored) == "Last side standing"


@pytest.mark.parametrize("cause", get_args(OutcomeCause))
def test_only_the_turn_limit_is_a_timeout(cause):
    outcome = Outcome.of(0, cause)
    assert outcome.timeout == (outcome.ending == "turn_limit") == cause.startswith("limit_")
