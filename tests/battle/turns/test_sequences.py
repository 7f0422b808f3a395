"""Initiative, declaration, movement, fire on movers, and goals."""

import pytest

from game.content.schema.scenario import Goal
from game.grid.geometry import Direction
from game.model.orders import HOLD, Cover, Feat, Fire, IllegalOrder, Move, Order, Strike, UseDoor, Watch
from game.tactics.preview.declared_moves import DeclaredMoves
from game.tactics.turn_order import acting_order
from game.words.rolls import roll_text
from tests.arena import HIT, MISS, RULES, Arena

every_rulebook = pytest.mark.parametrize("rules", RULES)


def causes(arena):
    return [(shot.attacker, shot.cause) for shot in arena.events("shot")]


def test_the_loser_declares_first_and_blind_and_the_winner_sees_its_orders():
    arena = Arena("a.....A", first=0)
    assert (arena.battle.prompt.side, arena.view("A").declared) == (1, {})
    order = arena.order("A", (arena.path("A", (5, 0)), Fire((1,))))
    arena.battle.submit([order])
    assert arena.view("a").declared[1001].order == order
    arena.battle.submit([])
    assert all(event.order.unit == 1001 for event in arena.events("declared", side=1))


def test_the_winner_sees_an_order_only_as_far_as_it_lies_in_sight():
    arena = Arena("a....A. #####.# #####.. #####.#").give("A", Move(((5, 1), (5, 2), (6, 2))))
    seen = arena.view("a").declared[1001]
    assert (seen.partial, seen.order.move.path) == (True, ())


def test_a_holstered_weapon_costs_three_on_the_initiative_until_drawn():
    arena = Arena("a...A", a={"gear": ["auto-rifle"], "holstered": True}).load(number=lambda faces: faces[3])
    assert [(group.side, group.total) for group in arena.turn().truth.initiative] == [(1, 9), (0, 6)]
    assert not arena.load().turn(a=Feat("draw"))["a"].kit.holstered


def test_tied_sides_go_by_modifier_and_then_roll_again():
    arena = Arena("a...A", A={"reaction": 55}).load(number=lambda faces: 10)
    assert arena.turn().truth.initiative[0].side == 1
    totals = iter([9, 9, 7, 12])
    even = Arena("a...A").load(number=lambda faces: next(totals)).turn()
    assert [(group.side, group.total) for group in even.truth.initiative] == [(1, 12), (0, 7)]


def test_each_unit_may_be_its_own_side():
    arena, asked = Arena("a...A b...B", first=None, initiative="unit"), []
    expected = [unit.id for unit in reversed(acting_order(arena.truth))]
    while arena.battle.turn == 1:
        asked += arena.battle.prompt.units
        arena.battle.submit([])
    assert asked == expected
    assert len(arena.battle.answers) == 4


@pytest.mark.parametrize("rules", ["percentile", "pool"])
@pytest.mark.parametrize("initiative", [None, "side"])
def test_units_act_in_the_order_that_the_strip_shows(rules, initiative):
    arena, asked = Arena("a...A b...B x....", rules, first=None, initiative=initiative), []
    expected = acting_order(arena.view("a"))
    while arena.battle.turn == 1:
        asked += arena.battle.prompt.units
        arena.battle.submit([])
    assert asked == [unit.id for unit in expected]
    assert initiative is None or abs(asked.index(1) - asked.index(2)) == 1


@every_rulebook
def test_the_surprised_go_last_and_can_only_move(rules):
    arena = Arena("a....A", rules, first=None, ambushed=0, a={"intuition": 1, "gear": ["auto-rifle"]})
    assert arena["a"].has("surprised")
    assert arena.battle.prompt.side == (0 if rules == "column" else 1)
    assert "only move" in arena.refusal("a", Fire((1001,)))
    assert arena.turn(a=arena.path("a", (1, 0))).refusal("a", Fire((1001,))) is None


def test_a_shout_ends_the_surprise_of_friends():
    arena = Arena("ab....A", "pool", first=None, ambushed=0, a={"intuition": 1}, b={"intuition": 100})
    assert not arena.give("b", Feat("shout"))["a"].has("surprised")


def test_the_winner_fires_on_movers_before_it_moves_and_the_loser_only_if_it_stands():
    arena = Arena("a.......A", first=0).load(then=MISS)
    arena.turn(a=(arena.path("a", (1, 0)), Watch()), A=(arena.path("A", (7, 0)), Watch()))
    assert causes(arena) == [(1, "reaction"), *[(1, "attack")] * 2, *[(1001, "attack")] * 3]
    still = Arena("a.......A", first=0).load(then=MISS)
    assert causes(still.turn(a=still.path("a", (1, 0)), A=Watch()))[0] == (1001, "reaction")


