from game.model.orders import Fire, Move, Order
from tests.ui.play.helpers import ZED, click, open_battle, order_of, scenario, take

CORNER = "..........Z .A#........ ..#........ ..#........ ..#........"


def test_one_click_ducks_back_from_a_walls_end_and_the_attack_keeps_it(driver):
    scene = open_battle(driver, scenario(CORNER), enemy=[Order(ZED, action=Fire((1,)))])
    driver.click("Duck back")
    click(driver, (10, 0))
    order = order_of(scene)
    assert (order.action.targets[0], order.retreat) == (ZED, Move(((0, 1),)))


def test_the_square_can_be_chosen_and_careful_aim_gives_the_step_up(driver):
    scene = open_battle(driver, scenario(CORNER))
    take(driver, "Then move")
    click(driver, (1, 3))
    assert order_of(scene).retreat == Move(((1, 2), (1, 3)))
    take(driver, "Aim")
    click(driver, (10, 0))
    assert (order_of(scene).action.aimed, order_of(scene).retreat) == (True, None)
