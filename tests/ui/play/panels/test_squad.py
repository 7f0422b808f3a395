"""The initiative strip."""

from tests.ui.play.helpers import WALLED, open_battle, scenario


def test_the_strip_lists_only_known_units(driver):
    open_battle(driver, scenario(WALLED), "pool")
    cells = [name for name in driver.scene.controls.drawn if name.startswith("initiative")]
    assert cells == [f"initiative {n}" for n in (1, 2, 3)]
