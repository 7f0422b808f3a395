import random
import re

import pytest

from game.match import Match, Seat
from game.ui.input.keymap import key_groups
from game.ui.play import BattleScene
from game.ui.system.settings import load_settings
from game.ui.tutorial.lessons import Lesson, lessons
from game.ui.tutorial.menu import LessonsScene
from game.ui.tutorial.scene import LessonScene
from tests.arena import MISS, LoadedDice
from tests.ui.play.helpers import pin, scenario

BUTTONS = {"aim": "Aim", "watch": "Watch", "cover": "Cover area", "throw": "Throw", "timed-throw": "Throw"}
BUTTONS |= {"suppress": "Pin", "talent": "Bull rush"}
LAST_OF_COURSE = [lesson for lesson in lessons() if not lesson.rulebook][-1]


def begin(driver, lesson, seed=0):
    random.seed(seed)
    driver.app.change_settings(animation_speed=8, menu_demo=False)
    driver.open(LessonsScene(driver.app))
    driver.resize((1024, 600))
    driver.scene.chosen = lessons().index(lesson)
    driver.click("Start lesson")
    driver.until(lambda: driver.scene.ordering)
    return driver.scene


def wait(driver):
    scene = driver.scene
    driver.until(lambda: scene.ordering or scene.table.over, seconds=0.5)


def mark(scene):
    return scene.camera.rect_of(scene.coach.marked(scene.view)).center


def setting_shown(scene, key):
    desk = scene.controller.desk
    setting = next(setting for setting in desk.settings if setting.key == key)
    return setting.options[desk.tool.value(setting)]


def do_as_told(driver):
    """One exercise, with the mouse."""
    scene = driver.scene
    exercise = scene.coach.exercise
    if exercise.unit and scene.view.name_of(scene.selected) != exercise.unit:
        driver.click(exercise.unit)
    if (
        button := BUTTONS.get(exercise.order) or (exercise.look and exercise.button)
    ) and not scene.controller.desk.armed:
        driver.click(*["More…"] * (button not in driver.labels()), button)
    if exercise.order == "timed-throw":
        driver.click(exercise.button)
    if exercise.order in ("power", "burst"):
        driver.act("fire")
        wanted = str(exercise.power) if exercise.power else "burst"
        while setting_shown(scene, exercise.button) != wanted:
            driver.act(exercise.button)
    for name in exercise.also:
        pin(driver, next(unit.square for unit in scene.view.enemies if unit.sheet.name == name))
    if exercise.look:
        driver.move(mark(scene))
    elif exercise.order == "aid":
        driver.click("First aid")
    elif exercise.order:
        driver.click_at(mark(scene))
    if exercise.order and scene.lesson.rulebook:
        wait(driver)
    assert scene.coach.ready == bool(exercise.ready), scene.coach.words
    assert driver.shows(re.split(r"\{.+?\}", scene.coach.words)[-1].strip())
    if exercise.order and exercise.ready:
        driver.click("Commit orders")
        assert driver.scene is scene, driver.words()
        wait(driver)
        if scene.coach.missed_at is not None:
            driver.click("Try again")
            wait(driver)
            do_as_told(driver)
        elif exercise.shows == "fell" and scene.coach.exercise is exercise:
            do_as_told(driver)
    elif not exercise.order:
        driver.click(next(label for label in ("Next", "Next lesson", "Finish") if label in driver.labels()))


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_lesson_is_finished_by_doing_what_it_says(driver, lesson, seed=0):
    scene = begin(driver, lesson, seed)
    for place in range(len(lesson.exercises)):
        assert (scene := driver.scene).coach.place == place
        driver.assert_tidy(ellipses=True)
        do_as_told(driver)
    assert driver.scene is not scene and lesson.name in load_settings()[0].lessons


def test_a_step_waits_while_the_pupil_does_something_else(driver):
    scene = begin(driver, lessons()[0])
    driver.click_at(scene.camera.rect_of((1, 5)).center)
    assert not scene.coach.ready
    driver.click("Commit orders")
    wait(driver)
    assert scene.coach.place == 0
    do_as_told(driver)
    assert scene.coach.place == 1


def test_a_pupil_who_runs_ahead_of_the_coach_is_not_asked_again(driver):
    scene = begin(driver, lessons()[0])
    do_as_told(driver)
    driver.click_at(mark(scene))
    driver.click("Commit orders")
    wait(driver)
    driver.click("Next")
    assert scene.coach.last


