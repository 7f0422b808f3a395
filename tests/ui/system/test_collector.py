import gc

from tests.benchmarks.armies import town
from tests.ui.play.helpers import open_battle


def test_only_a_large_battle_is_set_aside_and_only_while_it_is_open(driver):
    gc.unfreeze()
    open_battle(driver)
    assert gc.get_freeze_count() == 0
    scene = open_battle(driver, town(40, 64, 48))
    assert scene.ordering and gc.get_freeze_count() > 0
    driver.app.home()
    assert gc.get_freeze_count() == 0
