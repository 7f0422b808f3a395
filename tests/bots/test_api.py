import pytest

import game
from game.match import load_script
from game.model.orders import Order
from tests.arena import RULES, Arena

GEAR = ["auto-rifle", "frag-grenade"]


def asked(grid, rules="column", **details):
    arena = Arena(grid, rules, **details).until("a")
    view = arena.view("a")
    return arena, view, view.units[1], arena.battle.prompt


def test_reachable_squares_are_exactly_those_with_a_legal_move():
    _, view, unit, prompt = asked("a.=..#....... .b...#..A.... .............")
    legal = {
        square
        for square in view.terrain.squares(view.terrain.everywhere)
        if (move := game.move_to(view, unit, square, "walk")) and not game.refusal(view, prompt, [Order(1, move)])
    }
    reach = game.reachable_squares(view, unit, "walk")
    assert set(reach) == legal
    assert (reach[1, 0], (1, 1) in reach, (2, 0) in reach) == (2, False, False)


def test_path_distance_goes_round_walls():
    _, view, _, _ = asked("a#.#A .#.#. ...#.")
    assert [game.path_distance(view, square, [(0, 0)]) for square in ((0, 0), (2, 0), (4, 0), (9, 9))] == [
        0,
        12,
        None,
        None,
    ]
    assert game.path_distance(view, (0, 0), []) is None


def test_cover_is_told_by_enemy_and_lessens_the_danger():
    _, view, unit, _ = asked("....=.....A a..........")
    enemy = view.enemies[0].id
    assert [game.cover_at(view, unit, square) for square in ((3, 0), (3, 1))] == [{enemy: "hard"}, {enemy: "none"}]
    assert 0 < game.danger_at(view, unit, (3, 0)) < game.danger_at(view, unit, (3, 1))


@pytest.mark.parametrize("rules", RULES)
def test_a_shot_from_another_square_has_the_odds_that_play_then_rolls(rules):
    arena, view, unit, _ = asked("a.........A", rules)
    odds = game.shot_odds(view, unit, view.enemies[0], (3, 0))
    arena.battle.submit([odds.order])
    while arena.battle.turn == 1 and arena.battle.prompt:
        arena.battle.submit([])
    shot = next(e for seen, e in arena.battle.journal if seen & 1 and e.kind == "shot" and e.attacker == 1)
    assert shot.origin == (3, 0)
    assert shot.expected / 100 == pytest.approx(odds.damage / len(odds.order.action.targets), abs=0.01)


def test_odds_from_out_of_reach_have_no_order_and_an_impossible_attack_has_none():
    _, view, unit, _ = asked("a" + "." * 38 + "A", a=GEAR)
    enemy = view.enemies[0]
    near = game.throw_odds(view, unit, "frag-grenade", enemy.square, (34, 0))
    assert (near.order, near.damage > near.friendly_damage) == (None, True)
    assert game.throw_odds(view, unit, "frag-grenade", enemy.square) is None
    assert game.shot_odds(view, unit, enemy, weapon="laser-rifle") is None
    assert game.ram_odds(view, unit, enemy) is None


def test_a_driver_is_offered_a_ram():
    with game.Battle(load_script("ramming-speed").scenario, "column", 1) as battle:
        while not (drivers := [u for u in battle.view(battle.prompt.side).friends if u.at_wheel]):
            battle.submit([])
        view, driver = battle.view(battle.prompt.side), drivers[0]
        (odds, *_) = filter(None, (game.ram_odds(view, driver, enemy) for enemy in view.enemies))
        assert 0 < odds.chance < 1
        assert odds.order in game.sensible_orders(view, battle.prompt, driver)
        assert odds.order.move.path[-1] in game.reachable_squares(view, driver)


@pytest.mark.parametrize("rules", RULES)
def test_sensible_orders_are_legal_and_begin_with_an_attack(rules):
    _, view, unit, prompt = asked("a.........A", rules, a=GEAR)
    orders = game.sensible_orders(view, prompt, unit)
    assert orders[0].action.kind in ("fire", "throw")
    assert any(order.move for order in orders)
    assert [game.refusal(view, prompt, [order]) for order in orders] == [None] * len(orders)
