import pytest

from game import Battle, load_map, make_bot
from game.model.events import Declared, Prompted, Shot, audience_of
from game.model.failures import OrderFailed
from game.model.orders import Fire, Throw, Watch
from game.words.log.failures import failure_sentence
from tests.arena import BEST, MISS, RULES, Arena

FRAIL = {"stamina": 1, "strength": 1, "gear": ["auto-rifle", "frag-grenade"]}


def failures(arena, side=0):
    return [failure_sentence(event, arena.battle.view(side)) for event in arena.events("order_failed", side)]


def at(arena, letter, shots=3):
    return Fire((arena.ids[letter],) * shots)


def test_a_unit_that_falls_first_is_told_to_its_own_side_alone(tmp_path):
    arena = Arena("a....A b..... c....B", first=1, a=FRAIL, b=FRAIL)
    arena.load(then=BEST).turn(
        a=at(arena, "A"), b=Throw("frag-grenade", (5, 0)), A=at(arena, "a", 1), B=at(arena, "b", 1)
    )
    assert failures(arena) == [
        "a did not fire at A: a was down first",
        "b did not throw the Frag grenade: b was down first",
    ]
    assert failures(arena.reload(tmp_path), 1) == []


def test_a_target_that_is_down_already_and_who_was_shot_instead():
    arena = Arena("a....A b..... .....B", A=FRAIL, B={"stamina": 100})
    arena.load(BEST, then=MISS).turn(a=at(arena, "A", 1), b=at(arena, "A"))
    assert failures(arena) == ["b did not fire at A, and attacked B instead: A was down already"]


@pytest.mark.parametrize("fate", [BEST, MISS])
def test_an_order_that_happened_has_not_failed_whatever_the_dice(fate):
    arena = Arena("a....A b....B", A=FRAIL)
    arena.load(then=fate).turn(a=at(arena, "A"), b=Watch())
    assert failures(arena) == []


def test_a_target_that_walks_out_of_sight():
    arena = Arena("a.......A ......##. ......#.. ......#..", first=0)
    arena.turn(a=Fire((arena.ids["A"],), least=100), A=arena.path("A", (7, 3)))
    assert failures(arena) == ["a did not fire at A: A was out of sight"]


@pytest.mark.parametrize("rules", RULES)
def test_a_mover_that_is_shot_down_loses_its_move_and_its_action(rules):
    arena = Arena("a......A ........ b.......", rules, first=1, a=FRAIL)
    arena.load(then=BEST)
    wish = arena.path("a", (3, 0)), Throw("frag-grenade", (7, 0))
    arena.turn(a=wish, A=Watch())
    assert [(e.order.move is None, e.cause) for e in arena.events("order_failed", 0)] == [
        (False, "down"),
        (True, "down"),
    ]


def test_no_order_to_fire_passes_without_a_shot_or_a_word():
    bots, checked = [make_bot("recruit", 3), make_bot("recruit", 4)], 0
    with Battle(load_map("crossroads"), "column", 3) as battle:
        while (prompt := battle.prompt) and battle.turn < 6:
            battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
        owed = set()
        for audience, event in battle.journal:
            match event if audience & audience_of(0) else None:
                case Declared(order) if audience & 1 and isinstance(order.action, Fire):
                    owed |= {(order.unit, target) for target in order.action.targets}
                    checked += 1
                case Shot(unit, target):
                    owed.discard((unit, target))
                case OrderFailed(order, _, target):
                    owed.discard((order.unit, target))
                case Prompted():
                    assert not owed
    assert checked > 3
