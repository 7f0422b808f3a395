"""Guards: what they notice, how they move, and when the alarm sounds."""

import pytest

from game.battle import Battle
from game.battle.effects.awareness import alert_side
from game.content.schema.scenario import ParkedVehicle
from game.grid.geometry import Direction
from game.match.event_kinds import EVENT_KINDS
from game.model.awareness import Awareness
from game.model.events import Alarm
from game.model.orders import Fire, Move, Strike, Throw, Watch
from game.tactics.actions.demolish import Demolish
from game.tactics.awareness import state_of
from game.tactics.preview.orders import fire_preview
from tests.arena import BEST, HIT, MISS, RULES, Arena, referee, scenario

pytestmark = pytest.mark.parametrize("rules", RULES)
FRAIL = {"stamina": 1, "strength": 1, "willpower": 1}
EAST, WEST = Direction.EAST, Direction.WEST


def guard(facing=WEST, **more):
    return {"gear": ["auto-rifle"], "unaware": True, "facing": facing, **more}


def walk(*columns, gait="walk", row=0):
    return Move(tuple((x, row) for x in columns), gait)


def test_a_guard_notices_nothing_behind_it_and_is_never_asked_for_an_order(rules):
    arena = Arena("a.......A...", rules, A=guard(EAST)).load(then=HIT)
    for wish in (walk(1, 2, 3), walk(4, 5, 6)):
        assert arena.battle.prompt.side == 0
        assert arena.turn(a=wish).events("noticed") == []
    assert arena.events("prompted", side=1) == []
    assert list(arena.view("A").units) == [1001]


def test_a_first_glimpse_makes_it_suspicious_and_a_second_alert(rules):
    arena = Arena("a......A", rules, A=guard()).load(MISS, HIT, HIT).turn(a=walk(1, 2, 3))
    assert [(e.state, e.square) for e in arena.events("noticed")] == [
        (None, (1, 0)),
        ("suspicious", (2, 0)),
        ("alert", (3, 0)),
    ]
    assert [(e.state, e.subject) for e in arena.events("noticed", side=1)] == [("suspicious", None), ("alert", 1)]
    assert 1 in arena.view("A").units
    assert not arena["A"].has("surprised")


@pytest.mark.parametrize(("move", "causes"), [(walk(1, 2, 3, 4), ["close"] * 2), (walk(1, gait="run"), ["sound"])])
def test_what_is_close_or_loud_is_checked_from_behind(rules, move, causes):
    arena = Arena("a....A.", rules, A=guard(EAST)).load(then=MISS).turn(a=move)
    assert [event.cause for event in arena.events("noticed")] == causes


def test_a_patrol_walks_the_steps_that_it_shows_and_turns_back(rules, tmp_path):
    arena = Arena(".A........ ########## a.........", rules, A=guard(EAST, patrol=[(1, 0), (8, 0)]))
    ends = []
    for _ in range(5):
        shown = arena["A"].get(Awareness)
        arena.turn().reload(tmp_path)
        assert (arena["A"].square, arena["A"].position.facing) == (shown.steps[-1], shown.facing)
        ends.append(arena["A"].square[0])
    assert ends == [6, 8, 3, 1, 6]


def test_a_patrol_opens_doors_and_finds_its_way_round_a_vehicle(rules):
    cycle = ParkedVehicle(type="ground-cycle", at=(4, 0))
    grid = "A.+.... ..#.... ####### a......"
    arena = Arena(grid, rules, vehicles=[cycle], A=guard(EAST, patrol=[(6, 0)]))
    assert arena.turn().turn().turn()["A"].square == (6, 0)
    assert arena.view("A").terrain == arena.truth.terrain


def test_a_guard_that_walks_into_an_intruder_is_alert(rules):
    arena = Arena("A..a..", rules, A=guard(EAST, patrol=[(5, 0)])).load(then=MISS).turn()
    assert (state_of(arena["A"]), arena["A"].square, arena["A"].has("surprised")) == ("alert", (2, 0), True)


def test_a_suspicious_guard_waits_then_comes_to_look_and_goes_back_to_its_post(rules):
    arena = Arena("a....#. .....+. .....#A", rules, A=guard(EAST)).load(HIT, then=MISS)
    track = [(state_of(arena.turn(a=walk(1, 2, 3, 4, gait="run"))["A"]), arena["A"].square)]
    arena.turn(a=walk(3, 2, 1, 0))
    track += [(state_of(arena["A"]), arena["A"].square)]
    track += [(state_of(arena.turn()["A"]), arena["A"].square) for _ in range(3)]
    assert track == [("suspicious", (6, 2)), *[("suspicious", (5, 1))] * 2, ("unaware", (5, 1)), ("unaware", (6, 2))]
    assert arena["A"].position.facing == EAST


def alerted(rules):
    grid = "a...A" + "." * 40 + "#B"
    arena = Arena(grid, rules, A=guard(**FRAIL), B=guard(EAST))
    return arena.load(HIT, HIT).turn(a=walk(1, 2))


def test_an_alert_guard_raises_the_alarm_at_the_end_of_the_next_turn(rules, tmp_path):
    arena = alerted(rules)
    assert (arena.events("alarm"), state_of(arena["B"])) == ([], "unaware")
    arena.reload(tmp_path).load(then=MISS).turn()
    assert arena.events("alarm") == arena.events("alarm", side=0) == [Alarm(1, 1001)]
    assert (state_of(arena["A"]), state_of(arena["B"]), arena["B"].has("surprised")) == (None, None, True)
    assert "surprised" in arena.refusal("B", Watch())
    assert not arena.turn()["B"].has("surprised")
    assert "alarm" in EVENT_KINDS


