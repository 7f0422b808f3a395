import pytest

from game.content.maps import parse_map
from game.match import Match, Seat
from game.records import list_saves, load_record
from game.records.saves import saves_folder
from game.ui.main_menu import MainMenu
from game.ui.menus import new_battle
from game.ui.menus.thumbnails import battle_picture
from game.ui.spectator.replay import ReplayScene

YARD = '''name = "Yard"
grid = """
111...#...222
111...#...222
......#......
......+......
"""'''


@pytest.fixture
def battle(menu):
    """The driver, in a solo battle that waits for orders."""
    new_battle.start(menu.app, parse_map(YARD), [Seat("Zoë"), Seat("Recruit", "recruit")], None, 1)
    menu.until(lambda: menu.scene.ordering)
    return menu


def pause(driver):
    for _ in range(4):
        if "Resume" not in driver.labels():
            driver.press("escape")


def save_as(driver, name):
    pause(driver)
    driver.click("Save as…")
    driver.type(name)
    driver.press("return")


def named():
    return [save for save in list_saves()[0] if not save.automatic]


def test_closing_the_window_saves_the_battle_and_continue_goes_on_with_it(battle):
    journal = list(battle.scene.kept.battle.journal)
    battle.close_window()
    assert not battle.app.running
    assert list(load_record(list_saves()[0][0].path).journal) == journal
    battle.app.home()
    battle.settle()
    assert battle.shows("Yard, turn 1")
    battle.click("Continue")
    assert battle.scene.kept.battle.journal == journal


def test_each_turn_is_saved_with_a_picture(battle):
    match = battle.scene.kept
    match.submit([])
    battle.until(lambda: match.waiting and battle.scene.ordering)
    battle.settle()
    battle.step(2, seconds=1)
    (save,) = list_saves()[0]
    assert save.label.turn == 2 and save.picture.exists()


def test_a_named_save_is_listed_as_typed_and_can_be_loaded_or_watched(battle):
    save_as(battle, "../<img src=x>")
    (save,) = named()
    assert save.picture.exists() and save.path.parent == saves_folder()
    battle.resize((1024, 600))
    battle.assert_tidy()
    battle.click("Load", "../<img src=x>")
    assert battle.shows("Zoë against Recruit") and not battle.shows("no picture")
    battle.assert_tidy_everywhere()
    battle.click("Watch replay")
    assert isinstance(battle.scene, ReplayScene)
    battle.press("escape")
    battle.click("Load")
    assert len(battle.app.scenes) == 1 and battle.scene.kept.seats[0].name == "Zoë"


def test_a_save_is_replaced_or_deleted_only_after_a_question(battle):
    save_as(battle, "Mine")
    save_as(battle, "Mine")
    assert battle.shows("already a save")
    battle.click("Replace", "Load", "Mine", "Delete")
    battle.press("return")
    assert len(named()) == 1
    battle.click("Delete", "Delete")
    assert named() == [] and not battle.shows("Mine")


def test_a_failed_save_says_so_and_leaving_then_asks_first(battle):
    folder = saves_folder()
    if folder.exists():
        folder.rename(folder.with_name("elsewhere"))
    folder.write_text("not a folder")
    save_as(battle, "Mine")
    assert battle.shows("was not saved")
    battle.press("escape", "escape")
    battle.click("Main menu")
    assert battle.shows("Leave without saving?")
    battle.click("Leave anyway")
    assert isinstance(battle.scene, MainMenu)


def test_broken_saves_and_pictures_do_not_stop_the_list(battle):
    save_as(battle, "Mine")
    named()[0].picture.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1 and no more")
    (saves_folder() / "save-torn.json").write_text("{")
    battle.click("Load", "Mine")
    assert battle.shows("no picture")
    battle.click("1 broken")
    assert "save-torn.json" in "".join(battle.words())


def test_the_rules_open_in_battle_at_its_rulebook(menu):
    new_battle.start(menu.app, parse_map(YARD), [Seat("A"), Seat("B")], "pool", 1)
    menu.act("help")
    assert menu.scene.rules == "pool"


def test_a_hotseat_saves_picture_shows_neither_sides_forces(driver):
    def picture(squad):
        scenario = parse_map(f'{YARD}\n[[sides]]\nsquad = "{squad}"\n[[sides]]\nsquad = "{squad}"')
        with Match(scenario, [Seat("A"), Seat("B")]) as match:
            return battle_picture(match, (400, 200)).get_buffer().raw

    assert picture("rangers") == picture("choir")


def test_orders_that_were_not_yet_committed_are_there_again_on_continuing(battle):
    battle.click_at(battle.scene.camera.rect_of((2, 3)).center)
    (order,) = battle.scene.orders
    battle.close_window()
    battle.app.home()
    battle.settle()
    battle.click("Continue")
    battle.until(lambda: battle.scene.ordering)
    assert battle.scene.orders == [order]


def test_the_arrows_go_round_the_pause_menu(battle):
    pause(battle)
    battle.press("up", "up", "return")
    assert isinstance(battle.scene, MainMenu)
