"""Known enemy orders and off-screen indicators on the board."""

from game.model.orders import Cover, Order
from tests.ui.play.helpers import ZED, open_battle, order_of, scenario


def test_the_enemys_known_orders_are_drawn_and_its_fields_of_fire_while_a_key_is_held(driver):
    open_battle(driver, enemy=[Order(ZED, action=Cover((5, 2)))])
    assert "covered" in driver.words()
    before = driver.pixels()
    driver.hold("alt")
    assert driver.pixels() != before
    driver.release("alt")
    assert driver.pixels() == before


def test_an_enemy_who_is_off_screen_can_be_attacked_through_its_badge_at_the_edge(driver):
    scene = open_battle(driver, scenario(".A" + "." * 50 + "Z"))
    assert scene.camera.square_at(scene.camera.rect_of((52, 0)).center) is None
    driver.click_at(scene.cursor.pointers[52, 0].center)
    assert order_of(scene).action.targets == (ZED,) * 3
