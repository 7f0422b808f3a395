"""A bot pursues each kind of goal."""

import pytest

from game.bots.utility.analysis.goals.routes import distance_map_to
from game.bots.utility.analysis.maps.arrays import cell
from game.content.schema.scenario import Goal, Task
from game.grid.geometry import metres_between
from game.model import orders
from game.tactics.movement.walking import movement_range
from game.words.outcomes import outcome_reason
from tests.arena import Arena
from tests.bots.helpers import every_rulebook, expert, of_kind, order_of, play, zone


@every_rulebook
@pytest.mark.parametrize(
    "details",
    [
        {"goals": zone((12, 0))},
        {"goals": [Goal(kind="break-out", title="Hold", side=0, squares=[(12, 0)])]},
        {"goals": [Goal(kind="escort", title="Hold", side=0, squares=[(12, 0)])]},
        {
            "goals": [Goal(kind="tasks", title="Hold", side=0)],
            "tasks": [Task(title="Hack", object="console", at=(12, 0), side=0)],
        },
    ],
    ids=lambda details: details["goals"][0].kind,
)
def test_it_wins_by_the_maps_goal(rules, details):
    arena = Arena("a............HA", rules, a=expert("auto-rifle"), **details)
    play(arena, 12)
    assert (arena.battle.outcome.winner, outcome_reason(arena.battle.outcome)) == (0, "Hold")


def test_it_stands_guard_over_the_enemys_exit():
    arena = Arena("a" + "." * 24 + "+A", goals=[Goal(kind="break-out", title="Out", side=1, squares=[(22, 0)])])
    play(arena, 3)
    assert metres_between(arena["a"].square, (22, 0)) <= 12


def test_it_goes_for_the_enemys_vip():
    goals = [Goal(kind="escort", title="Out", side=1, squares=[(0, 0)])]
    arena = Arena(
        "......A\na......\n......B", a=["gyrojet-rifle"], B={"gear": ["auto-rifle"], "vip": True}, goals=goals
    )
    assert order_of(arena).action.targets[0] == arena.ids["B"]


def test_a_side_that_need_only_survive_does_not_go_looking_for_the_enemy():
    arena = Arena(
        "a" + "." * 24 + "#\n" + "#" * 23 + "..#\n" + "#" * 23 + "#.A",
        goals=[Goal(kind="survive", title="Live", side=0, count=5)],
    )
    play(arena, 5)
    assert arena.battle.outcome.winner == 0 and arena["a"].square[0] <= 6


def test_it_sweeps_a_zone_in_which_an_unseen_enemy_stops_it_scoring():
    goals = [Goal(kind="zone", title="Hold", squares=[(0, 0), (6, 0)], count=3)]
    arena = Arena("a..#..A\n...#...\n...#...\n.......", goals=goals, a=expert("auto-rifle"))
    assert of_kind(play(arena, 8), orders.Fire)


def test_the_camper_stays_near_its_start_where_the_veteran_makes_for_the_goal():
    def reached(level):
        arena = Arena("a" + "." * 30 + "#A", goals=zone((28, 0)))
        play(arena, 4, level)
        return metres_between((0, 0), arena["a"].square)

    assert reached("camper") <= 20 < reached("veteran")


GRID = """
a....#......=..
..=..#..**.....
..=..o..**..#..
.....#......#..
..##.+...=..#..
..#......=.....
*.#..=.......:A
"""


def test_the_way_to_a_goal_is_as_long_as_the_shortest_path():
    arena = Arena(GRID)
    view, terrain = arena.view("a"), arena.truth.terrain
    metres, reach = distance_map_to(view, terrain.bit((0, 0)), (1, 1)).metres, movement_range(view, arena["a"], 200)
    assert all(metres[cell(terrain, square)] == reach.metres(square) for square in [(0, 0), (4, 2), (9, 0), (14, 0)])
