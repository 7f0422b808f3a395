"""On every screen, Enter presses the main button, and no two buttons have the same label."""

import pkgutil
from functools import cache
from importlib import import_module
from itertools import count
from types import SimpleNamespace

import pytest

import game.ui
from game.content.translations.catalogues import catalogues_by_language, load_language
from game.language.text import ENGLISH, use_language
from game.ui.scene import Scene
from tests.ui.buttons import enter_presses, noting_buttons, twin_labels
from tests.ui.screens import SCREENS

BASES = {"Page", "PresentationScene", "SpectatorScene"}
"""They are never opened as they are."""
NO_MAIN_BUTTON = {
    "ReferenceScene", "OptionsScene", "RebindScene", "ActionMenu", "_BlankDialog", "UnwatchedBattle", "WatchedBattle",
    "DemoScene", "ReplayScene", "FoggedReplayScene", "HighlightsScene", "TournamentScene", "StandingsScene",
}  # fmt: skip
"""There is nothing to go on to: they are for reading, watching, or a choice among equals."""


@cache
def shipped_languages():
    return [*(load_language(name, files)[0] for name, files in catalogues_by_language(()).items() if files), ENGLISH]


def kinds_of(base):
    return {each for kind in base.__subclasses__() for each in (kind, *kinds_of(kind))}


def test_no_scene_is_left_out():
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        import_module(module.name)
    names = {kind.__name__ for kind in kinds_of(Scene) if kind.__module__.startswith("game.")}
    assert names - BASES == {title.split()[0] for title in SCREENS}


def visit(driver, title):
    SCREENS[title](driver)
    driver.step()
    kind = next(kind for kind in type(driver.scene).__mro__ if kind.__module__.startswith("game."))
    assert kind.__name__ == title.split()[0]


def state(driver):
    return [type(scene) for scene in driver.app.scenes], driver.words()


@pytest.mark.parametrize("title", SCREENS)
def test_enter_presses_the_main_button_and_labels_differ(menu, title, monkeypatch):
    monkeypatch.setattr("game.ui.tutorial.scene.random_seed", lambda: 1)
    # A clock that counts its readings gives each frame the same work, however fast the machine is.
    for module in ("game.ui.app", "game.ui.play.hotseat"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(perf_counter=count(0, 2**-10).__next__))
    visit(menu, title)
    for language in shipped_languages():
        use_language(language)
        menu.scene.reword()
        with noting_buttons(menu) as buttons:
            before = state(menu)
        assert not twin_labels(buttons), language.name
    mains = [button.control for button in buttons if button.primary and button.control.press]
    assert len(mains) == (title not in NO_MAIN_BUTTON), [main.label for main in mains]
    if mains and not enter_presses(menu):
        # The scene takes the key itself, so it must come to the same as a click.
        by_key = state(menu)
        menu.app.home()
        menu.step()
        visit(menu, title)
        menu.control(mains[0].name).press()
        menu.step()
        assert before != by_key == state(menu)
