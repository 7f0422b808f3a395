"""Twin battles that differ only in what a side cannot know tell that side the same."""

import pytest

from game.battle import Battle
from game.battle.fog.common import CommonJournal
from game.content.maps import parse_map
from game.model.awareness import Awareness
from game.model.events import audience_of
from game.model.orders import Fire, Move, Order
from game.model.view import View
from tests.invariants import check_invariants

APART = "...#... ...#..."


def battle(grid, us, them, rest="", rules="column", seed=0):
    rows = grid.split()
    sides = "".join(
        f"[[sides]]\nstarts = [{start}]\nsquad.units = [{units}]\n"
        for start, units in (([0, 0], us), ([len(rows[0]) - 1, 0], them))
    )
    return Battle(parse_map("grid = '''\n" + "\n".join(rows) + "\n'''\n" + sides + rest), rules, seed)


def turn(battle, *orders):
    waiting, now = {order.unit: order for order in orders}, battle.turn
    while battle.prompt and battle.turn == now:
        battle.submit([waiting.pop(id, Order(id)) for id in battle.prompt.units])
        check_invariants(battle)
    return battle


def told(battle, side):
    return [event for audience, event in battle.journal if audience & audience_of(side)]


def shared_view(battle):
    scenario = battle.scenario
    common = CommonJournal(lambda side: View(scenario.field, scenario.catalogue, "column", side), [0, 1])
    common.extend(battle.journal)
    return common.view


def arrival(name, turn, at, side=2):
    return (
        f'[[triggers]]\nwhen = {{turn={turn}}}\ndo = {{arrive={{units=[{{name="{name}"}}]}}, side={side}, at={at}}}\n'
    )


def test_a_silent_kill_does_not_tell_where_it_came_from():
    def kill(x):
        grid = " ".join(["." * 60] * 7 + ["." + "#" * 58 + ".", "." + "," * 58 + "."])
        guard = '{name="G", at=[30,3], facing="north", unaware=true, intuition=1, stamina=2}, {name="R", at=[30,8]}'
        archer = f'{{name="a", at=[{x},3], gear=["bow"], skills={{primitive=8}}}}'
        return turn(battle(grid, archer, guard, seed=1), Order(1, action=Fire((1001,))))

    west, east = kill(22), kill(38)
    assert not west.view(1).units[1001].up and west.view(1).gunfire == ()
    assert told(west, 1) == told(east, 1)


def test_a_patrol_line_ends_where_sight_does():
    def patrol(end):
        guard = f'{{name="G", at=[6,1], facing="east", intuition=1, patrol=[[6,1],{end}]}}'
        return battle("..######.. .......... ..####...# ..####...#", '{name="a", at=[0,1]}', guard)

    near = patrol([8, 3])
    truth, seen = (near.view(side).units[1001].get(Awareness) for side in (None, 0))
    assert seen.partial and len(seen.steps) < len(truth.steps) and seen.steps == truth.steps[: len(seen.steps)]
    assert near.view(1).units[1001].get(Awareness) == truth
    assert shared_view(near).units[1001].get(Awareness) == seen
    turn(near, Order(1, Move(((1, 1), (2, 1), (3, 1)))))


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_a_guard_steps_over_its_own_mine_and_does_not_walk_round_it(rules):
    guard = '{name="G", at=[30,1], facing="east", intuition=1, patrol=[[30,1],[33,1]]}'
    clear, mined = (
        turn(battle(" ".join(["." * 36] * 3), '{name="a", at=[0,1]}', guard, rest, rules))
        for rest in ("", '[[mines]]\ntype = "mine"\nat = [32, 1]\nside = 2\n')
    )
    assert mined.view(None).units[1001].square == (33, 1) and mined.view(None).markers
    assert told(clear, 0) == told(mined, 0)


def test_the_initiative_does_not_tell_the_reaction_of_the_unseen():
    def reaction(score):
        them = f'{{name="A", at=[6,0], reaction={score}}}, {{name="B", at=[1,1], reaction=10}}'
        return battle(APART, '{name="a", at=[0,0], reaction=1}', them, seed=3)

    quick, quicker = reaction(90), reaction(100)
    assert quick.view(None).initiative != quicker.view(None).initiative
    assert told(quick, 0) == told(quicker, 0)
    assert [(group.side, group.hidden) for group in quick.view(0).initiative] == [(1, True), (0, False)]
    assert [(group.side, group.total) for group in shared_view(quick).initiative] == [(1, 0), (0, 0)]


def test_the_initiative_lists_a_side_with_nobody_on_the_field():
    third = '[[sides]]\nstarts = [[5, 1]]\nsquad.units = [{name="X", wounds=99}]\n'
    blast = '[[triggers]]\nwhen = {turn=1}\ndo = {explode="td-19", at=[5,1]}\n'
    far = "...#" + "." * 30
    played = turn(battle(f"{far} {far}", '{name="a", at=[0,0]}', '{name="A", at=[33,0]}', third + blast))
    assert not played.view(None).units[2001].up
    assert sorted(group.side for group in played.view(0).initiative) == [0, 1, 2]


def test_the_name_and_id_of_an_arrival_do_not_count_those_who_came_unseen():
    def newcomer(unseen_turn):
        waves = arrival("N", unseen_turn, [5, 1]) + arrival("N", 2, [2, 1]) + arrival("Solo", 2, [2, 0])
        view = turn(battle(APART, '{name="a", at=[0,0]}', '{name="A", at=[6,0]}', waves)).view(0)
        return sorted((unit.sheet.name, unit.id) for unit in view.enemies)

    (name, id), (alone, _) = newcomer(1)
    assert (name, alone) == (f"N ({id % 1000})", "Solo")
    assert newcomer(1) == newcomer(9)