def test_a_guard_that_is_dropped_first_raises_no_alarm(rules):
    arena = alerted(rules).load(then=BEST).turn(a=Fire((1001,) * 3))
    assert not arena["A"].up
    assert arena.events("alarm") + arena.turn().events("alarm") == []
    assert state_of(arena["B"]) == "unaware"


def test_a_side_can_be_alerted_once(rules):
    arena = Arena("a..#.A", rules, A=guard())
    with referee(arena.battle) as world:
        alert_side(world, 1)
        alert_side(world, 1)
    assert arena.events("alarm", side=0) == [Alarm(1, None)]
    assert arena.until("A").battle.prompt.side == 1


@pytest.mark.parametrize(
    ("gun", "states"),
    [("auto-rifle", ["alert", "suspicious", "unaware"]), ("ke-2000", ["suspicious", "unaware", "unaware"])],
)
def test_a_shot_is_heard_as_far_as_its_weapon_carries(rules, gun, states):
    row = "a..A..B" + "." * 13 + "C" + "." * 12 + "D"
    guards = {name: guard(EAST, stamina=100) for name in "ABCD"}
    arena = Arena(row, rules, a=[gun], **guards).load(then=MISS).turn(a=Fire((1001,)))
    assert [state_of(arena[name]) for name in "ABCD"] == ["alert", *states]


def test_a_wall_muffles_a_blast_and_the_guard_learns_only_where_it_was(rules):
    arena = Arena("a.......#" + "." * 12 + "A", rules, a=["frag-grenade"], A=guard(EAST)).load(then=BEST)
    arena.turn(a=Throw("frag-grenade", (5, 0)))
    assert [(e.state, e.square) for e in arena.events("noticed", side=1)] == [("suspicious", (5, 0))]
    assert arena.events("blast", side=1) == []


def test_a_knife_drops_a_guard_quietly_but_its_body_is_found(rules):
    grid = "aA.....#... ..........B"
    patrol = guard(EAST, patrol=[(10, 1), (5, 1)])
    arena = Arena(grid, rules, a=["vibroknife"], A=guard(EAST, **FRAIL), B=patrol).load(BEST, then=MISS)
    arena.turn(a=Strike(1001, "vibroknife"))
    assert (arena["A"].up, state_of(arena["B"])) == (False, "unaware")
    assert "body" in {event.cause for event in arena.events("noticed")}


def test_a_suspicious_guard_that_reaches_a_body_is_alert(rules):
    grid = "a.A...B.... ..########. ..........."
    arena = Arena(grid, rules, a=["bow"], A=guard(EAST, **FRAIL), B=guard()).load(BEST, then=MISS)
    arena.turn(a=Fire((1001,))).turn(a=Move(((0, 1), (0, 2), (1, 2), (2, 2), (3, 2))))
    arena.load(HIT, then=MISS).turn().turn()
    assert (state_of(arena["B"]), arena.events("noticed")[-1].cause) == ("alert", "body")


def test_an_unaware_target_is_an_advantage_and_is_not_fired_on_at_will(rules):
    arena = Arena("a....A....", rules, A=guard(EAST, patrol=[(8, 0)])).load(then=MISS)
    (attack,) = fire_preview(arena.view("a"), arena["a"], Fire((1001,)))
    assert "target-unaware" in [each.kind for each in attack.trial.modifiers]
    assert arena.turn(a=Watch()).events("shot") == []


def test_a_unit_that_was_never_unaware_sees_for_sure_and_warns_the_rest(rules):
    arena = Arena("a.....A#B", rules, B=guard()).turn()
    assert (state_of(arena["A"]), state_of(arena["B"])) == ("alert", "unaware")
    assert arena.turn().events("alarm") == [Alarm(1, 1001)]


def test_allies_share_the_alarm_but_no_sight_through_their_guards(rules):
    plain = scenario("a...A#x", A=guard(), x=guard())
    sides = tuple(side.model_copy(update={"team": min(place, 1) + 1}) for place, side in enumerate(plain.field.sides))
    with Battle(plain.model_copy(update={"field": plain.field.model_copy(update={"sides": sides})}), rules) as battle:
        assert sorted(battle.view(2).units) == [1001, 2001]
        with referee(battle) as world:
            alert_side(world, 1)
        assert [(id, state_of(unit)) for id, unit in sorted(battle.view(2).units.items())] == [
            (id, None) for id in (1, 1001, 2001)
        ]


def test_hacking_at_a_door_is_heard(rules):
    arena = Arena("a+A", rules, a=["boarding-axe"], A=guard(EAST)).load(then=MISS)
    loud = Arena("a+ .A", rules, a=["boarding-axe"], A=guard(EAST)).load(then=MISS)
    assert [state_of(each.turn(a=Demolish((1, 0)))["A"]) for each in (arena, loud)] == ["unaware", "suspicious"]


def test_a_captive_is_neither_an_intruder_nor_a_body(rules):
    arena = Arena("a#b.A", rules, b={"captive": True}, A=guard()).load(then=HIT)
    assert arena.turn().events("noticed") == []


def test_footsteps_never_alert_a_suspicious_guard(rules):
    arena = Arena("a.... ##### ..A.. .....", rules, A=guard(Direction.SOUTH)).load(then=HIT)
    arena.turn(a=walk(1, 2, 3, gait="run"))
    assert [(event.cause, event.state) for event in arena.events("noticed")] == [("sound", "suspicious")] * 3
    assert state_of(arena["A"]) == "suspicious"
