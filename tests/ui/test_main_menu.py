import subprocess
import sys

import pytest

from game.content.library import load_library
from game.match import load_script, script_names
from game.ui.app import App
from game.ui.main_menu import SCREENS, MainMenu
from game.ui.spectator.demo import DemoScene
from tests.ui.driver import Driver


def test_the_main_menu_is_tidy(menu):
    menu.assert_tidy_everywhere()


@pytest.mark.parametrize("label", ["Tutorial", "Skirmish", "Hotseat", "Demos", "Squads", "Saves", "Rules", "Options"])
def test_each_screen_is_reached_and_left_by_keyboard(menu, label):
    menu.tab_to(label)
    menu.press("return")
    assert not isinstance(menu.scene, MainMenu)
    menu.press("escape")
    assert isinstance(menu.scene, MainMenu)


@pytest.mark.parametrize("added", [1, 2])
def test_one_line_adds_a_screen(menu, monkeypatch, added):
    for number in range(added):
        monkeypatch.setitem(SCREENS, f"Extra {number}", (f"Extra {number}", *SCREENS["demos"][1:]))
    menu.assert_tidy_everywhere()
    menu.click("Extra 0")
    assert type(menu.scene).__name__ == "DemosScene"


def test_a_quick_battle_is_one_person_against_a_bot(menu):
    menu.click("Quick battle")
    assert [seat.bot for seat in menu.scene.kept.seats] == [None, "veteran"]


def test_escape_asks_before_it_quits(menu):
    menu.press("escape")
    assert menu.app.running
    menu.press("return")
    assert not menu.app.running


def test_the_demo_behind_the_menu_plays_and_rests_when_the_player_does(driver):
    driver.app.home()
    driver.until(lambda: driver.scene.backdrop)
    before = driver.pixels()
    driver.step(8, seconds=0.1)
    assert driver.pixels() != before
    driver.step(2, seconds=60)
    assert not any(driver.app.step() for _ in range(10))
    driver.move((900, 300))
    assert any(driver.app.step() for _ in range(10))


def test_the_menu_is_drawn_before_the_rules_are_loaded():
    code = """
import sys
from game.content.library import load_library
from game.ui.launch import App
app = App(load_library())
app.home()
print(app.step(), [name for name in ("game.battle", "game.bots", "game.ui.board") if name in sys.modules])
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[-1] == "True []"


def test_broken_files_are_named_and_the_game_opens(data_folder):
    for name in ("mods/bad/gear.toml", "squads/worse.toml", "settings.json"):
        (data_folder / name).parent.mkdir(parents=True, exist_ok=True)
        (data_folder / name).write_text("= <b>")
    driver = Driver(app := App(load_library()))
    app.home()
    driver.step()
    driver.click("3 warnings")
    assert all(name in "".join(driver.words()) for name in ("gear.toml", "worse.toml", "settings.json"))
    app.close()


def test_each_scripted_demo_is_listed_tidily_and_can_be_watched(menu):
    menu.click("Demos")
    assert {load_script(name).title for name in script_names()} <= set(menu.words())
    menu.assert_tidy_everywhere()
    menu.press("return")
    assert isinstance(menu.scene, DemoScene)
