import pytest


@pytest.fixture
def menu(driver):
    """The driver, at a main menu with no demo behind it."""
    driver.app.change_settings(menu_demo=False)
    driver.app.home()
    driver.settle()
    return driver