def test_the_winner_can_preview_the_shots_that_it_will_fire_on_a_declared_move():
    arena = Arena("a.....=..A", first=0).load(then=MISS)
    arena.give("A", arena.path("A", (7, 0)))
    steps = DeclaredMoves(arena.view("a")).passing_shots(arena["a"], Watch())
    shots = [shot for shot in arena.turn(a=Watch()).events("shot") if shot.cause == "reaction"]
    assert [(step.square, step.attacks[0].harm.hundredths) for step in steps] == [(s.square, s.expected) for s in shots]
    assert shots[0].expected > shots[1].expected


def test_a_unit_that_is_down_by_its_moment_does_not_attack():
    arena = Arena("a....A .....B", A={"stamina": 1, "gear": ["auto-rifle"]}).load(then=HIT)
    assert causes(arena.turn(a=Fire((1001,)), A=Fire((1,)))) == [(1, "attack")]


def test_shots_left_when_the_target_falls_go_to_the_best_in_the_field_of_fire():
    arena = Arena("C..a....A ......... ........B", A={"stamina": 1}).load(HIT, then=MISS).turn(a=Fire((1001,) * 3))
    assert [shot.target for shot in arena.events("shot")] == [1001, 1002, 1002]


@every_rulebook
def test_a_watcher_fires_once_a_step_up_to_its_rate(rules):
    arena = Arena("a.........A", rules).load(then=MISS)
    arena.turn(a=Watch(), A=arena.path("A", (5, 0)))
    assert [(shot.square, shot.cause) for shot in arena.events("shot")] == [((x, 0), "reaction") for x in (9, 8, 7)]


@every_rulebook
@pytest.mark.parametrize("wish", [(Direction.WEST, Watch()), Watch(least=90), Watch(least=HOLD)])
def test_a_watcher_spares_movers_behind_it_or_below_its_least_chance(rules, wish):
    arena = Arena("a.........A", rules).load(then=MISS)
    assert (1, "reaction") not in causes(arena.turn(a=wish, A=arena.path("A", (5, 0))))


def test_an_order_with_a_named_target_fires_on_no_other_mover():
    arena = Arena("a......A ........ .......B").load(then=MISS)
    assert causes(arena.turn(a=Fire((1001,)), B=arena.path("B", (4, 2)))) == [(1, "attack")]


def test_watchers_fire_in_order_of_reaction():
    arena = Arena("a......A ........ b.......", b={"reaction": 46, "gear": ["auto-rifle"]}).load(then=MISS)
    assert causes(arena.turn(a=Watch(), b=Watch(), A=arena.path("A", (6, 0))))[:2] == [(2, "reaction"), (1, "reaction")]


@every_rulebook
def test_opportunity_shots_come_only_in_the_area_and_ignore_the_targets_movement(rules):
    arena = Arena("a..............A", rules).load(then=MISS)
    still = roll_text(arena.turn(a=Fire((1001,))).events("shot")[0].roll)
    arena = Arena("a..............A", rules).load(then=MISS)
    shots = arena.turn(a=Cover((8, 0)), A=arena.path("A", (4, 0))).events("shot")
    assert [(shot.square[0], shot.cause, roll_text(shot.roll)) for shot in shots] == [
        (x, "opportunity", still) for x in (9, 8, 7)
    ]


@every_rulebook
def test_a_stunned_mover_stops_on_that_square(rules):
    arena = Arena("a.......A", rules, a=["sonic-stunner"]).load(HIT, MISS)
    arena.turn(a=Watch(), A=arena.path("A", (3, 0)))
    assert (arena["A"].square, arena["A"].able) == ((7, 0), False)


def test_a_mover_stunned_in_a_friends_square_falls_back_to_a_free_one():
    arena = Arena("a......BA", a=["sonic-stunner"]).load(HIT, MISS)
    assert arena.turn(a=Fire((1001,)), A=arena.path("A", (3, 0)))["A"].square == (8, 0)


@pytest.mark.parametrize(
    ("end", "gait", "pace"), [(3, "walk", "slow"), (3, "run", "slow"), (6, "run", "quick"), (1, "dodge", "quick")]
)
def test_a_runner_is_quick_only_beyond_walking_distance_and_a_dodger_always(end, gait, pace):
    arena = Arena("a.........A", "percentile")
    assert arena.give("a", arena.path("a", (end, 0), gait))["a"].tempo.pace == pace


def test_a_prone_unit_crawls_one_square_and_pays_two_metres_to_stand():
    arena = Arena("a:........A").turn(a=Move(prone=True)).turn(a=Move(((1, 0),), prone=True))
    assert (arena["a"].square, arena["a"].position.prone) == ((1, 0), True)
    assert "can walk 8 m" in arena.refusal("a", Move(tuple((x, 0) for x in range(2, 7))))


