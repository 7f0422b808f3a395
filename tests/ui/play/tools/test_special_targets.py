"""Orders by mouse at an enemy who leans or lies unconscious."""

from game.model.orders import Fire, Launch, Order
from tests.ui.play.helpers import ZED, click, open_battle, order_of, scenario, take, wait


def test_a_missile_can_be_aimed_at_an_enemy_who_shows_only_by_its_lean(driver):
    scene = open_battle(driver, scenario("A........... .........#Z. .........#..", A=["missile-launcher", "missile-1"]))
    take(driver, "Launch")
    click(driver, (10, 1))
    assert order_of(scene).action == Launch("missile-1", (10, 1), ZED)


def test_an_unconscious_enemy_can_be_shot_when_no_other_is_in_sight(driver):
    sheets = {"A": {"dexterity": 100, "gear": ["auto-rifle"]}, "Z": {"stamina": 2, "strength": 100}}
    scene = open_battle(driver, scenario("A.Z.#Y", **sheets), "percentile")
    click(driver, (2, 0))
    wait(driver)
    assert scene.view.units[ZED].unconscious
    take(driver, "Fire")
    click(driver, (2, 0))
    first, second = (orders[0] for orders in scene.match.battle.answers[:2])
    assert first == second == Order(1, action=Fire(first.action.targets, "auto-rifle"))
    assert set(second.action.targets) == {ZED}
