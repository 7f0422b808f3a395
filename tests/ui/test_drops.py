import pygame

from game.content.library import load_library
from game.content.maps import load_map, map_names
from game.match import Match, Seat
from game.records import save_record
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.spectator.replay import ReplayScene
from tests.sharing.helpers import ARMS, CREW, FILES, HEIST, tree, write_folder, write_zip

PLAIN = HEIST.replace("club-crew", "rangers").replace("1....=....2", "1....=....2\n" * 6)


def drop(driver, *paths):
    driver.post(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))


def test_a_dropped_pack_is_installed_once_agreed_to_and_can_be_played(menu, tmp_path, data_folder):
    drop(menu, pack := write_zip(tmp_path / "Club heist.zip"))
    assert menu.shows("Weapons: club-rifle")
    menu.press("escape")
    assert not (data_folder / "mods").exists()
    drop(menu, pack)
    menu.press("return", "return")
    assert menu.app.match.battle.scenario.squads[0].units[0].gear[0] == "club-rifle"


def test_files_dropped_together_are_asked_about_in_turn_and_replace_nothing(menu, tmp_path, data_folder):
    squad = CREW.replace("Club rifle", "knife")
    write_folder(data_folder, {"maps/yard.toml": PLAIN.replace("Club Heist", "Mine"), "squads/own.toml": squad})
    before = tree(data_folder)
    write_folder(tmp_path, {"yard.toml": PLAIN, "crew.toml": squad.replace("Ann", "Bo")})
    drop(menu, tmp_path / "yard.toml", tmp_path / "crew.toml")
    menu.press("return")
    assert menu.shows("takes the place")
    menu.press("return")
    assert isinstance(menu.scene, SetupScene)
    assert menu.scene.plan.map.name == "yard-2"
    assert before.items() < tree(data_folder).items()
    drop(menu, tmp_path / "crew.toml")
    menu.click("Replace")
    assert menu.app.library.catalogue.squads["club-crew"].units[0].name == "Bo"
    assert (data_folder / "squads/own.toml.bak").read_text() == squad


def test_a_dropped_save_is_played_on_or_watched(menu, tmp_path):
    with Match(load_map("saddle"), [Seat("You"), Seat("Bot", "random")], seed=5) as match:
        save_record(match.record(), path := tmp_path / "save.json")
    drop(menu, path)
    menu.click("Watch replay")
    assert isinstance(menu.scene, ReplayScene)
    drop(menu, path)
    menu.click("Play on")
    assert menu.app.match.battle.seed == 5


def test_other_files_are_refused_with_the_cause(menu, tmp_path):
    write_folder(tmp_path, {"bot.py": "", "heist.toml": HEIST, "a.zip": "no"})
    for name, cause in (
        ("bot.py", "Drop a pack"),
        ("heist.toml", "unknown squad"),
        ("a.zip", "not a zip"),
        ("x", "no such"),
    ):
        drop(menu, tmp_path / name)
        assert menu.shows(cause)
        menu.press("return")


def test_the_mods_screen_shows_faults_and_replacements_and_turns_off_and_removes(menu, data_folder):
    write_zip(data_folder / "mods/a.zip", FILES | {"more.toml": 'kind = "gear"\n[weapons.knife]\npoints = 9'})
    broken = tree(write_folder(data_folder / "mods/b", {"arms.toml": ARMS + "hands = 3\n"}))
    menu.click("Mods")
    menu.settle()
    assert menu.shows("It replaces these: Weapons: knife")
    assert menu.shows("1 fault")
    menu.assert_tidy_everywhere(ellipses=True)
    menu.click("Turn off")
    assert "heist" not in map_names(menu.app.library) + map_names(load_library())
    menu.click("Turn on")
    assert "heist" in map_names(menu.app.library)
    menu.click("mods 1")
    menu.settle()
    assert menu.shows("weapons.club-rifle.hands")
    menu.click("Remove", "answer 1")
    assert (menu.app.warnings, tree(data_folder / "removed-mods/b")) == ([], broken)
