"""The briefing and deployment screens, and allies in the window."""

from dataclasses import replace

import pygame
import pytest

from game.content.maps import parse_map
from game.grid.geometry import Direction
from game.match import Match, Seat, bot_seats, demo_matches
from game.ui.menus import new_battle
from game.ui.menus.in_battle.briefing import BriefingScene
from game.ui.menus.results.report import headline
from game.ui.menus.thumbnails import battle_picture
from game.ui.play import BattleScene
from game.ui.play.deployment.scene import DeploymentScene

MISSION = """
name = "Pincer"
turn_limit = 1
grid = '''
................
..=..........=..
....#...........
................
................
................
'''
goals = [{ kind = "survive", side = 1 }]

[[sides]]
name = "North"
team = 1
briefing = "Go by the wall."
deploy = { from = [0, 0], to = [4, 2] }
squad.units = [{ name = "Ash" }, { name = "Birch" }]

[[sides]]
name = "Guards"
briefing = "Expect them at dawn."
deploy = { from = [11, 0], to = [15, 2] }
squad.units = [{ name = "Thorn" }, { name = "Ulm", at = [14, 4] }]

[[sides]]
name = "South"
team = 1
starts = [[0, 5]]
squad.units = [{ name = "Fox" }]
"""
SOLO = [Seat("You"), Seat("Foe", "recruit"), Seat("Friend", "recruit")]
HOTSEAT = [Seat("Ann"), Seat("Bo"), Seat("Friend", "recruit")]


def reach(driver, screen):
    driver.until(lambda: isinstance(driver.scene, screen))
    driver.step()
    return driver.scene


def to_deployment(driver):
    reach(driver, BriefingScene)
    driver.press("return")
    return reach(driver, DeploymentScene)


def take_the_screen(driver):
    driver.until(lambda: "I am ready" in driver.labels() and not driver.scene.busy)
    driver.click("I am ready")


def click_square(driver, square, button=pygame.BUTTON_LEFT):
    driver.click_at(driver.scene.camera.rect_of(square).center, button)


def test_a_player_reads_the_briefing_places_units_and_begins(menu):
    new_battle.start(menu.app, parse_map(MISSION), SOLO, "pool", 1)
    reach(menu, BriefingScene)
    assert menu.shows("Go by the wall.") and menu.shows("Ally") and not menu.shows("at dawn")
    menu.assert_tidy()
    scene = to_deployment(menu)
    click_square(menu, (9, 0))
    assert menu.toasts() == ["Ash: That is outside the deployment area."]
    click_square(menu, (0, 0))
    click_square(menu, (0, 4), pygame.BUTTON_RIGHT)
    menu.press("p", "tab", "up", "left", "space", "p", "ctrl+z")
    birch = scene.draft.figure.position
    menu.resize((1024, 600))
    menu.assert_tidy()
    menu.click("Deploy")
    menu.until(lambda: menu.scene.ordering)
    first, second = (unit.position for unit in menu.scene.view.friends)
    assert (first.square, first.facing, first.prone) == ((0, 0), Direction.SOUTH, True)
    assert second == birch and not birch.prone


def test_placements_that_were_not_yet_committed_are_there_again_on_continuing(menu):
    new_battle.start(menu.app, parse_map(MISSION), SOLO, None, 1)
    to_deployment(menu)
    click_square(menu, (0, 0))
    match = menu.app.match
    menu.press("escape")
    menu.click("Main menu")
    new_battle.resume_save(menu.app, match.saver.path)
    assert reach(menu, DeploymentScene).draft.view.units[1].square == (0, 0)


def test_in_hotseat_nothing_of_one_players_deployment_reaches_a_pixel_of_the_others(menu):
    def second_players_screens(text, square):
        new_battle.start(menu.app, parse_map(text), HOTSEAT, None, 1)
        take_the_screen(menu)
        to_deployment(menu)
        click_square(menu, square)
        menu.click("Deploy")
        assert isinstance(menu.scene, BattleScene)
        take_the_screen(menu)
        reach(menu, BriefingScene)
        assert menu.shows("Expect them at dawn.")
        briefing = menu.pixels()
        to_deployment(menu)
        return briefing, menu.pixels(), battle_picture(menu.app.match, (320, 200)).get_buffer().raw

    other = MISSION.replace("by the wall", "round").replace('"Birch" }', '"Birch", at = [9, 1] }, {}')
    assert second_players_screens(MISSION, (0, 0)) == second_players_screens(other, (4, 0))


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        (SOLO[::-1], "Victory"),
        ([Seat("Ann"), SOLO[1], Seat("Cy")], "Victory"),
        (HOTSEAT, "Victory for Ann and South"),
        ([SOLO[1], Seat("Bo"), SOLO[2]], "Defeat"),
    ],
)
def test_the_report_gives_allies_the_victory_together(seats, words):
    with Match(parse_map(MISSION), seats) as match:
        while match.battle.prompt:
            match.battle.submit([])
        assert headline(match.record())[0] == words


def test_the_set_up_screen_shows_nothing_of_a_missions_hidden_units(menu, tmp_path):
    def screen(text):
        (tmp_path / "pincer.toml").write_text(text)
        menu.app.library = replace(menu.app.library, map_folders=(tmp_path,))
        menu.app.home()
        menu.step()
        menu.click("Skirmish")
        menu.fill("Seed", "1")
        return menu.pixels(), [control.tip for control in menu.scene.controls.drawn.values()]

    moved = MISSION.replace("[14, 4] }", '[9, 1], gear = ["ke-2000"] }, {}').replace("[11, 0]", "[13, 0]")
    assert screen(MISSION) == screen(moved)


def test_a_demo_and_a_replay_get_past_deployment(menu):
    match = Match(parse_map(MISSION), bot_seats(["recruit"] * 3), "pool", deploy=True)
    menu.app.replay(match.record())
    menu.step()
    assert menu.scene.screening.view.turn == 0
    menu.app.watch(iter([match]))
    menu.until(lambda: match.battle.turn == 1)
    menu.app.replay(match.record())
    menu.step()
    assert menu.scene.screening.view.units[1].square == match.battle.answers[0][0].move.path[0]


def test_the_demo_behind_the_menu_gives_away_no_mission(menu, tmp_path):
    (tmp_path / "a.toml").write_text(MISSION)
    (tmp_path / "b.toml").write_text('name = "Plain"\ngrid = "1.............2"')
    library = replace(menu.app.library, map_folders=(tmp_path,))
    free = (match for match in demo_matches(library, spoilers=False) if not match.director)
    assert next(free).battle.scenario.field.title == "Plain"
