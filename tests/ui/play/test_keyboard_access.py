"""All that the mouse can read on a screen with a battle, the keys can too."""

import pytest

from game.ui.battle_log import LogLine
from game.ui.play.preview.readout import Note
from game.ui.spectator.demo import DemoScene
from game.ui.spectator.replay import ReplayScene
from tests.ui.play.helpers import open_battle
from tests.ui.spectator.matches import bot_match, recorded


def log_of(driver, screen):
    if screen == "battle":
        return open_battle(driver).table.animator.log
    scene = ReplayScene(driver.app, recorded()) if screen == "replay" else DemoScene(driver.app, iter([bot_match()]))
    driver.open(scene)
    driver.press("space")
    return scene.screening.animator.log


@pytest.mark.parametrize("screen", ["battle", "demo", "replay"])
def test_keys_scroll_the_log_back_and_on_to_its_newest_line(driver, screen):
    log_of(driver, screen).lines += [LogLine(f"Line {number}") for number in range(60)]
    assert "Line 59" in driver.words()
    driver.press("shift+page up")
    assert "Line 59" not in driver.words() and "Line 56" in driver.words()
    driver.app.change_settings(keys={"panels.log-down": "f6"})
    driver.press("f6")
    assert "Line 59" in driver.words()


def test_keys_scroll_odds_that_are_longer_than_their_panel(driver, monkeypatch):
    desk = open_battle(driver).controller.desk
    driver.press("n")
    preview = desk.hover(driver.scene.cursor.square)
    monkeypatch.setattr(preview.readout, "blocks", [Note(f"Note {number}") for number in range(40)])
    assert "Note 39" not in driver.words()
    driver.press(*["ctrl+down"] * 8)
    assert "Note 39" in driver.words()
    driver.press(*["ctrl+up"] * 8)
    assert "Note 0" in driver.words()


def test_a_key_goes_round_every_tooltip_beginning_with_the_odds(driver):
    scene = open_battle(driver)
    driver.press("n")
    tips, read = {control.tip for control in scene.controls.drawn.values() if control.tip and control.rect}, []
    while len(read) < 2 or read[-1] != read[0]:
        driver.press("f2")
        read.append(driver.app.notices.tip)
    assert read[0].startswith("The chance of the roll") and set(read) >= tips
    driver.press("shift", "shift+f2")
    assert driver.app.notices.tip == read[-2]


def test_escape_puts_a_tooltip_away_and_does_no_more(driver):
    scene = open_battle(driver)
    driver.press("f2")
    assert driver.app.notices.tip
    driver.press("escape")
    assert driver.scene is scene and not driver.app.notices.tip


def test_a_replay_explains_its_top_bar_by_key_until_the_mouse_moves(driver):
    log_of(driver, "replay")
    driver.press("f2")
    assert "ends after turn 3" in driver.app.notices.tip
    driver.move((600, 300))
    assert not driver.app.notices.tip
