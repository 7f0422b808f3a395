"""The known attacks on a side's units, set against what the battle then does."""

import pytest

from game.model.orders import Fire, Move, Order, Strike, Throw, Watch
from game.tactics.forecast import forecast
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.danger import threats
from game.tactics.preview.incoming import IncomingFire
from tests.arena import Arena

FRAIL = {"stamina": 8, "gear": ["auto-rifle"]}
IDLE = [Order(1)]
SCENES = {
    "a declared shot": ("a....A", {"a": FRAIL}, Fire((1,)), IDLE),
    "the attacker may be dropped first": ("a....A", {"A": FRAIL}, Fire((1,)), [Order(1, action=Fire((1001,)))]),
    "a friend may drop the attacker": (
        "a....A b.....", {"A": FRAIL}, Fire((1,)), [Order(1), Order(2, action=Fire((1001,)))]
    ),
    "fired on as it moves": ("a....A ......", {}, Fire((1,)), [Order(1, Move(((0, 1),)))]),
    "the attacker moves first": ("a.....A", {}, (Move(((5, 0),)), Fire((1,))), IDLE),
    "fire at will": ("a....A", {"A": ["scattergun"]}, Watch(), IDLE),
    "a blow": ("aA", {"A": ["knife"]}, Strike(1, "knife"), IDLE),
}  # fmt: skip


def incoming(arena, orders):
    view = arena.view("a")
    moved = forecast(view, orders)
    return IncomingFire(view, threats(view), orders, moved, lambda order: AttackPreview(view, orders, order)).by_target


@pytest.mark.parametrize("scene", SCENES)
def test_over_every_fall_of_the_dice_a_unit_suffers_what_is_shown(scene):
    grid, sheets, declared, orders = SCENES[scene]
    arena = Arena(grid, turn_limit=1, **sheets).give("A", declared)
    shown = incoming(arena, orders)[1]

    def result(arena):
        harms, falls = ([each for each in arena.events(kind) if each.attacker == 1001] for kind in ("harm", "fell"))
        return sum(harm.taken for harm in harms), len(falls)

    spread = arena.every_outcome(lambda arena: arena.battle.submit(orders), result, by_meaning=True)
    played = [float(sum(chance * outcome[part] for outcome, chance in spread.items())) for part in range(2)]
    assert played[0] > 0
    assert [shown.mean, shown.drop] == pytest.approx(played, rel=0.02, abs=1e-6)


@pytest.mark.parametrize(("start", "targets"), [(".###... .#a....A", [2]), (".###..A .#a.....", [])])
def test_a_shot_whose_target_has_left_the_line_goes_to_another_only_if_that_is_in_front(start, targets):
    rows = [row.ljust(8, ".") for row in f"....b {start} .#.# .#.#".split()]
    arena = Arena(" ".join(rows)).give("A", (Move(((6, 2),)), Fire((1,))))
    assert list(incoming(arena, [Order(1), Order(2)])) == [1]
    orders = [Order(1, Move(((2, 3), (2, 4)))), Order(2)]
    shown = list(incoming(arena, orders))
    arena.battle.submit(orders)
    assert shown == list({shot.target for shot in arena.events("shot")}) == targets


def test_a_grenade_threatens_all_whom_it_may_catch():
    arena = Arena("a......A b.......", A=["frag-grenade"]).give("A", Throw("frag-grenade", (0, 0)))
    found = incoming(arena, [Order(1), Order(2)])
    assert found[1].mean > 0 and found[2].mean > 0


def test_an_attacker_who_leaves_sight_is_listed_without_odds():
    path = (4, 1), (4, 2), (4, 3), (5, 3), (6, 3), (7, 3), (7, 2), (7, 1), (7, 0)
    arena = Arena("a...A... ####.##. ####.##. ####....").give("A", (Move(path, "run"), Fire((1,))))
    found = incoming(arena, IDLE)[1]
    assert (found.unseen, found.mean) == (True, 0)
