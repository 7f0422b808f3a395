from itertools import combinations

import pytest

from game import Battle, load_map
from game.grid.geometry import steps_apart
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.orders.journeys import Planner, can_march
from tests.ui.play.helpers import click, open_battle, scenario, take, wait

OPEN = "." * 22
STREET = f"A{OPEN}#. B{OPEN}#. C{OPEN}#Z .{OPEN}#. .{OPEN}#. .{OPEN}.."


def own_squares(scene):
    return [unit.square for unit in scene.match.battle.view(0).units.values() if unit.side == 0]


@pytest.mark.parametrize("rules", ["column", "percentile", "pool"])
def test_one_click_moves_the_whole_squad_towards_a_far_square_and_spreads_it(driver, rules):
    scene = open_battle(driver, scenario(STREET), rules)
    take(driver, "Group")
    click(driver, (21, 1))
    if rules == "column":
        assert len(scene.orders) == 3
        driver.act("commit")
    driver.until(lambda: scene.match.battle.turn == 2)
    wait(driver)
    squares = own_squares(scene)
    # Where units take turns, their next goes have played themselves too.
    assert all(12 <= x <= 15 if rules == "column" else x >= 18 for x, _ in squares)
    assert all(steps_apart(*pair) > 1 for pair in combinations(squares, 2))


def test_it_is_one_step_to_undo_and_leaves_given_orders_alone(driver):
    scene = open_battle(driver, scenario(STREET))
    click(driver, (1, 0))
    (first,) = scene.orders
    take(driver, "Group")
    click(driver, (21, 1))
    assert len(scene.orders) == 3 and first in scene.orders
    driver.act("undo")
    assert scene.orders == [first]


def test_a_new_enemy_gives_the_player_the_other_goes_back(driver):
    scene = open_battle(
        driver, scenario(f"A{OPEN} B{OPEN} C{OPEN} ######.{'#' * 16} ######.{'#' * 16} ######Z{'#' * 16}"), "pool"
    )
    take(driver, "Group")
    click(driver, (21, 1))
    wait(driver)
    driver.step(5)
    assert scene.match.battle.turn == 1 and scene.ordering
    assert sorted(x > 0 for x, _ in own_squares(scene)) == [False, False, True]


def test_on_a_raid_a_group_walks_before_it_has_seen_a_guard(driver):
    grid = f"A{'.' * 30}#Z B{'.' * 30}#."
    for goal, gait in (("", "run"), ('[[goals]]\nkind = "kill"\ntitle = "Raid"\nside = 1\nunit = "Zed"\n', "walk")):
        scene = open_battle(driver, scenario(grid, tail=goal))
        driver.act("group")
        click(driver, (28, 0))
        assert [order.move.gait for order in scene.orders] == [gait, gait]


def test_moves_committed_together_leave_nobody_behind_when_an_enemy_shows(driver):
    wall = "######.#################"
    scene = open_battle(driver, scenario(f"A{OPEN}. B{OPEN}. C{OPEN}. {wall} {wall} {wall.replace('.', 'Z')}"))
    take(driver, "Group")
    click(driver, (21, 1))
    driver.act("commit")
    driver.until(lambda: scene.match.battle.turn == 2)
    assert min(own_squares(scene))[0] >= 11


@pytest.mark.parametrize("goal", [(28, 25), (34, 26)])
def test_a_group_does_not_split_between_two_streets(goal):
    with Battle(load_map("market-town"), "column", 1) as battle:
        while battle.prompt.side:
            battle.submit([])
        view = battle.view(0)
        group = [unit.id for unit in view.friends if can_march(view, unit)]
        legs = Planner(OrderDraft(view, battle.prompt)).legs(group, goal, None, group)
    assert max(steps_apart(a.move.path[-1], b.move.path[-1]) for a, b in combinations(legs, 2)) <= 6
