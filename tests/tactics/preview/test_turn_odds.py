"""The panel counts what is known to come before an attack, and names the cases for what is not."""

from fractions import Fraction

import pytest

from game.grid.geometry import Direction
from game.model.orders import Fire, Move, Order, Strike, Throw, Watch
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.readout import Note, Stat, Subhead, percent
from game.ui.play.tools import order_readout
from tests.arena import MISS, Arena, scenario
from tests.benchmarks.calibration import FEWEST, Row, play

SHOT, WAITING = Fire((1001,)), Fire((1001,), least=100)
FRAIL = {"stamina": 8, "gear": ["auto-rifle"]}


def drafted(arena, *orders):
    draft = OrderDraft(arena.view("a"), arena.battle.prompt)
    draft.put_all(orders)
    return draft


def panel(arena, *orders):
    """The last order's readout, its lines by label, and all its other words."""
    readout = order_readout(drafted(arena, *orders), orders[-1], orders[-1].action)
    lines = {block.label: block.value for block in reversed(readout.blocks) if isinstance(block, Stat)}
    return readout, lines, " ".join(block.words for block in readout.blocks if isinstance(block, Note | Subhead))


def first_roll(arena):
    return next(shot for shot in arena.events("shot") if shot.attacker == 1)


KNOWN = {
    "a friend fires first": ("a....A b.....", {"A": FRAIL}, None, [Order(2, action=SHOT), Order(1, action=SHOT)]),
    "a friend fires on the move": (
        "a....A.. b.......",
        {"A": FRAIL, "b": {"reaction": 70, "gear": ["auto-rifle"]}},
        Move(((6, 0), (7, 0))),
        [Order(1, action=Fire((1001, 1001))), Order(2, action=SHOT)],
    ),
    "fire on its way": ("a....A", {"a": FRAIL}, Fire((1,)), [Order(1, Move(((1, 0),)), action=SHOT)]),
    "a friend draws the fire": (
        "a....A b.....",
        {"a": FRAIL, "A": {"gear": ["scattergun"], "stamina": 100}},
        Fire((2,)),
        [Order(2, Move(((1, 1),))), Order(1, Move(((1, 0),)), action=SHOT)],
    ),
}


@pytest.mark.parametrize("scene", KNOWN)
def test_over_every_fall_of_the_dice_an_order_does_what_is_shown(scene):
    grid, sheets, declared, orders = KNOWN[scene]
    arena = Arena(grid, turn_limit=1, **sheets).give("A", declared)
    own = next(order for order in orders if order.unit == 1)
    odds = drafted(arena, *orders).turn_odds.of(own, 1001)

    def result(arena):
        def by_it(kind):
            return [event for event in arena.events(kind) if event.attacker == 1]

        return bool(by_it("shot")), sum(harm.taken for harm in by_it("harm")), len(by_it("fell"))

    spread = arena.every_outcome(lambda arena: arena.battle.submit(orders), result, by_meaning=True)
    played = [float(sum(chance * outcome[part] for outcome, chance in spread.items())) for part in range(3)]
    assert [float(odds.happens), float(odds.mean), float(odds.drop)] == pytest.approx(played, abs=1e-6)


@pytest.mark.parametrize("attack", [SHOT, Strike(1001)])
def test_the_panel_says_why_a_shot_may_not_be_fired(attack):
    arena = Arena("a....A .....b", A=FRAIL | {"stamina": 3}, b={"strength": 60, "gear": ["auto-pistol"]}).give(
        "A", None
    )
    first = Order(2, action=attack)
    downs = drafted(arena, first).turn_odds.of(first, 1001).drop
    assert downs >= drafted(arena, first).attack_preview(first).attacks[0].drop_chance > 0
    _, lines, words = panel(arena, first, Order(1, action=SHOT))
    assert (lines["The target is down first"], lines["Gets to attack"]) == (percent(downs), percent(1 - downs))
    assert "If it stays" not in words


