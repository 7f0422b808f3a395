"""The initiative strip."""

from tests.ui.play.helpers import WALLED, open_battle, scenario


def test_the_strip_lists_only_known_units(driver):
    open_battle(driver, scenario(WALLED), "pool")
    assert [label for label in driver.labels() if label.startswith("Initiative")] == [
        f"Initiative {n}" for n in (1, 2, 3)
    ]
