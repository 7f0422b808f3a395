import pytest

from game import load_map
from game.match import Match, Seat
from game.ui.menus.new_battle import briefing, quick_battle
from game.ui.play.panels.layout import battle_layout
from game.ui.theme import collect_text
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Controls


def open_battle(driver, rules):
    driver.app.change_settings(offered=(rules,))
    driver.app.play(Match(load_map("crossroads"), [Seat("You"), Seat("Bot", "random")], rules, 1))
    driver.until(lambda: driver.scene.ordering)
    driver.resize((1024, 600))


def toast_lines(driver):
    canvas = Canvas(driver.app.surface, driver.app.scale, Controls())
    driver.scene.draw(canvas)
    with collect_text() as lines:
        driver.app.notices.draw(canvas)
    assert lines
    return [line.rect.inflate(24, 4) for line in lines]


def test_toasts_keep_off_the_board_and_the_pause_menu(driver):
    open_battle(driver, "pool")
    driver.app.toast("That square is too far.", bad=True)
    board = battle_layout(driver.app.surface.get_rect(), with_strip=True).board
    assert not any(board.colliderect(line) for line in toast_lines(driver))
    driver.app.toast(briefing(load_map("crossroads").field))
    driver.press("escape")
    menu = [text.rect for text in driver.texts()]
    assert "Paused" in driver.words()
    assert [line for line in toast_lines(driver) if line.collidelist(menu) >= 0] == []


def test_committing_keeps_only_the_toasts_about_the_match(driver):
    open_battle(driver, "column")
    driver.scene.match.notices.append("A bot has failed.")
    driver.app.toast("That square is too far.", bad=True)
    driver.step()
    driver.scene.controller._play([])
    assert driver.toasts() == ["A bot has failed."]


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_toasts_hide_neither_the_initiative_nor_the_score_nor_a_button(driver, rules):
    open_battle(driver, rules)
    driver.app.toast(briefing(load_map("crossroads").field))
    driver.app.toast("Ash, Birch stopped. Rook has been seen. Give new orders, or Go on (R).")
    board = driver.scene.camera.viewport
    kept = [text.rect for text in driver.texts() if text.rect.bottom <= board.top]
    assert {"TURN 1", "0/6"} <= {text.words for text in driver.texts() if text.rect in kept}
    kept += [control.rect for control in driver.scene.controls.drawn.values() if control.press]
    contact, *longer = toast_lines(driver)
    assert longer and [line for line in (contact, *longer) if line.collidelist(kept) >= 0] == []
    assert not board.colliderect(contact)


def test_a_quick_battle_opens_with_nothing_over_the_board(driver):
    quick_battle(driver.app)
    driver.step()
    (line,) = toast_lines(driver)
    assert "Hold the square" in driver.toasts()[0] and not driver.scene.camera.viewport.colliderect(line)
