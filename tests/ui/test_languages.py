"""Which language the window speaks, and changing it."""

import pytest

from game.content.library import load_library
from game.content.translations.catalogues import switch_language
from game.language import tr
from game.ui.app import App
from game.ui.menus.options import OptionsScene
from tests.ui.driver import Driver


@pytest.fixture
def french(data_folder):
    (data_folder / "mods").mkdir(parents=True)
    (data_folder / "mods" / "fr.po").write_text('msgid "Language"\nmsgstr "Langue"\n')
    return load_library()


def system_speaks(monkeypatch, language, country=None):
    monkeypatch.setattr("game.ui.scene.get_pref_locales", lambda: [{"language": language, "country": country}])


def test_the_game_follows_the_system_until_options_chooses(french, monkeypatch):
    system_speaks(monkeypatch, "fr", "CA")
    driver = Driver(App(french))
    driver.open(OptionsScene(driver.app))
    assert driver.shows("Langue")
    driver.app.change_settings(language="en")
    assert driver.shows("Language")
    driver.app.close()
    app = App(french)
    assert tr("Language") == "Language"
    app.close()


def test_the_command_line_outranks_the_options_and_is_not_saved(french, monkeypatch):
    system_speaks(monkeypatch, "en")
    switch_language(["fr"], french.translations)
    app = App(french)
    assert (tr("Language"), app.settings.language) == ("Langue", "")
    app.change_settings(language="")
    assert tr("Language") == "Language"
    app.close()


def test_an_edited_catalogue_is_read_again_and_a_broken_one_is_named(french, data_folder, monkeypatch):
    system_speaks(monkeypatch, "fr")
    driver = Driver(App(french))
    (data_folder / "mods" / "fr.po").write_text('msgid "Language"\nmsgstr "Langue"\nnonsense\n')
    driver.app.reload_files()
    assert tr("Language") == "Language"
    assert "fr.po: line 3" in driver.toasts()[0]
    driver.app.close()
