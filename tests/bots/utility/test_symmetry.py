"""No end of a symmetric map is favoured: turn a battle half round, and the orders turn with it."""

import pytest

from game import Battle, load_map, make_bot
from game.model.orders import Drive
from tests.arena import RULES


def turned(terrain, square, size=1):
    return terrain.width - size - square[0], terrain.height - size - square[1]


def twin_of(scenario):
    field, terrain = scenario.field, scenario.field.terrain
    sides = [side.model_copy(update={"starts": [turned(terrain, s) for s in side.starts]}) for side in field.sides]
    vehicles = [
        parked.model_copy(update={"at": turned(terrain, parked.at, 2), "heading": parked.heading.turned(4)})
        for parked in scenario.vehicles
    ]
    return scenario.model_copy(update={"field": field.model_copy(update={"sides": sides}), "vehicles": vehicles})


def ends(orders):
    return [(order.unit, *getattr(order.move, "path", ())[-1:]) for order in orders]


def compare(scenario, rules, turns):
    """How many orders to move were compared."""
    bot, terrain, moves = make_bot("veteran", 1), scenario.field.terrain, 0
    with Battle(scenario, rules, 1) as battle, Battle(twin_of(scenario), rules, 1) as twin:
        while battle.prompt and battle.turn <= turns:
            given, mirrored = (bot.decide(each.view(each.prompt.side), each.prompt) for each in (battle, twin))
            sizes = [2 if isinstance(order.move, Drive) else 1 for order in mirrored]
            assert ends(given) == [
                (id, *(turned(terrain, square, size) for square in end))
                for (id, *end), size in zip(ends(mirrored), sizes, strict=True)
            ]
            moves += sum(len(end) > 1 for end in ends(given))
            battle.submit(given)
            twin.submit(mirrored)
    return moves


@pytest.mark.parametrize("rules", RULES)
def test_moves_on_foot_turn_with_the_map(rules):
    assert compare(load_map("crossroads").model_copy(update={"vehicles": ()}), rules, 2) > 12


def test_a_large_vehicle_is_judged_by_all_its_squares():
    assert compare(load_map("crossroads"), "column", 1) == 12
