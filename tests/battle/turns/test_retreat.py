"""Act, then duck back."""

import pytest

from game import make_bot
from game.model.orders import Cover, Fire, Move, Order, Strike, Throw, Watch
from game.tactics.forecast import forecast
from game.tactics.legality.orders import refusal
from game.tactics.movement.retreat import retreat_to_hiding
from game.tactics.preview.danger import retreat_danger
from game.tactics.preview.orders import fire_preview
from game.words.modifiers import modifier_text
from tests.arena import MISS, Arena
from tests.invariants import check_invariants

CORNER = "..........A .a#........ ..#........ ..#........ ..#........"
BACK = Move(((0, 1),))
FIRE, ANSWER = Fire((1001,)), Fire((1,), least=100)


def play(arena, order):
    arena.until("a").battle.submit([order])
    while arena.battle.turn == 1:
        arena.battle.submit([])
    check_invariants(arena.battle)
    return [(shot.attacker, shot.cause) for shot in arena.events("shot")]


def test_the_winner_fires_from_a_walls_end_and_is_gone_before_the_answer():
    arena = Arena(CORNER).load(then=MISS).give("A", ANSWER)
    assert retreat_to_hiding(arena.view("a"), arena["a"], 10, [arena["A"]]) == BACK
    order = Order(1, action=FIRE, retreat=BACK)
    ahead = forecast(arena.view("a"), [order])
    (shown,) = fire_preview(ahead, ahead.units[1], FIRE)
    assert "Moving slowly" in [modifier_text(modifier) for modifier in shown.trial.modifiers]
    assert play(arena, order) == [(1, "attack")]
    assert arena.events("shot")[0].expected == shown.harm.hundredths
    assert arena["a"].square == (0, 1)


def test_the_loser_is_shot_at_before_it_ducks_and_its_hidden_step_stays_hidden(tmp_path):
    arena = Arena(CORNER, first=1).load(then=MISS)
    arena.battle.submit([Order(1, action=FIRE, retreat=BACK)])
    seen = arena.view("A").declared[1]
    assert (seen.order.retreat, seen.partial) == (None, True)
    arena.reload(tmp_path).load(then=MISS).give("A", ANSWER)
    assert [shot.attacker for shot in arena.events("shot")] == [1001, 1]
    assert arena["a"].square == (0, 1)
    assert arena.view("A").ghosts[1].figure.square == (1, 1)


def test_a_step_out_and_back_is_one_walk_and_draws_the_fire_that_was_shown():
    arena = Arena("..........A ........... ..#........ .a#........ ..#........", a=["smoke-grenade"])
    arena.load(then=MISS).give("A", Watch())
    out, back = Move(((1, 2), (1, 1))), Move(((0, 1),))
    order = Order(1, out, action=Throw("smoke-grenade", (1, 4), 2), retreat=back)
    assert retreat_danger(arena.view("a"), order) == []  # It has not seen A yet.
    play(arena, order)
    assert (arena["a"].square, len(arena.events("throw"))) == ((0, 1), 1)

    arena = Arena("a.........A ...........").load(then=MISS).give("A", Watch())
    order = Order(1, Move(((1, 0),)), action=FIRE, retreat=Move(((1, 1), (0, 1), (0, 0))))
    shown = [(step.square, step.attacks[0].harm.hundredths) for step in retreat_danger(arena.view("a"), order)]
    assert play(arena, order) == [(1001, "reaction"), (1, "attack"), (1001, "reaction"), (1001, "reaction")]
    assert shown == [(shot.square, shot.expected) for shot in arena.events("shot")[2:]]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Order(1, Move(((0, 1), (0, 0), (1, 0), (2, 0), (3, 0))), retreat=Move(((2, 0),))), "0 m of its walk left"),
        (Order(1, Move(((1, 0),), "run"), retreat=Move(((1, 1),))), "walks or stands"),
        (Order(1, Move(prone=True), retreat=BACK), "prone"),
        (Order(1, action=Fire((1001,), aimed=True), retreat=BACK), "standing still"),
        (Order(1, action=Cover((5, 0)), retreat=BACK), "standing still"),
        (Order(1, retreat=Move(((1, 2),), "run")), "only walk"),
        (Order(1, retreat=Move(((2, 1),))), "blocked"),
        (Order(1, retreat=Move(((1, 3),))), "jumps"),
        (Order(1, retreat=FIRE), "wrong kind"),
    ],
)
def test_what_cannot_be_kept_for_afterwards_is_refused(order, reason):
    arena = Arena(CORNER).until("a")
    assert reason in refusal(arena.view("a"), arena.battle.prompt, [order])


def test_two_cannot_duck_to_one_square_nor_anyone_where_units_take_turns():
    arena = Arena("a.b..A").until("a")
    orders = [Order(id, retreat=Move(((1, 0),))) for id in (1, 2)]
    assert "standing there" in refusal(arena.view("a"), arena.battle.prompt, orders)
    arena = Arena("a.b..A", "pool").until("a")
    assert "order of its own" in refusal(arena.view("a"), arena.battle.prompt, orders[:1])


def test_a_unit_pinned_in_melee_does_not_duck():
    arena = Arena(".aA", first=1).load(then=MISS)
    arena.battle.submit([Order(1, action=FIRE, retreat=Move(((0, 0),)))])
    arena.give("A", Strike(1))
    assert arena["a"].square == (1, 0)


@pytest.mark.parametrize(("answer", "ducks"), [(Fire((1, 1, 1)), True), (None, False)])
def test_a_bot_ducks_only_from_fire_that_is_coming(answer, ducks):
    sniper = {"gear": ["auto-rifle"], "skills": {"projectile": 6}, "strength": 70}
    arena = Arena(CORNER, A=sniper).give("A", answer)
    (order,) = make_bot("veteran", 1).decide(arena.view("a"), arena.battle.prompt)
    assert bool(order.retreat) == ducks
