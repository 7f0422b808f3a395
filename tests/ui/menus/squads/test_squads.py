import pytest

from game.content.library import load_library, stock_catalogue
from game.content.squads import saved_squad
from game.ui.menus.squads.squad_builder import SquadBuilderScene
from game.ui.menus.squads.squad_list import SquadsScene, item_list_text


@pytest.fixture
def builder(menu):
    menu.click("Squads", "New squad")
    return menu


def pick(driver, button, words):
    driver.click(button)
    driver.type(words)
    driver.press("return")


def own_squads():
    library = load_library()
    assert not library.warnings
    return [squad for name, squad in library.catalogue.squads.items() if name not in stock_catalogue().squads]


def test_a_built_squad_is_saved_as_it_was_shown_and_can_take_a_seat(builder):
    builder.fill("Squad name", "<img src=x>")
    builder.fill("Unit name", "Zoë")
    pick(builder, "Species", "vrusk")
    builder.click("Dexterity: more", "Beam: more")
    pick(builder, "Add gear", "Ke-1500")
    builder.click("In hand", "Auto-rifle", "Drop", "Duplicate")
    pick(builder, "Add vehicle", "ground car")
    shown = next(words for words in builder.words() if words.endswith("points of"))
    builder.click("Save squad")
    (squad,) = own_squads()
    zoe, twin = squad.units
    assert (squad.title, squad.vehicles) == ("<img src=x>", ("ground-car",))
    assert (zoe.name, zoe.species, zoe.dexterity, zoe.skills["beam"]) == ("Zoë", "vrusk", 50, 1)
    assert zoe.gear == twin.gear == ("ke-1500",) and twin.name != zoe.name
    assert shown == f"{stock_catalogue().squad_points(squad)} points of" and builder.shows("<img src=x>")
    builder.press("escape")
    builder.click("Skirmish")
    pick(builder, "Squad 1", "<img")
    assert builder.shows("<img src=x> ·")


def test_a_squad_over_its_budget_is_not_saved_until_the_budget_is_raised(menu):
    menu.click("Squads", "Copy and edit", "Duplicate", "Duplicate", "Save squad")
    assert isinstance(menu.scene, SquadBuilderScene) and "too many" in menu.hover("Save squad")
    menu.click("Budget: more", "Budget: more", "Save squad")
    assert len(own_squads()[0].units) == len(next(iter(stock_catalogue().squads.values())).units) + 2


def test_a_squad_named_as_a_stock_one_does_not_replace_it(builder):
    builder.fill("Squad name", "Rangers")
    builder.click("Save squad")
    assert load_library().catalogue.squads["rangers"] == stock_catalogue().squads["rangers"]
    assert [squad.title for squad in own_squads()] == ["Rangers"]


def test_a_second_suit_takes_the_place_of_the_first(builder):
    pick(builder, "Add gear", "skeinsuit")
    pick(builder, "Add gear", "albedo suit")
    builder.click("Save squad")
    assert own_squads()[0].units[0].gear == ("auto-rifle", "albedo-suit")


def test_an_own_squad_is_edited_in_place_and_deleted_only_after_a_question(builder):
    builder.click("Save squad", "Edit")
    builder.fill("Squad name", "Renamed")
    builder.click("Save squad")
    (squad,) = own_squads()
    builder.click("Delete")
    builder.press("return")
    assert squad.title == "Renamed" and saved_squad(squad.name)
    builder.click("Delete", "Delete")
    assert own_squads() == [] and not builder.shows("Renamed")


def test_changes_are_not_dropped_without_a_question(builder):
    builder.click("Luck: more")
    builder.close_window()
    assert builder.app.running and builder.shows("are not saved")
    builder.press("escape", "escape")
    builder.click("Discard")
    assert isinstance(builder.scene, SquadsScene) and own_squads() == []


def test_a_squad_that_cannot_be_written_stays_in_the_builder(builder, data_folder):
    (data_folder / "squads").write_text("not a folder")
    builder.click("Save squad")
    assert builder.shows("cannot be saved")
    builder.click("Close")
    assert isinstance(builder.scene, SquadBuilderScene)


def test_the_builder_points_out_a_weapon_that_its_bearer_is_not_trained_in(builder):
    assert not builder.shows("untrained")
    pick(builder, "Add gear", "Ke-1500")
    assert builder.shows("untrained")


def test_the_squad_screens_are_tidy(menu):
    menu.click("Squads")
    menu.assert_tidy_everywhere()
    menu.click("Copy and edit")
    pick(menu, "Species", "dralasite")
    menu.assert_tidy_everywhere()
    menu.click("Add gear")
    menu.assert_tidy_everywhere()


def test_the_space_that_opens_a_search_is_not_typed_into_it(builder):
    builder.tab_to("Add gear")
    builder.hold("space")
    builder.type(" ")
    builder.release("space")
    builder.type("ke")
    assert builder.scene.sought == "ke"


def test_the_list_puts_a_count_after_its_item_as_the_builder_does():
    gear = ["frag-grenade", "auto-rifle", "frag-grenade"]
    assert item_list_text(gear, stock_catalogue()) == "Frag grenade ×2, Auto-rifle"
