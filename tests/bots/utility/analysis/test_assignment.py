"""Bots of every level play each part of a mission."""

from itertools import product

import pytest

from game.content.schema.scenario import Goal, Task
from game.model import orders
from tests.arena import RULES, Arena
from tests.bots.helpers import of_kind, play
from tests.missions import Mission

# Each level meets each rulebook in some mission, but not in all, to keep this quick.
SEATS = list(product(("recruit", "veteran", "elite"), RULES))
YARD = """
a.......#####.HHA
b.......+...#.HHH
........#####.HHH
..............HHH
"""
CELL = YARD.replace("+...", "L..c")
OUT = "area = { from = [0, 3], to = [1, 3] }"
CAPTIVE = {"c": "captive = true, vip = true"}
KNIVES = dict.fromkeys("ab", 'gear = ["knife"], skills = { technician = 6 }')
SAPPER = 'gear = ["frag-grenade", "frag-grenade", "frag-grenade"], skills = { grenades = 3 }'
LEDGER = '[[items]]\nname = "Ledger"\nat = [11, 1]\n'


def goal(kind, more="", side=1):
    return f'[[goals]]\nkind = "{kind}"\nside = {side}\n' + more.replace("; ", "\n") + "\n"


def console(at, more=""):
    return f'[[tasks]]\nobject = "console"\nside = 1\nat = {at}\n{more}\n'


MISSIONS = {
    "rescue": (YARD.replace("+...", "+..c"), goal("rescue", OUT), CAPTIVE),
    "console opens the cell": (CELL, console([5, 3], "opens = [[8, 1]]") + goal("rescue", OUT), CAPTIVE | KNIVES),
    "console frees the escorted": (
        CELL,
        console([5, 3], "opens = [[8, 1]]") + goal("escort", OUT),
        {"c": "vip = true"} | KNIVES,
    ),
    "console behind another door": (
        CELL.replace("..............HHH", "###L#.........HHH\n#...#.........HHH\nHHHHHHHHHHHHHHHHH"),
        console([1, 4], "opens = [[8, 1]]") + console([12, 4], "opens = [[3, 3]]") + goal("rescue"),
        CAPTIVE | KNIVES,
    ),
    "breaking the escorted out": (CELL, goal("escort", OUT), {"c": "vip = true"}),
    "walled in": (YARD.replace("+", "#"), LEDGER + goal("retrieve", OUT), {}),
    "two items, one hand": (
        YARD.replace("b", "."),
        LEDGER + '[[items]]\nname = "Key"\nat = [13, 3]\n' + goal("retrieve", OUT),
        {},
    ),
    "destroy": (YARD.replace("+...", "+..="), goal("destroy", "at = [11, 1]"), {}),
    "destroy with grenades": (YARD, goal("destroy", "at = [10, 2]"), {"a": SAPPER, "b": SAPPER}),
    "wreck": (
        YARD,
        '[[vehicles]]\ntype = "ground-car"\nat = [5, 2]\n' + goal("destroy", 'vehicle = "ground-car"'),
        {"a": 'gear = ["td-19", "td-19", "td-19"], skills = { demolitions = 3 }'},
    ),
    "kill": (YARD.replace("+...", "+..B"), goal("kill", 'unit = "B"'), {"B": "wounds = 30"}),
    "points": (
        YARD,
        goal("points", "count = 2; hold = 3; area = [{ from = [3, 0], to = [3, 0] }, "
             "{ from = [11, 1], to = [11, 1] }, { from = [13, 3], to = [13, 3] }]"),
        {},
    ),
    "sequence": (
        YARD,
        LEDGER
        + console([5, 3], 'title = "Codes"')
        + goal("retrieve", f'{OUT}; required = true; after = "Codes"')
        + goal("destroy", "at = [8, 0]; required = true"),
        {},
    ),
    "sabotage, then escape": (
        YARD,
        goal("break-out", f"{OUT}; count = 2; required = true") + goal("destroy", "at = [8, 0]; required = true"),
        {},
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", MISSIONS)
@pytest.mark.parametrize("third", range(3))
def test_it_wins_the_mission(name, third):
    grid, rest, units = MISSIONS[name]
    level, rules = SEATS[3 * third + (third + len(name)) % 3]
    mission = Mission(grid, rest, rules, **units)
    play(mission, 16, level)
    assert mission.outcome and mission.outcome[:2] == (0, "goal")


@pytest.mark.parametrize("rules", RULES)
def test_it_carries_out_the_fallen_one_whom_it_escorts(rules):
    mission = Mission(YARD.replace("+...", "+..c"), goal("escort", OUT), rules, c="vip = true", **KNIVES)
    given = play(mission.wound("c", "unconscious"), 12)
    assert of_kind(given, orders.Carry) and mission.outcome[:2] == (0, "goal")


def test_the_others_stay_by_a_bearer_instead_of_running_ahead_to_the_exit():
    grid = "\n".join(["." * 36 + "abc.HHA", "." * 40 + "HHH"])
    mission = Mission(grid, goal("escort", "area = { from = [0, 0], to = [1, 1] }"), c="vip = true")
    play(mission.wound("c", "unconscious"), 4)
    first, second = sorted(mission[letter].square[0] for letter in "ab")
    assert mission["c"].square[0] < 30 and second - first <= 10


def test_it_guards_what_the_enemy_must_destroy_and_leaves_the_enemys_console_alone():
    tasks = [Task(title="Lock", object="console", at=(1, 0), opens=[(8, 1)])]
    goals = [Goal(kind="destroy", title="Raze", side=1, squares=[(12, 0)])]
    mission = Arena(YARD.replace("+", "L").replace("HHA", ".+A"), tasks=tasks, goals=goals)
    assert not of_kind(play(mission, 4), orders.Work)
    assert all(mission[letter].square[0] >= 10 for letter in "ab")


def test_the_one_to_be_protected_keeps_back_while_the_others_work():
    rest = goal("protect", 'unit = "b"; required = true') + goal("destroy", "at = [12, 1]; required = true")
    mission = Mission(YARD, rest)
    play(mission, 12)
    assert mission.outcome[:2] == (0, "goal") and mission["b"].square[0] < 8