def test_a_shot_that_nothing_can_prevent_has_no_conditions():
    readout, lines, _ = panel(Arena("a....A").give("A", None), Order(1, action=SHOT))
    assert readout.headline.words == "to hit"
    assert not [label for label in lines if label.startswith(("If", "Gets"))]


def test_a_path_that_leaves_sight_shows_no_chance():
    arena = Arena("a........A ########.# ########.# ########.#").give("A", Move(((8, 0), (8, 1), (8, 2), (8, 3))))
    readout, lines, words = panel(arena, Order(1, action=WAITING))
    assert readout.headline is None
    assert "Expected damage" not in lines
    assert "edge of your sight" in words
    assert not arena.give("a", WAITING).events("shot")


def test_a_run_that_leaves_sight_is_shot_at_as_a_quick_one():
    arena = Arena("a........A" + " ########.#" * 9).load(then=MISS)
    arena.give("A", Move(tuple((8, y) for y in range(9)), "run"))
    shown = drafted(arena).attack_preview(Order(1, action=SHOT)).attacks[0]
    assert first_roll(arena.give("a", SHOT)).expected == shown.harm.hundredths


@pytest.mark.parametrize(
    ("label", "covered", "move"),
    [
        (None, False, None),
        ("If it walks", False, Move(((9, 1),))),
        ("If it runs", False, Move(((9, 1),), "dodge")),
        ("If it walks", True, Move(((8, 2),))),
    ],
)
def test_with_the_initiative_lost_each_named_case_is_the_roll_when_it_comes_true(label, covered, move):
    arena = Arena("a......... ........A. .......=.. .......=..", first=1, turn_limit=1)
    readout, lines, words = panel(arena, Order(1, action=WAITING))
    assert readout.headline.words == "to hit if it stays"
    assert "If it stays and is attacked" in words
    assert "The enemy attacks first" in words
    shown = lines[label].split(" · in cover ")[covered] if label else readout.headline.figure
    order = Order(1001, move, Direction.WEST)
    arena.give("a", WAITING)
    spread = arena.every_outcome(lambda a: a.battle.submit([order]), lambda a: first_roll(a).hit, by_meaning="hit")
    assert percent(spread[True]) == shown


@pytest.mark.parametrize(("grid", "hides"), [("a...A.. .......", False), ("a...A.. ####.## ####.##", True)])
def test_it_says_whether_the_target_can_get_out_of_sight_and_what_the_unit_does_then(grid, hides):
    *_, words = panel(Arena(grid, first=1), Order(1, action=SHOT))
    assert ("It can get out of sight" in words) == hides
    assert "takes the best target left" in words


def test_a_throw_says_who_must_stay_and_whether_the_thrower_gets_there():
    throw, gear = Throw("frag-grenade", (8, 0)), {"stamina": 8, "gear": ["frag-grenade"]}
    assert "A if it stays" in panel(Arena("a.......A", first=1, a=gear), Order(1, action=throw))[1]
    arena, order = Arena("a.......A", a=gear).give("A", Watch()), Order(1, Move(((1, 0),)), action=throw)
    (step,) = drafted(arena).danger(1, order.move)
    _, lines, _ = panel(arena, order)
    assert "A" in lines
    assert lines["Gets to attack"] == percent(1 - step.attacks[0].drop_chance) != percent(Fraction(1))


def test_in_whole_battles_the_figures_shown_are_what_happens():
    """The ground is open, so that no unseen enemy takes part."""
    rows, field = {}, scenario("a.......=....A b.=..........B c.........=..C", turn_limit=6)
    for seed in range(8):
        play(rows, field, "column", seed)
    assert len(rows["column", "won", "shot: damage"].pairs) >= FEWEST
    assert [key for key, row in rows.items() if row.is_off] == []


def test_the_calibration_tells_a_figure_that_overstates():
    assert Row(False, [(16, 0), (16, 20)] * 50).is_off
    assert not Row(False, [(16, 0), (16, 31)] * 50).is_off
