"""The preview panel's plain words, and the tabletop detail behind them."""

import pytest

from game import with_house_rules
from game.ui import theme
from game.ui.play.preview.readout import Factors, Stat
from tests.ui.play.helpers import open_battle, point, scenario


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


@pytest.mark.parametrize("language", ["en", "de", "ru"])
@pytest.mark.parametrize("size", [(1024, 600), (1264, 600), (1280, 720)])
def test_with_the_initiative_lost_the_chance_its_cases_and_its_factors_need_no_scrolling(driver, size, language):
    grid = ".........B.... " + ".............. " * 7 + "A.......=X.... .............."
    slow = {"reaction": 1}
    setting = scenario(grid, A=slow | {"gear": ["auto-rifle"] * 9}, B=slow, X={"reaction": 100})
    scene = open_battle(driver, with_house_rules(setting, ["fire-and-move"]))
    driver.app.change_settings(language=language)
    driver.resize(size)
    driver.act("aim")
    point(driver, (9, 8))
    readout = scene.controller.desk.hover((9, 8)).readout.shown(False)
    (factors,) = (block for block in readout.blocks if isinstance(block, Factors))
    cases = [block for block in readout.blocks if isinstance(block, Stat) and block.colour == theme.GOLD]
    assert len(cases) >= 5 and len(factors.lines) >= 4
    panel = driver.control("readout").rect
    shown = " ".join(text.words for text in driver.texts() if panel.colliderect(text.rect))
    assert readout.headline.figure in shown
    for line in (*cases, *factors.lines):
        assert f"{line.label} {line.value}" in shown
    driver.assert_tidy(ellipses=True)
