"""Changing only a mission's hidden facts changes no view, preview, bot order or pixel."""

import pygame
import pytest

from game.bots import LEVELS, make_bot
from game.content.maps import parse_map
from game.match import Match, Seat
from game.model.events import audience_of
from game.model.orders import Fire
from game.tactics.goals import goal_statuses
from game.tactics.legality.choices import mission_actions
from game.tactics.preview.danger import path_danger
from game.tactics.preview.orders import fire_preview
from game.ui.menus.thumbnails import battle_picture
from tests.arena import RULES
from tests.missions import Mission, mission_text

GRID = "a......A#....... ........#.B..... b.......#....C.. ........+......."
PUBLIC = """
[[goals]]
kind = "kill"
side = 1
unit = ["A", "B"]
[[goals]]
kind = "destroy"
side = 1
area = { from = [8, 0], to = [8, 0] }
optional = true
[[triggers]]
when = { turn = 1 }
do = { say = "Go" }
"""
SECRETS = """
[[items]]
at = [12, 0]
gear = "medkit"
[[goals]]
kind = "zone"
side = 2
area = { from = [9, 0], to = [15, 3] }
hidden = true
[[triggers]]
when = { turn = 1 }
do = [{ reveal = "Hold the zone" }, { say = "Wait", to = 2 }, { set = "x" }, { terrain = "wall", at = [14, 0] }]
[[triggers]]
when = { flag = "x" }
do = [{ add_goal = { kind = "kill", side = 2, unit = "b" } }, { vehicle = "ground-cycle", at = [11, 3] }]
[[triggers]]
when = { turn = 3 }
do = { arrive = "raiders", side = 2, at = [15, 0], announce = true, to = 2 }
[[triggers]]
when = { enters = { from = [5, 1], to = [6, 1] } }
do = [{ explode = "frag-grenade", at = [6, 1] }, { add_goal = { kind = "protect", side = 1, unit = "a" } }]
"""


def in_turn_two(rest, rules):
    return Mission(GRID, rest, rules, seed=3).turn().until("a")


def all_that_side_0_can_learn(mission):
    view, prompt = mission.view("a"), mission.battle.prompt
    unit = view.units[1]
    return (
        [event for audience, event in mission.battle.journal if audience & audience_of(0)],
        view,
        [goal_statuses(view, side) for side in (0, 1)],
        mission_actions(view, unit),
        [(step.square, step.chance) for step in path_danger(view, unit, mission.path("a", (6, 1)))],
        [attack.trial.modifiers for attack in fire_preview(view, unit, Fire((1001,)))],
        [make_bot(level, 1).decide(view, prompt) for level in LEVELS],
    )


@pytest.mark.parametrize("rules", RULES)
def test_hidden_goals_triggers_and_items_change_nothing_that_a_side_can_learn(rules):
    plain, secret = in_turn_two(PUBLIC, rules), in_turn_two(PUBLIC + SECRETS, rules)
    assert plain.view("A") != secret.view("A") and len(secret.told("trigger")) == 3
    assert all_that_side_0_can_learn(plain) == all_that_side_0_can_learn(secret)


ALLIED_GRID = "a.........A#..... b..........#.B... ############..... x..........#...C."
GUARD = 'gear = ["auto-rifle"], unaware = true, facing = "east"'
ALLIED = {"team": (1, 2, 1), "A": GUARD, "B": GUARD, "C": GUARD}
PATROLLED = ALLIED | {"B": "patrol = [[16, 0], [12, 3]]", "C": GUARD + ", prone = true, wounds = 50"}
UNSEEN_TRIGGERS = """
[[triggers]]
when = { enters = { from = [15, 0], to = [16, 0] }, unit = "B" }
do = [{ say = "All quiet", to = 2 }, { terrain = "rubble", at = [14, 2] }, { set = "round" }]
[[triggers]]
when = { flag = "round" }
do = { vehicle = "ground-cycle", side = 2, at = [16, 2] }
"""


@pytest.mark.parametrize("rules", RULES)
def test_an_unseen_patrol_and_its_triggers_change_nothing_that_two_allies_can_learn(rules):
    plain = Mission(ALLIED_GRID, "", rules, 3, **ALLIED).turn().turn().until("a")
    secret = Mission(ALLIED_GRID, UNSEEN_TRIGGERS, rules, 3, **PATROLLED).turn().turn().until("a")
    assert secret.truth.vehicles and secret.said(1) == ["All quiet"]
    assert all_that_side_0_can_learn(plain) == all_that_side_0_can_learn(secret)
    assert plain.view("x") == secret.view("x")


@pytest.mark.parametrize(("people", "hidden"), [((0,), True), ((0, 2), True), ((0, 1), True), ((1,), False)], ids=str)
def test_a_save_s_picture_shows_no_unit_that_a_person_has_not_seen(people, hidden):
    def pixels(grid):
        seats = [Seat("Someone", None if side in people else "veteran") for side in range(3)]
        with Match(parse_map(mission_text(grid, **ALLIED)), seats) as match:
            return pygame.image.tobytes(battle_picture(match, (340, 80)), "RGB")

    assert (pixels(ALLIED_GRID) == pixels(ALLIED_GRID.replace(".B.", "..B"))) == hidden
