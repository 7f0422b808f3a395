from dataclasses import replace

import pytest

from game.content.library import stock_catalogue
from game.content.maps import parse_map
from game.content.maps.generator import generate
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.menus.skirmish.skirmish_config import fit_to_budget
from game.ui.spectator.demo import DemoScene
from game.ui.system.settings import load_settings


def choose_map(driver, title):
    driver.tab_to("Maps")
    driver.press("home")
    for _ in driver.scene.plan.maps:
        if title in driver.labels():
            driver.click(title)
            return
        driver.press("page down")
    raise AssertionError(f"no map is called {title}")


def test_the_battle_is_the_one_that_was_set_up(menu):
    menu.click("Skirmish", "Rulebook: less", "Initiative: more", "Points: more", "Player 2: less")
    menu.fill("Seed", "4x2")
    menu.fill("Name 1", "Zoë")
    menu.click("Start battle")
    match = menu.scene.kept
    battle = match.battle
    assert (battle.rules, battle.seed, battle.scenario.field.initiative) == ("pool", 42, "side")
    assert [(seat.name, seat.bot) for seat in match.seats] == [("Zoë", None), ("Recruit", "recruit")]
    assert all(100 < stock_catalogue().squad_points(squad) <= 200 for squad in battle.scenario.squads)


def test_four_can_play_hotseat_and_their_names_are_remembered(menu):
    menu.click("Hotseat")
    choose_map(menu, "Foundry")
    menu.fill("Name 3", "<img src=x>")
    menu.assert_tidy_everywhere()
    menu.click("Start hotseat")
    assert [seat.name for seat in menu.scene.kept.seats] == ["Player 1", "Player 2", "<img src=x>", "Player 4"]
    assert menu.app.settings.players[2] == "<img src=x>"


def test_bots_in_every_seat_make_a_demo(menu):
    menu.click("Skirmish", "Player 1: less", "Watch the bots")
    assert isinstance(menu.scene, DemoScene)
    menu.press("escape")
    assert isinstance(menu.scene, SetupScene)


def test_a_generated_map_is_that_of_its_kind_size_and_seed(menu):
    menu.click("Skirmish")
    choose_map(menu, "Random ship")
    menu.click("Size: more")
    menu.fill("Map seed", "7")
    menu.assert_tidy()
    menu.click("Start battle")
    assert menu.app.match.battle.scenario.field.rows == parse_map(generate("ship", 7, 36, 24)).field.rows


def test_every_map_is_shown_tidily(menu):
    menu.resize((1024, 600))
    menu.click("Skirmish")
    for choice in menu.scene.plan.maps:
        assert menu.scene.plan.map == choice and menu.control("Start battle").press
        menu.assert_tidy(ellipses=choice.generated)
        menu.press("down")


def test_a_broken_map_says_why_and_cannot_be_started(menu, tmp_path):
    (tmp_path / "ragged.toml").write_text('grid = """\n1...\n..2\n"""')
    menu.app.library = replace(menu.app.library, map_folders=(tmp_path,))
    menu.click("Skirmish", "Start battle")
    assert isinstance(menu.scene, SetupScene) and menu.shows("row")


@pytest.mark.parametrize("points", [200, 500, 2000])
@pytest.mark.parametrize("squad", stock_catalogue().squads.values(), ids=lambda squad: squad.name)
def test_a_squad_is_fitted_to_within_one_unit_of_the_points(squad, points):
    catalogue = stock_catalogue()
    new = fit_to_budget(squad, points, catalogue, 100)
    assert 0 <= points - catalogue.squad_points(new) < max(map(catalogue.unit_points, squad.units))
    assert len({unit.name for unit in new.units}) == len(new.units)


def test_the_one_to_be_escorted_is_neither_cut_nor_doubled():
    catalogue = stock_catalogue()
    *guards, last = (squad := catalogue.squads["rangers"]).units
    squad = squad.model_copy(update={"units": (*guards, last.model_copy(update={"vip": True}))})
    assert [sum(u.vip for u in fit_to_budget(squad, points, catalogue, 100).units) for points in (200, 2000)] == [1, 1]


def test_any_seats_can_be_teamed_and_any_map_can_ask_for_deployment(menu):
    menu.click("Skirmish")
    choose_map(menu, "Foundry")
    menu.click("Team of side 4", "Team of side 3", "Team of side 3", "Team of side 2", "Team of side 2")
    menu.click("Team of side 2")
    assert menu.control("Start battle").press is None
    menu.click("Team of side 2", "Team of side 4", "Starts: more")
    menu.assert_tidy()
    menu.click("Start battle")
    battle = menu.app.match.battle
    assert (battle.scenario.field.teams, battle.prompt.deploying) == (((0, 2), (1, 3)), True)


def test_a_generated_map_can_have_any_goal_and_more_sides(menu):
    menu.click("Skirmish")
    choose_map(menu, "Random town")
    menu.click("Goal: more", "Goal: more", "Sides: more", "Team of side 3", "Sides: more")
    menu.assert_tidy()
    menu.click("Start battle")
    field = menu.app.match.battle.scenario.field
    assert [goal.kind for goal in field.goals if goal.required is not False] == ["rescue"] and field.teams == (
        (0, 2),
        (1, 3),
    )


def house_rules_in_set_up(menu):
    plan = menu.scene.plan
    return plan.battle(plan.scenario_of(plan.map)).field.house


@pytest.mark.parametrize("screen", ["Skirmish", "Hotseat"])
def test_set_up_begins_with_fire_and_move_and_names_it(menu, screen):
    menu.click(screen)
    assert house_rules_in_set_up(menu) == ("fire-and-move",)
    assert menu.shows("House rule: Fire and move")


def test_a_choice_of_house_rules_is_played_and_kept(menu):
    menu.click("Skirmish", "House rules", "momentum", "fire-and-move", "Done", "Start battle")
    assert menu.scene.kept.battle.scenario.field.house == ("momentum",)
    menu.app.settings = load_settings()[0]
    menu.app.home()
    menu.settle()
    menu.click("Skirmish")
    assert house_rules_in_set_up(menu) == ("momentum",)


def test_a_quick_battle_has_both_house_rules(menu):
    menu.click("Quick battle")
    assert menu.scene.kept.battle.scenario.field.house == ("momentum", "fire-and-move")


def test_the_missions_have_a_screen_of_their_own(menu):
    menu.click("Missions")
    assert {"cell-nine", "garden-party"} < {choice.name for choice in menu.scene.plan.maps}
    choose_map(menu, "Two Keys")
    assert "Crossroads" not in menu.labels()
    menu.click("Start battle")
    assert [seat.bot for seat in menu.app.match.seats] == [None, "veteran", "veteran"]
    assert menu.app.match.battle.scenario.field.house == ("momentum", "fire-and-move")


def test_a_seat_has_the_map_s_own_bot_until_another_is_chosen(menu, tmp_path):
    for name, bot in (("easy", "recruit"), ("hard", "elite")):
        (tmp_path / f"{name}.toml").write_text(f'grid = "1......#......2"\n[[sides]]\n[[sides]]\nbot = "{bot}"')
    menu.app.library = replace(menu.app.library, map_folders=(tmp_path,))
    menu.click("Skirmish")
    assert menu.scene.plan.places[1].bot == "recruit"
    menu.click("Hard")
    assert menu.scene.plan.places[1].bot == "elite"
    menu.click("Player 2: less", "Easy")
    assert menu.scene.plan.places[1].bot == "veteran"
