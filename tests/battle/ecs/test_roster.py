"""Units that join and leave in mid-battle."""

import pytest

from game.battle import Processor, add_processor
from game.battle.ecs import scheduler
from game.battle.processors.movement.hazards import HazardProcessor
from game.battle.requests import Stepped, TurnEnd
from game.content.schema.catalogue import Trooper
from game.model.components import Position
from game.model.orders import Fire, Move, Order
from game.tactics.spawn import new_unit
from tests.arena import MISS, RULES, Arena
from tests.invariants import check_invariants

pytestmark = pytest.mark.parametrize("rules", RULES)
GRID = "a.....A#.. b......#.B"


@pytest.fixture(autouse=True)
def stock_processors():
    stock = list(scheduler.PROCESSORS)
    yield
    scheduler.PROCESSORS[:] = stock


def reinforce(square):
    class Reinforcements(Processor):
        query = (TurnEnd,)

        def run(self, world, *_):
            if world.turn == 1:
                world.spawn(new_unit(world, 1003, 1, Trooper(name="C", gear=["auto-rifle"]), Position(square)))

    add_processor(Reinforcements)


def test_a_spawned_unit_is_seen_takes_orders_and_can_be_shot(rules):
    reinforce((4, 1))
    arena = Arena(GRID, rules).turn()
    arena.ids["C"] = 1003
    assert arena.view("a").units[1003].square == (4, 1)
    arena.load(then=MISS).turn(C=Move(((3, 1),)), a=Fire((1003,)))
    assert arena["C"].square == (3, 1)
    assert 1003 in {shot.target for shot in arena.events("shot")}


def test_a_unit_spawned_out_of_sight_is_unknown_to_its_enemies(rules):
    reinforce((9, 0))
    arena = Arena(GRID, rules).turn()
    assert (1003 in arena.view("A").units, arena.view("a").known(1003)) == (True, None)


@pytest.mark.parametrize("victim", [1, 2, 1001])
def test_a_unit_removed_in_the_middle_of_a_move_leaves_a_battle_that_plays_on_and_saves(rules, victim, tmp_path):
    class Trapdoor(Processor):
        query = (Stepped, Position)

        def run(self, world, id, _, position):
            if position.square == (2, 0):
                world.despawn(victim)

    add_processor(Trapdoor, before=HazardProcessor)
    arena = Arena(GRID, rules).turn(a=Move(((1, 0), (2, 0), (3, 0))))
    battle = arena.battle
    assert [side for side in (None, 0, 1) if victim in battle.view(side).units] == []
    battle.submit([Order(id) for id in battle.prompt.units])
    check_invariants(arena.reload(tmp_path).battle)
