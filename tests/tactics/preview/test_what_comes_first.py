"""Worked examples of things that happen before an attack and change its roll."""

import pytest

from game.content.schema.scenario import ParkedVehicle
from game.grid.geometry import Direction
from game.model.orders import Drive, Fire, Move, Order, Spring, Strike, Throw
from game.model.stunts import Shove
from game.tactics.actions.demolish import Demolish
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.readout import Note, percent
from game.ui.play.tools import order_readout
from tests.arena import HIT, MISS, Arena
from tests.battle.processors.movement.test_vehicles import east, parked
from tests.benchmarks.calibration import noting_tables
from tests.tactics.preview.test_turn_odds import SHOT, drafted, panel

GRENADIER, HUMMA = {"gear": ["frag-grenade"]}, {"species": "humma"}


def chance_rolled(arena, orders, kind):
    with noting_tables() as table_of:
        arena.battle.submit(orders)
    return table_of(next(event for event in arena.events(kind) if event.attacker == 1).roll).chance


def lands(grid, aim, declared):
    """The panel's chance for a throw whose target is sure to be where its order takes it."""
    arena = Arena(grid, a=GRENADIER).give("A", declared)
    order = Order(1, action=Throw("frag-grenade", aim))
    return drafted(arena, order).attack_preview(order).blast.landings[aim]


def test_a_throw_is_easier_as_often_as_a_friend_downs_the_mover_first():
    grid, aim, move = "a........A b.........", (8, 0), Move(((8, 0),), "dodge")
    there, gone = lands(grid, aim, move), lands(grid, aim, None)
    arena = Arena(grid, a=GRENADIER, A={"stamina": 3}).give("A", move)
    shot, throw = Order(2, action=SHOT), Order(1, action=Throw("frag-grenade", aim))
    falls = drafted(arena, shot, throw).turn_odds.of(shot, 1001).drop
    readout, lines, _ = panel(arena, shot, throw)
    assert lines["If A is gone or down"] == percent(gone)
    assert percent(there) != readout.headline.figure == percent((1 - falls) * there + falls * gone)


def test_a_throw_at_one_who_may_run_on_out_of_sight_names_both_cases():
    grid = "a........A ########.# ########.# ########.#"
    arena = Arena(grid, a=GRENADIER).give("A", Move(((8, 0), (8, 1), (8, 2), (8, 3)), "run"))
    aim = drafted(arena).forecast().units[1001].square
    readout, lines, _ = panel(arena, Order(1, action=Throw("frag-grenade", aim)))
    assert readout.headline.words == "lands on that square if A stops there"
    assert lines["If A is gone or down"] == percent(lands(grid, aim, None)) != readout.headline.figure


def test_a_springs_free_blow_spoils_the_throw_of_the_one_it_strikes():
    arena = Arena("a....A....", a=GRENADIER, A=HUMMA).load(then=MISS).give("A", Spring((1, 0)))
    order = Order(1, action=Throw("frag-grenade", (8, 0)))
    assert drafted(arena).attack_preview(order).refusal.kind == "throw-in-melee"
    arena.battle.submit([order])
    assert arena.events("melee") and not arena.events("throw")


def test_a_springs_free_blow_turns_the_springer():
    arena = Arena("..a..A", A=HUMMA).load(then=MISS).give("A", Spring((1, 0)))
    order = Order(1, action=Strike(1001))
    shown = drafted(arena, order).attack_preview(order).attacks[0].chance
    assert shown == chance_rolled(arena, [order], "melee")


def test_a_driver_who_stays_put_is_known_to_fire_on_movers():
    cycle = ParkedVehicle(type="ground-cycle", at=(0, 0), side=1, crew=1)
    arena = Arena("A.....a .......", vehicles=[cycle], A=["auto-pistol"]).load(then=MISS)
    arena.battle.submit([Order(1001, Drive(()), action=Fire((1,)))])
    move = Move(((5, 0),))
    shown = [step.attacks[0].harm.hundredths for step in drafted(arena).danger(1, move)]
    arena.battle.submit([Order(1, move)])
    assert shown == [shot.expected for shot in arena.events("shot") if shot.cause == "reaction"] != []


@pytest.mark.parametrize(("dice", "works"), [(HIT, True), (MISS, False)])
def test_a_shot_after_a_shove_of_the_cover_gives_both_cases(dice, works):
    arena = Arena("a.......=A ........b.", A=[]).load(then=dice).until("a")
    orders = [Order(2, action=Shove((8, 0), topple=True)), Order(1, action=SHOT)]
    readout, lines, _ = panel(arena, *orders)
    assert lines["If b shifts the cover"] != readout.headline.figure
    shown = lines["If b shifts the cover"] if works else readout.headline.figure
    assert shown == percent(chance_rolled(arena, orders, "shot"))


def test_a_shot_after_a_demolition_gives_its_chance_if_that_fails():
    def arena():
        return Arena("a.......=A b.........", b=["ke-2000"], A=[], structure={"low-cover": 15}).until("a")

    shot = Order(1, action=SHOT)
    readout, lines, _ = panel(arena(), Order(2, action=Demolish((8, 0), power=10)), shot)
    assert lines["If b fails to break it"] == percent(chance_rolled(arena(), [shot], "shot")) != readout.headline.figure


@pytest.mark.parametrize(("waypoint", "told"), [((8, 2), True), ((7, 0), False)])
def test_the_panel_says_when_a_guard_walks_on_out_of_sight(waypoint, told):
    guard = {"unaware": True, "facing": Direction.EAST, "patrol": [waypoint]}
    arena = Arena("a.......A. #########. ..........", A=guard).until("a")
    order = Order(1, Move(((1, 0),)))
    notes = [each.words for each in order_readout(drafted(arena), order, order.move).blocks if isinstance(each, Note)]
    assert any("walks on out of sight" in words for words in notes) == told


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_over_every_fall_of_the_dice_a_throw_lands_on_its_square_as_often_as_shown(rules):
    arena = Arena("a......#.........A", rules, turn_limit=1, a=GRENADIER, A=[]).until("a")
    order = Order(1, action=Throw("frag-grenade", (6, 0)))
    shown = drafted(arena).attack_preview(order).blast.landings[6, 0]

    def on_square(arena):
        return all(stray.path[-1] == (6, 0) for stray in arena.events("scatter"))

    assert arena.every_outcome(lambda arena: arena.battle.submit([order]), on_square, by_meaning=True)[True] == shown


def test_a_passengers_shot_counts_the_jolt_of_a_crash_through():
    arena = Arena(
        "..+" + "." * 15 + " ..+" + "." * 12 + "ab. " + "." * 17 + "A",
        a={"gear": ["auto-pistol"], "skills": {"piloting": 3}},
        b={"gear": ["auto-pistol"]},
        vehicles=[parked("ground-car", speed=20, crew=2)],
    ).until("a")
    draft = OrderDraft(arena.view("a"), arena.battle.prompt)
    drive, fire = Order(arena.ids["a"], east(10)), Order(arena.ids["b"], action=Fire((arena.ids["A"],)))
    draft.orders = [drive, fire]
    breaks = draft.attack_preview(drive).drive.collision.breaks
    assert 0 < breaks == 1 - draft.turn_odds.of(fire, arena.ids["A"]).happens
