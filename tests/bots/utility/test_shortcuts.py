"""What the bots skip or keep, to save time, changes no order."""

import gc
from dataclasses import replace

import pytest

from game import Battle, load_map, make_bot
from game.battle.world import World
from game.bots.base import rng_for
from game.bots.cache import PerUnit
from game.bots.utility import bot
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import Situation
from game.bots.utility.profile import load_profile
from game.bots.utility.scoring import Scorer
from game.model.orders import Cover, Drive, Fire, Order, Strike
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
            thorough.setattr(Situation, "stays_legal", lambda *_: False)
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


def situation_of(arena):
    view, prompt = arena.until("a").view("a"), arena.battle.prompt
    return Situation(view, prompt, load_profile("veteran", "column"), 1, rng_for(1, prompt))


def test_a_passenger_is_judged_as_driven_where_the_car_in_the_way_drives_off_first():
    pilot = {"gear": ["auto-pistol"], "skills": {"piloting": 3}}
    cars = [
        {"type": "ground-car", "at": (0, 1), "side": 0, "crew": 2},
        {"type": "ground-car", "at": (3, 1), "side": 1, "crew": 1},
    ]
    arena = Arena("\n".join(["ab" + "." * 13 + "AB", *["." * 17] * 3]), vehicles=cars, a=pilot, A=pilot)
    arena.give("A", Drive(tuple((x, 1) for x in range(4, 9))))
    situation, target = situation_of(arena), (arena.ids["B"],)
    situation.commit(arena.order("a", Drive(((1, 1), (2, 1), (3, 1)))))
    assert situation.allows(arena.order("b", Fire(target)))
    assert not situation.allows(arena.order("b", Fire(target, aimed=True)))


def test_a_burst_at_two_is_checked_again_since_a_friend_may_step_between_them():
    situation = situation_of(Arena("a.......A\nb.......B", a=["auto-rifle"]))
    burst = Order(1, action=Fire((1001, 1002), burst=True))
    assert situation.allows(burst) and not situation.stays_legal(burst)


def test_only_a_plain_order_that_was_allowed_escapes_the_last_check():
    situation = situation_of(Arena("a...bA", a=["auto-rifle"]))
    shot, blow = Order(1, action=Fire((1001,))), Order(2, action=Strike(1001))
    assert not situation.stays_legal(shot)
    assert situation.allows(shot) and situation.allows(blow)
    assert situation.stays_legal(shot) and not situation.stays_legal(blow)


def test_a_battle_and_its_bots_leave_nothing_to_the_garbage_collector():
    def count_of(*kinds):
        return sum(isinstance(each, kinds) for each in gc.get_objects())

    gc.collect()
    before = count_of(World, Situation)
    gc.disable()
    try:
        assert len(list(prompts("column", 2))) == 4
        assert count_of(World, Situation) == before
    finally:
        gc.enable()
