"""What the bots skip or keep, to save time, changes no order."""

from dataclasses import replace

import pytest

from game import Battle, load_map, make_bot
from game.bots.cache import PerUnit
from game.bots.utility import bot
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import Situation
from game.bots.utility.scoring import Scorer
from game.model.orders import Cover
from tests.arena import Arena


def prompts(rules, turns):
    with Battle(load_map("crossroads"), rules, 1) as battle:
        while (prompt := battle.prompt) and battle.turn <= turns:
            view = battle.view(prompt.side)
            orders = make_bot("veteran", 1).decide(view, prompt)
            yield view, prompt, orders
            battle.submit(orders)


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_weighing_every_option_gives_the_same_orders(rules, monkeypatch):
    could_choose, answers, covers = PositionSurvey.could_choose, set(), 0

    def noting(*asked):
        answers.add(answer := could_choose(*asked))
        return answer

    monkeypatch.setattr(PositionSurvey, "could_choose", noting)
    for view, prompt, orders in prompts(rules, 4):
        with monkeypatch.context() as thorough:
            thorough.setattr(Scorer, "needed", lambda _: None)
            thorough.setattr(bot, "_hands_full", lambda _: False)
            assert make_bot("veteran", 1).decide(view, prompt) == orders
        covers += sum(isinstance(order.action, Cover) for order in orders)
    assert covers and answers == {True, False}


def test_every_option_is_weighed_once_the_best_is_refused(monkeypatch):
    arena, asked = Arena("a....A"), []
    view, prompt = arena.until("a").view("a"), arena.battle.prompt
    monkeypatch.setattr(bot, "PROPOSERS", [lambda survey: asked.append(survey.could_choose(-1e9, (2, 0))) or ()])
    monkeypatch.setattr(Situation, "allows", lambda *_: False)
    assert not make_bot("veteran", 1).decide(view, prompt)
    assert asked == [False, True]


def test_a_result_is_kept_only_while_its_unit_and_its_key_are_the_same():
    arena, kept, worked = Arena("ab..A"), PerUnit(2), []

    def points(unit):
        worked.append(unit.id)
        return unit.health.points

    a, b = arena["a"], arena["b"]
    hurt = replace(b, health=replace(b.health, points=1))
    kept.each([a, b], "day", (), points)
    assert kept.each([a, hurt], "day", (), points) == [a.health.points, 1]
    kept.each([a], "night", (), points)
    assert worked == [a.id, b.id, b.id, a.id]
