import pytest

from tests.ui.monkey import run_monkey


@pytest.mark.parametrize("door", ["Tutorial", "Quick battle", "Hotseat", "Demos", "Squads", "Options"])
def test_random_input_never_crashes_the_game_or_traps_the_player(driver, door):
    driver.app.change_settings(menu_demo=False)
    assert set(run_monkey(driver, len(door), 40, door)) - {"MainMenu"}
