import pygame
import pytest

from game.match import load_script
from game.records import Playback
from game.ui.menus.results.report import ReportScene
from game.ui.spectator.attract_mode import AttractMode
from game.ui.spectator.demo import DemoScene
from tests.ui.spectator.matches import bot_match, recorded


def watch(driver, *matches):
    return driver.open(DemoScene(driver.app, iter(matches or [bot_match()])))


def lines(scene):
    return len(scene.screening.animator.log.lines)


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_a_demo_plays_the_same_battle_as_its_seed_and_ends_in_the_report(driver, rules):
    watch(driver, bot_match(rules))
    driver.press("f", "f", "f")
    driver.until(lambda: isinstance(driver.scene, ReportScene), seconds=0.5)
    assert driver.scene.record.journal == recorded(rules).journal


def test_a_paused_demo_sleeps_and_steps_a_line_at_a_time(driver):
    scene = watch(driver)
    driver.click("Pause")
    driver.settle()
    assert not driver.app.step()
    for _ in range(4):
        before = lines(scene)
        driver.act("step")
        driver.settle()
        assert lines(scene) == before + 1


def test_a_sides_fog_hides_the_enemy_and_its_reasons(driver):
    scene = watch(driver)
    driver.press("space", "]", "w")
    view = scene.screening.view
    assert {view.units[id].side for id in scene.reasons} == {0, 1}
    driver.click("Fog")
    assert scene.screening.view == Playback(recorded()).view(scene.screening.animator.position, 0)
    assert {view.units[id].side for id in scene.reasons} == {0}
    assert any(driver.shows(reason) for reason in scene.reasons.values())


def test_a_click_or_a_key_selects_a_unit_and_escape_lets_it_go(driver):
    scene = watch(driver)
    driver.press("space", "0")
    unit = list(scene.screening.view.units.values())[-1]
    driver.click_at(scene.screening.camera.centre_of(unit.square))
    assert scene.selected == unit.id
    assert driver.shows(f"Health {unit.health.points} of {unit.health.full}")
    driver.press("shift+n")
    assert scene.selected not in (None, unit.id)
    driver.press("escape")
    assert (driver.scene, scene.selected) == (scene, None)


def test_wheel_drag_keys_and_minimap_move_the_camera(driver):
    scene = watch(driver)
    camera = scene.screening.camera
    driver.press("space")
    driver.move(camera.viewport.center)
    size = camera.size
    driver.wheel(3)
    assert camera.size > size
    minimap = driver.control("Minimap").rect
    driver.click_at((minimap.right - 8, minimap.centery))
    assert camera.squares_shown().right == camera.width
    for move in (lambda: driver.press("shift+left"), lambda: driver.drag((500, 300), (600, 300), pygame.BUTTON_MIDDLE)):
        before = camera.centre[0]
        move()
        assert camera.centre[0] < before


def test_a_viewer_takes_over_a_side_by_keyboard(driver):
    match = watch(driver).match
    driver.press("]", "t")
    driver.tab_to("Side 2")
    driver.press("return")
    driver.until(lambda: match.waiting is not None)
    assert driver.scene.kept is match
    assert match.waiting.side == 1


def test_a_programme_goes_on_to_its_next_match_at_the_same_speed(driver):
    second = bot_match("pool")
    scene = watch(driver, bot_match(), second)
    driver.press("f", "x")
    assert scene.match is second
    assert scene.screening.animator.speed == 2


def test_each_caption_of_a_script_is_shown_in_turn(driver):
    scene = watch(driver, load_script("boarding-action").match())
    driver.press("f", "f")
    shown = {}
    while len(shown) < 3:
        driver.until(lambda: scene.screening.caption not in ("", *shown))
        shown[scene.screening.caption] = driver.shows(scene.screening.caption)
    assert list(shown.items()) == [(cue.text, True) for cue in scene.match.cues if cue.text][:3]


def test_the_demo_is_tidy_at_every_size_and_every_control_explains_itself(driver):
    watch(driver)
    driver.press("space", "]", "]", "w", "n")
    driver.assert_tidy_everywhere(ellipses=True)
    for label in ("Play", "Step", "Next turn", "Speed", "Fog", "Follow", "Why", "Take over", "Skip", "Leave"):
        driver.tab_to(label)
        assert driver.control(label).tip


def test_panels_that_are_kept_between_frames_are_never_stale(driver):
    watch(driver)
    for keys in ("]", "w", "n", "c", "f", "v", "tab", "]", "space", "v") * 2:
        driver.press(keys)
        driver.step(4, 0.2)
        kept = driver.pixels()
        driver.texts()
        assert driver.pixels() == kept


def test_the_backdrop_fills_its_place_and_goes_on_to_the_next_match(driver):
    second = bot_match("pool")
    backdrop, surface = AttractMode(driver.app, iter([bot_match(), second])), pygame.Surface((320, 200))
    for _ in range(3000):
        backdrop.update(2)
        backdrop.draw(surface, surface.get_rect())
        if backdrop.screening.match is second:
            break
    assert backdrop.screening.match is second
    assert backdrop.screening.camera.rect_of((0, 0)).top <= 0
    backdrop.close()
