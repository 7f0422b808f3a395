import pytest

from game.content.schema.scenario import ParkedVehicle
from game.model.orders import (
    Board,
    Cover,
    Drive,
    Feat,
    Fire,
    IllegalOrder,
    Launch,
    Move,
    Order,
    Plant,
    Reload,
    Spring,
    Strike,
    Throw,
    UseDoor,
)
from game.tactics.legality.orders import in_movement_order, refusal
from tests.arena import RULES, Arena

GEAR = ["auto-rifle", "ke-1500", "bolt-gun", "frag-grenade", "plastid", "missile-1", *["td-19"] * 6]
EAST = tuple((x, 0) for x in range(1, 20))


@pytest.mark.parametrize("rules", RULES)
def test_each_illegal_order_is_refused_with_its_reason(rules):
    arena = Arena("a................... L=#.......A..B.....#", rules, a=GEAR)
    reasons = {
        Move(EAST[:6]): "12 m, and it can walk 10 m",
        Move(EAST[:16], "run"): "can run 30 m",
        Move(EAST[:8], "dodge"): "can dodge 15 m",
        Move(((2, 0),)): "jumps",
        Move(((0, 1),)): "door is locked",
        Move(((0, -1),)): "blocked at 0,-1",
        Move(((1, 0), (1, 1))): "not stood on",
        Move(): "already standing",
        Spring((3, 0)): "cannot spring",
        Drive(): "driver's seat",
        Fire(()): "Name a target",
        Fire((1,)): "own side",
        Fire((77,)): "No such target",
        Fire((1002,) * 4): "can fire 3 shots",
        Fire((1002,) * 2, aimed=True): "can fire 1 shot",
        Fire((1002,) * 2, "ke-1500", power=1): "can fire 1 shot",
        Fire((1002,), "ke-1500", burst=True): "no bursts",
        Fire((1002,), "ke-1500", power=11): "settings 1 to 10",
        Fire((1002,), "plasma-gun"): "has no",
        Fire((1002,), second="ke-1500"): "one-handed",
        (Move(EAST[:1]), Fire((1002,), aimed=True)): "whole turn",
        (Move(EAST[:1]), Cover((5, 0))): "whole turn",
        Cover((5, 0), "bolt-gun"): "more than once",
        Reload(): "needs no reloading",
        Throw("frag-grenade", (12, 0)): "reach is 22 m",
        Throw("frag-grenade", (5, 0), fuse=4): "fuse",
        Throw("smoke-grenade", (5, 0)): "has no",
        Throw("plastid", (5, 0)): "only be placed",
        Throw("td-19", (5, 0), count=6): "250 g",
        Launch("missile-1", (9, 0)): "no missile launcher",
        Plant("td-19", (5, 0)): "not within reach",
        Strike(1002): "not within reach",
        UseDoor((0, 1)): "locked",
        Board(5000): "no such vehicle",
        Feat("rage"): "no battle rage",
    }
    for wish, reason in reasons.items():
        assert reason in (arena.refusal("a", wish) or "accepted"), wish


def test_orders_are_accepted_whole_or_not_at_all():
    arena = Arena("a....A b.....").until("a")
    before, prompt = list(arena.battle.journal), arena.battle.prompt
    with pytest.raises(IllegalOrder, match="b: No such target") as refused:
        arena.battle.submit([Order(1, Move(((1, 0),))), Order(2, action=Fire((9,)))])
    assert (refused.value.unit, arena.battle.journal, arena.battle.prompt) == (2, before, prompt)


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([Order(1), Order(1)], "two orders"),
        ([Order(1001)], "cannot be given an order"),
        (["charge"], "is not an Order"),
        ([Order(1, facing=3)], "wrong kind"),
        ([Order(1, Move(((1, 0),), "fly"))], "wrong kind"),
    ],
)
def test_a_malformed_answer_is_refused(orders, reason):
    arena = Arena("a....A").until("a")
    assert reason in refusal(arena.view("a"), arena.battle.prompt, orders)


def test_a_unit_may_take_a_square_that_a_friend_has_left_before_it():
    arena = Arena("ab....A").until("a")
    view, prompt = arena.view("a"), arena.battle.prompt
    orders = [Order(1, Move(((1, 0),))), Order(2, Move(((2, 0),)))]
    assert "b will be standing there" in refusal(view, prompt, orders)
    assert refusal(view, prompt, in_movement_order(view, orders)) is None


def test_an_ifshnit_cannot_use_a_rifle():
    assert "cannot use" in Arena("a....A", a={"species": "ifshnit", "gear": ["auto-rifle"]}).refusal("a", Fire((1001,)))


def test_enclosed_crew_cannot_be_targeted():
    arena = Arena("a......A ........", vehicles=[ParkedVehicle(type="explorer", at=(4, 0), side=1, crew=1)])
    assert "enclosed" in arena.refusal("a", Fire((1001,)))
    assert arena.refusal("a", Fire((5000,))) is None


def test_split_fire_stays_within_one_field_of_fire():
    assert "one field of fire" in Arena("B...a...A").refusal("a", Fire((1001, 1002)))
