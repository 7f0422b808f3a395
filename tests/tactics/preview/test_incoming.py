"""The known attacks on a side's units, set against what the battle then does."""

import pytest

from game.model.orders import Fire, Move, Order, Strike, Throw, Watch
from game.model.talents import UseTalent
from game.tactics.forecast import forecast
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.danger import threats
from game.tactics.preview.incoming import IncomingFire
from game.tactics.preview.talents import wind_up_danger
from game.words.threats import attack_text
from tests.arena import RULES, Arena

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


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("kind", ["sniper", "spotter"])
def test_a_wind_up_counts_only_if_its_maker_is_not_stopped_and_a_wound_stops_a_fragile_one(rules, kind):
    maker = {"kind": kind, "gear": [], "stamina": 30 if kind == "sniper" else 1}
    arena = Arena("a........A", rules, turn_limit=2, a={"gear": ["auto-rifle"], "stamina": 100}, A=maker)
    aim = UseTalent("red-dot", enemy=1) if kind == "sniper" else UseTalent("call-mortar", (0, 0))
    arena.turn(A=aim).until("a")
    shot = Order(1, action=Fire((1001,)))
    idle, answered = (incoming(arena, orders)[1] for orders in (IDLE, [shot]))
    assert answered.attacks[0].happens < 1 and answered.mean == pytest.approx(idle.mean * answered.attacks[0].happens)
    toll = AttackPreview(arena.view("a"), [shot], shot).attacks[0].harm
    spared = toll.damage[0] if kind == "sniper" else 1 - toll.drops(arena["A"].health)
    assert answered.attacks[0].happens == pytest.approx(float(spared))


def test_wind_ups_that_land_together_do_not_stop_each_other():
    arena = Arena("a........A", a={"kind": "sniper", "gear": []}, A={"kind": "sniper", "gear": []})
    arena.turn(a=UseTalent("red-dot", enemy=1001), A=UseTalent("red-dot", enemy=1)).until("a")
    assert incoming(arena, IDLE)[1].attacks[0].happens == 1
    assert {harm.target for harm in arena.turn().events("harm")} == {1, 1001}


def test_a_wind_up_counts_though_its_maker_is_hidden():
    arena = Arena("a..#..A", A={"kind": "burrower", "gear": []}).turn(A=UseTalent("burrow", (1, 0))).until("a")
    (danger,), (attack,) = wind_up_danger(arena.view("a"), arena["a"]), incoming(arena, IDLE)[1].attacks
    assert attack.mean == pytest.approx(float(danger.harm_to(1)))
    assert attack_text(arena.view("a"), attack).startswith("Someone unseen will attack it")
