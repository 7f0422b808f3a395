"""What the battle screen tells the player before an order."""

from game.match import Match, Seat
from game.model.events import Group
from game.ui.hud.panels import initiative_text
from tests.ui.play.helpers import car, click, open_battle, order_of, point, scenario

THREE = "................ .A........Z..... .B.............. .C.............."


def test_a_click_picks_a_lasers_power_and_the_panel_shows_the_others(driver):
    scene = open_battle(driver, scenario(A=["ke-2000"], Z={"stamina": 40}))
    driver.act("detail")
    point(driver, (10, 1))
    for words in ("40/40", "Expected damage", "Downs it", "2 shots, power 2", "Shots best"):
        assert driver.shows(words), driver.words()
    click(driver, (10, 1))
    assert order_of(scene).action.power > 2


def test_a_shot_that_makes_ship_damage_likely_asks_first(driver):
    blind = {"dexterity": 5, "skills": {}}
    open_battle(driver, scenario(THREE, "ship = true", A=blind, B=blind, C=blind))
    for _ in "AB":
        driver.click("Fire", "Shots")
        click(driver, (10, 1))
    driver.click("Fire", "Shots")
    point(driver, (10, 1))
    assert driver.shows("Ship damage")
    click(driver, (10, 1))
    driver.click("Commit orders")
    assert driver.shows("make ship damage likely")


def test_a_shot_that_cannot_hit_asks_first_and_is_not_called_harmless(driver):
    far = "." * 40
    setting = scenario(f"{far} .A{far[4:]}Z. {far}", A={"dexterity": 1, "skills": {}, "gear": ["auto-pistol"]})
    scene = open_battle(driver, setting, "pool")
    driver.click("Fire")
    assert driver.shows("It cannot hit this target") and not driver.shows("cannot harm")
    driver.press("n", "space")
    assert driver.shows("It cannot hit Zed (0%)") and not any(scene.match.battle.answers)


def test_a_squares_danger_names_grenades_rams_and_bunching(driver):
    grid = "................ .A........Z..... .B.............. .C..........Y..."
    gear = {"gear": ["frag-grenade"], "skills": {"piloting": 1}, "reaction": 100}
    slow = {letter: {"reaction": 1} for letter in "ABC"}
    open_battle(driver, scenario(grid, tail=car((12, 2), side=2, heading="west"), Z=gear, Y=gear, **slow))
    point(driver, (2, 2))
    said = " ".join(driver.words()).lower()
    assert "frag grenade" in said and ", ram" in said and "bunched" in said, said


def test_tab_does_not_skip_the_unit_that_an_order_has_just_selected(driver):
    scene = open_battle(driver, scenario(THREE))
    click(driver, (10, 1))
    assert scene.selected == 2
    driver.press("tab")
    assert scene.selected == 2
    driver.press("tab")
    assert scene.selected == 3


def test_the_usual_order_buttons_keep_their_places(driver):
    open_battle(driver, scenario(A=["auto-rifle", "frag-grenade"], B=["knife"]))
    usual = "Move", "Fire", "Aim", "Watch", "Throw", "Melee", "More…"
    before = [driver.control(label).rect for label in usual]
    driver.press("2")
    assert [driver.control(label).rect for label in usual] == before


def test_the_initiative_banner_explains_a_tie():
    with Match(scenario(), [Seat("A"), Seat("B")]) as match:
        view = match.battle.view(0)
    view.initiative = Group(1, 9), Group(0, 9)
    assert initiative_text(view).startswith("You lost the initiative, 9 all, on the tie-break")


def test_no_two_units_answer_to_one_name():
    with Match(scenario(Z={"name": "Ash"}, Y={"name": "Ash"}), [Seat("A"), Seat("B")]) as match:
        names = [unit.sheet.name for unit in match.battle.view(None).units.values()]
    assert len(set(names)) == len(names) == 4
