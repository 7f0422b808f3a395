import random

import pygame
import pytest

from game.content.io.paths import MAPS
from game.content.maps.loading import load_map
from game.editor import forms
from game.editor.files import MapFile, list_drafts
from game.match import Match, Seat
from game.records import latest_save
from game.ui.editor.overlays import OVERLAYS
from game.ui.editor.scene import EditorScene
from game.ui.menus.picker import Picker
from game.ui.play import BattleScene
from game.ui.spectator.replay import ReplayScene
from tests.editor.test_document import YARD
from tests.editor.test_trial import TRIGGERS
from tests.ui.monkey import WORDS, blunder


def drag(driver, start, end=None):
    driver.drag(*(driver.scene.camera.rect_of(square).center for square in (start, end or start)))


def answer(driver, words):
    driver.type(words)
    driver.press("return")


def choose(driver, control, words):
    driver.click(control)
    answer(driver, words)


@pytest.fixture
def editor(menu):
    menu.click("Editor", "Open")
    return menu.scene


def test_a_rescue_is_built_with_mouse_and_keyboard_and_saved(menu, editor):
    menu.click("Room")
    drag(menu, (10, 4), (14, 8))
    menu.click("Brush", "Door")
    drag(menu, (10, 6))
    menu.click("Mission")
    menu.fill("name", "Pump house")
    choose(menu, "Add…", "Unit")
    drag(menu, (12, 6))
    choose(menu, "side", "Attackers")
    menu.click("captive")
    choose(menu, "Add…", "Goal")
    answer(menu, "Rescue")
    drag(menu, (0, 5), (2, 9))
    menu.click("side: remove")
    menu.settle()
    assert menu.shows("Goal 1: Rescue: side: this is missing")
    choose(menu, "side", "Attackers")
    choose(menu, "Add…", "Trigger")
    answer(menu, "enters")
    drag(menu, (11, 5), (13, 7))
    choose(menu, "do.1", "Lock a door")
    menu.click("do.1.lock")
    drag(menu, (10, 6))
    menu.press("ctrl+s")
    scenario = load_map("pump-house", menu.app.library)
    assert scenario.field.rows[6][10:15] == "+,,,#"
    assert [(unit.side, unit.trooper.at, unit.trooper.captive) for unit in scenario.units] == [(0, (12, 6), True)]
    assert [(goal.kind, goal.side, len(goal.squares)) for goal in scenario.field.goals] == [("rescue", 0, 15)]
    assert editor.document.get(("triggers", 0, "do", 1)) == {"lock": [10, 6]}


def test_a_stroke_of_the_brush_is_one_undo_and_a_selection_can_be_pasted(menu, editor):
    blank = editor.document.text
    drag(menu, (4, 2), (7, 2))
    menu.press("ctrl+z")
    assert editor.document.text == blank
    menu.press("ctrl+y", "s")
    drag(menu, (4, 2), (5, 2))
    menu.press("ctrl+c", "ctrl+v")
    drag(menu, (10, 2))
    assert editor.document.rows[2][:13] == "....####..##."


def test_painted_ground_looks_at_once_as_it_will_in_play(menu, editor):
    def board(scene):
        menu.post(pygame.Event(pygame.WINDOWLEAVE))
        menu.app.draw()
        return pygame.image.tobytes(menu.app.surface.subsurface(scene.camera.viewport), "RGB")

    for terrain, row in (("Road", 2), ("High ground", 6), ("Water", 15)):
        menu.click("Rectangle", terrain)
        drag(menu, (4, row), (20, row + 1))
    painted = board(editor)
    assert painted == board(menu.open(EditorScene(menu.app, MapFile(editor.document.text, "untitled"))))


def test_play_takes_either_side_and_returns_without_taking_over_continue(menu, editor):
    drag(menu, (4, 2))
    choose(menu, "Play", "Defenders")
    battle = next(scene for scene in menu.app.scenes if isinstance(scene, BattleScene))
    assert [seat.bot is None for seat in battle.kept.seats] == [False, True]
    assert battle.kept.battle.scenario.field.rows[2][4] == "#"
    while "Back to the editor" not in menu.labels():
        menu.press("escape")
    menu.click("Back to the editor")
    assert menu.scene is editor
    assert editor.document.can_undo
    assert latest_save() is None


def test_a_battle_that_is_loaded_during_a_try_is_autosaved(menu, editor):
    choose(menu, "Play", "Attackers")
    menu.app.play(other := Match(load_map("saddle"), [Seat("You"), Seat("Bot", "random")]))
    menu.step()
    assert other.autosaving


