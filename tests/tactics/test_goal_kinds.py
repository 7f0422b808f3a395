"""Every kind of goal is complete, and a new one needs only its form, its rules and its sentence."""

from typing import get_args

import pytest

from game import make_bot
from game.bots.utility.analysis.goals.jobs import JOBS
from game.content.errors import ContentError
from game.content.schema.goal_forms import GOAL_FORMS, GoalForm
from game.editor import forms
from game.editor.document import MapDocument
from game.editor.options import options
from game.tactics.goals import GOAL_RULES, goal_statuses
from game.tactics.goals.rules import BotJob, GoalRules
from game.words.goals import TERMS, goal_text, progress_text
from game.words.outcomes import outcome_reason
from tests.missions import Mission, mission_text

GRID = """
a.........#A
..........##
"""
MUSTER = '[[goals]]\nkind = "muster"\nside = 1\n'
AREA = "area = { from = [5, 0], to = [6, 1] }\n"


def test_every_kind_has_a_form_rules_and_a_sentence():
    assert GOAL_FORMS.keys() == GOAL_RULES.keys() == TERMS.keys()
    assert {rules.job for rules in GOAL_RULES.values()} == JOBS.keys() == set(get_args(BotJob))


@pytest.mark.parametrize("kind", GOAL_FORMS)
def test_the_three_parts_of_a_kind_agree(kind):
    form, rules = GOAL_FORMS[kind], GOAL_RULES[kind]
    assert rules.has_exit or rules.progress is not GoalRules.progress
    assert not rules.has_exit or "area" in form.keys
    assert rules.scored == (rules.score_turn is not GoalRules.score_turn) == (form.counts == "score")
    assert "{targets}" not in TERMS[kind] or form.targets


@pytest.fixture
def muster(monkeypatch):
    monkeypatch.setitem(GOAL_FORMS, "muster", GoalForm("Muster", area="needed"))
    monkeypatch.setitem(TERMS, "muster", "{title}: {side} must gather {count} in the marked area.")

    class Muster(GoalRules, kind="muster"):
        job = "zone"

        def progress(self):
            return sum(unit.awake and unit.square in self.goal.squares for unit in self.units())

        def squares(self):
            return self.goal.squares

    yield
    del GOAL_RULES["muster"]


def test_a_new_kind_is_listed_played_by_a_bot_and_won(muster):
    battle = Mission(GRID, MUSTER + AREA).battle
    (status,) = goal_statuses(view := battle.view(0))
    assert goal_text(view, status.goal) == "Muster: abcdefg must gather 1 in the marked area."
    assert progress_text(status) == "0 of 1"
    bots = [make_bot("veteran", side) for side in range(2)]
    while prompt := battle.prompt:
        battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
    assert (battle.outcome.winner, battle.outcome.cause, outcome_reason(battle.outcome)) == (0, "met", "Muster")
    assert battle.view(0).turn <= 2


@pytest.mark.parametrize(("keys", "cause"), [("", "needs an area"), (AREA + 'unit = "a"', "has no unit")])
def test_a_new_kind_is_checked_in_maps(muster, keys, cause):
    with pytest.raises(ContentError, match=cause):
        Mission(GRID, MUSTER + keys)


def test_a_new_kind_has_its_form_in_the_editor(muster):
    document = MapDocument(mission_text(GRID, MUSTER))
    entry = next(entry for entry in forms.entries(document) if entry.form == "goals")
    keys = {field.path[-1] for field in forms.fields(document, entry)}
    assert keys & {"area", "unit", "hold", "at"} == {"area"}
    assert "muster" in options("goal-kinds", document, Mission(GRID).scenario.catalogue)


def test_an_unknown_kind_is_refused():
    with pytest.raises(ContentError, match='"muster"'):
        Mission(GRID, MUSTER + AREA)
