import pytest

from game.content.library import Library, stock_catalogue, with_mod
from game.content.maps import load_map
from game.content.maps.blocks import list_blocks
from game.content.mods.folders import read_mod
from tests.ui.editor.test_editor import answer, choose, drag


@pytest.fixture
def editor(menu):
    menu.click("Editor", "Open")
    return menu.scene


def test_a_specialist_with_a_new_weapon_is_built_and_shared(menu, editor, data_folder):
    menu.click("Mission")
    choose(menu, "Add…", "Weapon")
    answer(menu, "auto-rifle")
    menu.fill("title", "Club gun")
    menu.fill("column.damage", "56")
    choose(menu, "Add…", "Unit")
    drag(menu, (12, 6))
    choose(menu, "kind", "Gunner")
    choose(menu, "gear", "Club gun")
    menu.click("gear.0: remove", "gear.2: up", "gear.1: up")
    choose(menu, "talents", "Rake")
    menu.click("Share")
    assert menu.shows("Ready to share")
    friend = with_mod(Library(stock_catalogue()), read_mod(data_folder / "packs/untitled.zip"))
    scenario = load_map("untitled", friend)
    guard = scenario.units[0].trooper
    weapon = scenario.catalogue.gear[guard.gear[0]]
    assert (guard.kind, guard.talents, weapon.title, weapon.column.damage) == ("gunner", ("rake",), "Club gun", 56)


def test_a_block_is_stamped_turned_and_with_symmetry(menu, editor):
    block = next(block for block in list_blocks() if block.title == "Toll house").turned()
    menu.click("symmetry: less")
    choose(menu, "Stamp…", "Toll house")
    menu.press("t")
    drag(menu, (3 + (block.width - 1) // 2, (block.height - 1) // 2))
    rows = editor.document.rows
    assert tuple(row[3 : 3 + block.width] for row in rows[: block.height]) == block.rows
    assert tuple(row[::-1][3 : 3 + block.width] for row in rows[::-1][: block.height]) == block.rows


def test_a_briefing_has_several_lines_and_its_caret_moves_between_them(menu, editor):
    menu.click("Mission", "briefing")
    menu.type("Go in.")
    menu.press("return")
    menu.type(long := "Then walk a long way round the back of the old mill, " * 6)
    assert menu.shows("mill,")
    menu.press(*["up"] * 3, "ctrl+a", "left", "down", "home")
    menu.type("> ")
    menu.press("up", "end")
    menu.type("!")
    assert editor.document.get(("briefing",)) == f"Go in.!\n> {long}"


def test_a_kind_with_no_square_gives_the_square_back_and_a_flag_turns_from_its_real_value(menu, editor):
    menu.click("Mission", "withdrawal")
    assert editor.document.get(("withdrawal",)) is False
    choose(menu, "Add…", "Trigger")
    answer(menu, "door")
    drag(menu, (3, 4))
    choose(menu, "when", "turn")
    choose(menu, "when", "enters")
    assert editor.document.get(("triggers", 0, "when")) == {"enters": {"from": [3, 4], "to": [3, 4]}}
