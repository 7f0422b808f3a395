"""A click on a fallen friend."""

import pytest

from game.battle.effects.casualties import set_health
from game.content.house_rules import with_house_rules
from game.match import Match, Seat
from game.model.copying import replace
from game.model.orders import Aid
from game.tactics.dying import turns_to_live
from tests.arena import referee
from tests.ui.play.helpers import RULEBOOKS, Dummy, click, order_of, scenario, show


def with_birch_dying(driver, metres, rules="column"):
    grid = "A" + "." * (metres // 2 - 1) + "B.#Z"
    match = Match(with_house_rules(scenario(grid), ["bleed-out"]), [Seat("You"), Seat("Foe", "recruit")], rules, 1)
    match.bots[1] = Dummy()
    with referee(match.battle) as world:
        set_health(world, 2, replace(world.units[2].health, points=0, fate="out"), None)
    scene = show(driver, match)
    assert turns_to_live(scene.view.units[2])
    return scene


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize("metres", [2, 6])
def test_a_click_on_a_dying_friend_goes_there_and_stabilises(driver, rules, metres):
    scene = with_birch_dying(driver, metres, rules)
    click(driver, (metres // 2, 0))
    order = order_of(scene)
    assert order.action == Aid(2)
    assert (order.move and order.move.path) == (((1, 0), (2, 0)) if metres > 2 else None)


def test_a_dying_friend_beyond_a_run_is_only_made_for(driver):
    scene = with_birch_dying(driver, 40)
    click(driver, (20, 0))
    assert order_of(scene).move and order_of(scene).action is None
