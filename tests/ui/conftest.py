from functools import cache

import pytest

from game.content.library import load_library
from game.content.rulebooks import RULEBOOK_NAMES
from game.language.text import use_language
from game.ui.app import App
from tests.ui.accented import accented_language
from tests.ui.driver import Driver

_stock_library = cache(load_library)


@pytest.fixture
def driver(data_folder, english, monkeypatch):
    """An open window with no scene in it yet."""
    monkeypatch.setattr("game.ui.scene.get_pref_locales", list)  # Windows and macOS do not go by LANG.
    app = App(_stock_library())
    yield Driver(app)
    app.close()


@pytest.fixture
def menu(driver):
    """The driver, at a main menu with no demo behind it, and no lesson left to offer."""
    driver.app.change_settings(menu_demo=False, offered=RULEBOOK_NAMES)
    driver.app.home()
    driver.settle()
    return driver


@pytest.fixture
def foreign(menu):
    """The driver, at the main menu, in the long and accented test language."""
    use_language(accented_language())
    menu.resize((1280, 720))
    menu.app.home()
    menu.settle()
    return menu