def test_test_battles_can_be_stopped_and_their_report_opens_any_of_them(driver):
    editor = driver.open(EditorScene(driver.app, MapFile(YARD + TRIGGERS, "yard")))
    driver.click("Test")
    driver.until(lambda: len(editor.trial.battles) >= 2)
    driver.click("Stop")
    assert not editor.trial.running
    assert editor.trial.falls
    assert driver.shows("turns a battle")
    driver.click("Report")
    assert driver.shows("Trigger 2: A turn begins. Never fired.")
    driver.assert_tidy(ellipses=True)
    driver.click("battles 1", "Watch")
    assert isinstance(driver.scene, ReplayScene)
    assert driver.scene.playback.record.seed == 1


def test_work_is_offered_again_after_a_crash(menu, editor):
    drag(menu, (4, 2))
    menu.settle()
    assert MapFile.recover(*list_drafts()).document.text == editor.document.text


def test_work_is_offered_again_after_leaving_at_once(menu, editor):
    drag(menu, (4, 2))
    editor.document.set(("name",), "Pump house")
    menu.press("escape", "return")
    assert menu.shows("Unsaved work")
    assert menu.shows("Pump house")
    menu.click("Open")
    assert menu.scene.document.rows[2][4] == "#"


def test_escape_never_leaves_unasked(menu, editor):
    for _ in range(5):
        menu.press("escape")
        assert editor in menu.app.scenes
    assert menu.shows("Leave the editor?")


def test_typing_a_name_carries_its_references_and_is_one_undo(menu):
    editor = menu.open(EditorScene(menu.app, MapFile(text := YARD + '[[goals]]\nkind = "kill"\nunit = "Sentry"\n', "")))
    menu.click("Mission")
    drag(menu, (4, 0))
    menu.fill("name", "Old Tom")
    assert editor.document.text == text.replace("Sentry", "Old Tom")
    editor.document.undo()
    assert editor.document.text == text


def test_each_overlay_looks_different_and_the_panels_fit(driver):
    editor = driver.open(EditorScene(driver.app, MapFile.open(MAPS / "crossroads.toml")))
    driver.move(editor.camera.rect_of((6, 6)).center)
    pictures = set()
    for editor.shown in OVERLAYS.keys() - {"falls"}:
        driver.app.draw()
        pictures.add(driver.app.surface.subsurface(editor.camera.viewport).copy().get_buffer().raw)
    assert len(pictures) == len(OVERLAYS) - 1
    for layout in ((1024, 600), (1920, 1080)):
        driver.resize(layout)
        assert not [fault for fault in driver.layout_faults(ellipses=True) if fault.startswith("off screen")]


def edit_at_random(driver, editor, chance):
    """One random move, more often on the forms than pure chance would have it. It never stays out of the editor."""
    if editor not in driver.app.scenes:
        driver.app.return_to = editor
        driver.app.home()
        driver.step()
    if isinstance(driver.scene, Picker):
        driver.press(*["down"] * chance.randrange(4), chance.choice(["return"] * 3 + ["escape"]))
    elif driver.scene is editor and chance.random() < 0.6:
        editor.tools.entry = chance.choice([editor.tools.entry] * 9 + forms.entries(editor.document)[-3:])
        driver.step()
        below_bar = [each for each in editor.controls.drawn.values() if each.label and each.rect.top > 50]
        driver.click_at(chance.choice(below_bar).rect.center)
        if driver.scene is editor:
            driver.type(chance.choice(WORDS))
    else:
        blunder(driver, chance)


@pytest.mark.parametrize("panel", ["Terrain", "Mission"])
def test_random_input_never_crashes_it_and_all_of_it_can_be_undone(menu, panel):
    editor = menu.open(EditorScene(menu.app, MapFile(YARD, "yard")))
    menu.click(panel)
    chance = random.Random(panel)
    for _ in range(50):
        edit_at_random(menu, editor, chance)
    assert editor.document.can_undo
    while editor.document.can_undo:
        editor.document.undo()
    assert editor.document.text == YARD


def test_a_map_is_played_and_tested_with_the_house_rules_if_asked(driver):
    editor = driver.open(EditorScene(driver.app, MapFile(YARD, "yard")))
    driver.resize((1024, 600))
    driver.click("House rules", "Test", "Stop")
    driver.assert_tidy(ellipses=True)
    assert "fire-and-move" in editor.trial.scenario.field.house
    driver.click("Play")
    driver.press("return")
    battle = next(scene for scene in driver.app.scenes if isinstance(scene, BattleScene))
    assert "fire-and-move" in battle.kept.battle.scenario.field.house
    assert not battle.kept.autosaving