@every_rulebook
def test_a_door_opens_for_a_mover_who_can_halt_at_what_it_shows_and_shut_it(rules):
    arena = Arena("a.+.....A", rules)
    arena.turn(a=Move(((1, 0), (2, 0), (3, 0), (4, 0)), halt=True))
    assert (arena["a"].square, arena.view("a").terrain[2, 0]) == ((2, 0), "/")
    told = [event.detail for _, event in arena.battle.journal if event.kind == "deed" and event.name == "halted"]
    assert told == ["enemy-seen"]
    assert not arena.turn(a=(Move(((1, 0),)), UseDoor((2, 0)))).view("a").enemies


def test_declared_melee_pins_a_neighbour_but_not_a_humma():
    arena = Arena("aA....", first=0).load(then=MISS)
    assert arena.turn(a=Strike(1001), A=arena.path("A", (4, 0)))["A"].square == (1, 0)
    humma = Arena("..aA", first=0, a={"species": "humma"}).load(then=MISS)
    assert humma.turn(A=Strike(1), a=humma.path("a", (0, 0)))["a"].square == (0, 0)
    seen = Arena("..aA", first=0).give("A", Strike(1))
    assert "pinned" in seen.refusal("a", seen.path("a", (0, 0)))


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_a_quiet_move_can_be_undone_to_exactly_where_it_was(rules):
    arena = Arena("a....#. .....#A", rules)
    journal, prompt = list(arena.battle.journal), arena.battle.prompt
    arena.give("a", arena.path("a", (2, 0))).battle.undo()
    assert (arena.battle.journal, arena.battle.prompt, arena.battle.answers) == (journal, prompt, [])
    with pytest.raises(IllegalOrder):
        arena.battle.undo()


def test_a_move_that_reveals_an_enemy_or_draws_fire_cannot_be_undone():
    peek = Arena("a..... #####. #####. #####A", "pool")
    assert not peek.give("a", peek.path("a", (5, 0))).battle.can_undo
    fired_on = Arena("a......A", "pool", first=1).load(then=MISS).give("A", Watch())
    assert not fired_on.give("a", fired_on.path("a", (1, 0))).battle.can_undo


def goal(kind, **details):
    return [Goal(kind=kind, title=kind, **details)]


@every_rulebook
def test_the_side_with_more_units_in_the_zone_scores_and_enough_points_win(rules):
    arena = Arena("abA.B", rules, goals=goal("zone", squares=[(0, 0), (1, 0), (2, 0), (3, 0)], count=2))
    assert arena.turn().truth.scores == (1, 0)
    assert arena.turn(B=arena.path("B", (3, 0))).truth.scores == (1, 0)
    assert arena.turn(B=arena.path("B", (4, 0))).battle.outcome.winner == 0


def test_at_the_turn_limit_the_goal_or_else_the_points_standing_decide():
    ahead = Arena("a..AB", turn_limit=1, goals=goal("zone", squares=[(0, 0)], count=8)).turn().battle.outcome
    assert (ahead.winner, ahead.timeout) == (0, True)
    assert Arena("a..AB", turn_limit=1).turn().battle.outcome.winner == 1
    assert Arena("a..A", turn_limit=1).turn().battle.outcome.winner is None


def test_a_break_out_needs_enough_units_through_the_exit():
    arena = Arena(".ab..A", goals=goal("break-out", side=0, squares=[(0, 0)], count=2, otherwise=1))
    assert arena.turn(a=arena.path("a", (0, 0)))["a"].health.fate == "escaped"
    assert arena.turn(b=arena.path("b", (0, 0))).battle.outcome.winner == 0


def test_an_escort_fails_when_its_vip_falls():
    arena = Arena(".ba....A", a={"stamina": 1}, goals=goal("escort", side=0, squares=[(0, 0)], otherwise=1))
    assert arena.turn(b=arena.path("b", (0, 0))).battle.outcome is None
    assert arena.load(HIT).turn(A=Fire((1,))).battle.outcome.winner == 1


def test_surviving_long_enough_wins():
    arena = Arena("a..AB", goals=goal("survive", side=0, count=2))
    assert arena.turn().battle.outcome is None
    assert arena.turn().battle.outcome.winner == 0


def test_with_three_sides_the_battle_goes_on_until_one_is_left():
    arena = Arena("a....A ...... .....x", A={"stamina": 1}, x={"stamina": 1}).load(then=HIT)
    assert arena.turn(a=Fire((1001,))).battle.outcome is None
    assert arena.turn(a=Fire((2001,))).battle.outcome.winner == 0
    with pytest.raises(IllegalOrder):
        arena.battle.submit([Order(1)])
