import pygame
import pytest

from game.content.maps import parse_map
from game.match import Match, Seat
from game.ui.menus.results.report import ReportScene
from game.ui.spectator.replay import ReplayScene
from game.words.outcomes import outcome_reason
from tests.ui.spectator.matches import recorded

WALLED = """\
1...#...{}
....#....
....#....
....#...{}
"""


@pytest.fixture
def scene(driver):
    scene = driver.open(ReplayScene(driver.app, recorded()))
    driver.press("space")
    return scene


def scrub(driver, share):
    track = driver.control("Timeline").rect
    driver.drag(track.center, (track.left + round(track.width * share), track.centery))


@pytest.mark.parametrize("fog_presses", [0, 1, 2])
def test_a_moment_looks_the_same_from_either_direction(driver, scene, fog_presses):
    driver.press(*["v"] * fog_presses, "0")
    driver.settle()
    scrub(driver, 0.55)
    forwards, position = driver.pixels(), scene.position
    scrub(driver, 1)
    assert scene.screening.view.outcome == recorded().outcome
    scrub(driver, 0.55)
    assert driver.pixels() == forwards
    assert scene.screening.view == scene.playback.view(position, [None, 0, 1][fog_presses])


def test_keys_move_by_turns_and_by_lines(driver, scene):
    driver.press("]", "]")
    assert driver.shows("TURN 3")
    driver.press("[")
    assert driver.shows("TURN 2")
    lines = len(scene.screening.animator.log.lines)
    driver.press(",", ",")
    assert len(scene.screening.animator.log.lines) == lines - 2
    driver.tab_to("Timeline")
    driver.press("end")
    assert scene.position == scene.playback.end
    driver.press("home")
    assert scene.position == scene.playback.start


def test_a_replay_rests_at_its_end_and_plays_again(driver, scene):
    scrub(driver, 0.9)
    driver.press("space", "f", "f", "f")
    driver.settle()
    assert scene.position == scene.playback.end
    assert driver.shows(outcome_reason(recorded().outcome))
    driver.assert_tidy_everywhere(ellipses=True)
    driver.click("Play")
    assert scene.screening.view.outcome is None


def test_playing_on_from_a_moment_keeps_the_past_and_asks_the_player(driver, scene):
    driver.press("]")
    position = scene.position
    driver.click("Play on", "Side 1")
    match = driver.scene.kept
    driver.until(lambda: match.waiting is not None)
    assert match.people == [0]
    assert match.battle.turn == 2
    assert tuple(match.battle.journal[:position]) == recorded().journal[:position]


def test_the_report_opens_over_the_replay(driver, scene):
    driver.press("r")
    assert isinstance(driver.scene, ReportScene)
    driver.press("escape")
    assert driver.scene is scene


def test_the_log_scrolls_back_to_the_first_turn(driver, scene):
    scrub(driver, 1)
    assert "Turn 1" not in driver.words()
    driver.move(driver.control("Log").rect.center)
    driver.wheel(200)
    assert "Turn 1" in driver.words()
    driver.press(",", ".")
    driver.settle()
    assert "Turn 1" in driver.words()
    driver.wheel(-200)
    assert driver.words().count(scene.screening.animator.log.lines[-1].text) == 2


def test_moving_an_unseen_enemy_changes_no_pixel_of_a_sides_fog(driver):
    def screens(enemies):
        with Match(parse_map(f"grid = '''\n{WALLED.format(*enemies)}'''"), [Seat("A"), Seat("B")]) as match:
            while match.battle.turn < 3:
                match.submit(())
                match.play_out()
            driver.open(ReplayScene(driver.app, match.record()))
        driver.press("space", "]")
        board = driver.scene.screening.camera.viewport
        unfogged = pygame.image.tobytes(driver.app.surface.subsurface(board), "RGB")
        driver.press("v")
        return unfogged, pygame.image.tobytes(
            driver.app.surface.subsurface(0, 0, driver.app.surface.width, board.bottom), "RGB"
        )

    (truth, seen), (other_truth, other_seen) = screens("2."), screens(".2")
    assert truth != other_truth
    assert seen == other_seen


def test_playback_stands_still_while_the_timeline_is_held(driver, scene):
    driver.press("space")
    at = driver.control("Timeline").rect.center
    driver.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=pygame.BUTTON_LEFT))
    held = scene.position
    driver.step(20, seconds=0.1)
    assert scene.position == held
    driver.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT))
    driver.step(20, seconds=0.1)
    assert scene.position > held