def test_a_lesson_is_played_by_keyboard_alone(driver):
    scene = begin(driver, lessons()[0])
    driver.press("right", "right", "right", "down", "space", "return")
    wait(driver)
    driver.press(*["right"] * 6, "up", "return", "space", "return")
    wait(driver)
    driver.press("return")
    assert scene.coach.last and driver.scene.lesson == lessons()[1]


def test_steps_can_be_skipped_and_a_lesson_begun_again_and_none_is_saved(driver, data_folder):
    scene = begin(driver, LAST_OF_COURSE)
    driver.act("skip-step")
    assert scene.coach.place == 1
    driver.click("Restart")
    assert driver.scene.coach.place == 0
    for _ in scene.lesson.exercises:
        driver.act("skip-step")
    assert driver.shows("The tutorial is finished") and not (data_folder / "saves").exists()


def test_a_fight_that_ends_before_its_lesson_can_be_begun_again(driver, monkeypatch):
    usual = lessons()[0].scenario()
    brief = usual.model_copy(update={"field": usual.field.model_copy(update={"turn_limit": 1})})
    monkeypatch.setattr(Lesson, "scenario", lambda _: brief)
    scene = begin(driver, lessons()[0])
    driver.click("Commit orders", "Go ahead")
    wait(driver)
    driver.press("return", "return")
    assert driver.scene is not scene and driver.scene.lesson == scene.lesson and not driver.scene.match.over


def test_a_ram_that_misses_is_played_again_from_the_same_place(driver):
    scene = begin(driver, next(lesson for lesson in lessons() if lesson.name == "ramming"))
    do_as_told(driver)
    do_as_told(driver)
    before = scene.view.vehicles.copy()
    scene.match.battle._world.dice = LoadedDice([MISS], None, None)
    driver.click_at(mark(scene))
    driver.act("commit")
    wait(driver)
    assert scene.coach.place == 2 and driver.shows("no ram is certain")
    driver.act("commit")
    wait(driver)
    assert (driver.scene.view.vehicles, driver.scene.coach.place) == (before, 2) != (scene.view.vehicles, 2)


@pytest.mark.parametrize(("rules", "answer"), [("percentile", "return"), ("pool", "escape")])
def test_a_rulebooks_lesson_is_offered_once_and_the_battle_follows(menu, rules, answer):
    menu.app.change_settings(offered=())
    first, second = (Match(scenario(), [Seat("You"), Seat("Foe", "recruit")], rules) for _ in range(2))
    menu.app.play(first)
    menu.step()
    assert menu.shows(f"New to the {rules} rulebook?")
    menu.press(answer)
    if answer == "return":
        assert menu.scene.view.rules == rules and menu.app.match is None
        for _ in menu.scene.lesson.exercises:
            menu.act("skip-step")
    assert menu.app.match is first and load_settings()[0].offered == (rules,)
    menu.app.play(second)
    assert type(menu.scene) is BattleScene and menu.scene.match is second


def test_every_key_that_a_lesson_names_is_one_of_its_screens():
    actions = {action for group in LessonScene.keys for action in key_groups()[group].actions}
    words = " ".join(
        exercise.text + exercise.ready + exercise.missed for lesson in lessons() for exercise in lesson.exercises
    )
    assert set() < set(re.findall(r"\{(.+?)\}", words)) <= actions


def test_every_button_that_a_lesson_points_at_is_an_action():
    buttons = {exercise.button for lesson in lessons() for exercise in lesson.exercises} - {""}
    assert buttons and buttons <= key_groups()["play"].actions.keys()


def test_the_ring_and_the_tags_of_its_unit_keep_clear_of_each_other(driver):
    scene = begin(driver, next(lesson for lesson in lessons() if lesson.name == "suppression"))
    for _ in range(2):
        do_as_told(driver)
    driver.click("Birch")
    driver.move(mark(scene))
    ring = scene.camera.rect_of(scene.coach.marked(scene.view)).scale_by(1.4)
    tags = [text for text in driver.texts() if scene.camera.viewport.contains(text.rect)]
    assert {"Sentry", "pinned", "stays"} <= {tag.words for tag in tags}
    assert [tag.words for tag in tags if ring.colliderect(tag.rect)] == []
