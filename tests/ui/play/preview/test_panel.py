"""The preview panel's plain words, and the tabletop detail behind them."""

import pytest

from tests.ui.play.helpers import open_battle, point


@pytest.mark.parametrize("option", [False, True])
def test_the_key_and_the_button_turn_the_option_round(driver, option):
    driver.app.change_settings(tabletop_detail=option)
    open_battle(driver)
    point(driver, (10, 1))
    assert driver.shows("Column") == option and driver.shows("Expected damage")
    driver.act("detail")
    assert driver.shows("Column") != option
    driver.control("detail").press()
    assert driver.shows("Column") == option
