"""The chance of being noticed that the player is shown is the chance in play, over every fall of the dice."""

from fractions import Fraction

import pytest

from game.content.schema.scenario import ParkedVehicle
from game.grid.geometry import Direction
from game.model.orders import Carry, Drive, Fire, Move, Order, Spring
from game.model.stunts import Dive, Jump
from game.tactics.awareness import guard_zones, state_of
from game.tactics.preview.stealth import noise_preview, stealth_preview
from game.words.modifiers import modifier_text
from tests.arena import MISS, RULES, Arena
from tests.missions import Mission

EAST, SOUTH, WEST = Direction.EAST, Direction.SOUTH, Direction.WEST
CYCLE = ParkedVehicle(type="ground-cycle", at=(0, 0), side=0, crew=1)


def guard(facing=WEST, **more):
    return {"unaware": True, "facing": facing, **more}


def along(*columns):
    return tuple((x, 0) for x in columns)


SCENES = {
    "in the open": ("a........A", Move(along(1, 2, 3)), {"A": guard()}),
    "brush and cover": ("a*.=...A .......B", Move(along(1, 2)), {"A": guard(), "B": guard(intuition=60)}),
    "through a door": ("a.+....A..b", Move(along(1, 2, 3)), {"A": guard()}),
    "running behind": ("a...... ...#... ..A....", Move(along(1, 2, 3, 4), "run"), {"A": guard(SOUTH)}),
    "close behind": ("a.... ..A..", Move(along(1, 2, 3)), {"A": guard(SOUTH)}),
    "crawling": ("a...A", Move(along(1), prone=True), {"A": guard(), "a": {"prone": True}}),
    "at night": ("a.......A", Move(along(1, 2, 3)), {"A": guard(), "visibility": 12, "a": ["optics"]}),
    "springing": ("a......A", Spring((2, 0)), {"A": guard(), "a": {"species": "humma"}}),
    "driving": ("........a ......... ..A......", Drive(along(1, 2, 3)), {"A": guard(SOUTH), "vehicles": [CYCLE]}),
    "before a patrol": ("a......... ..#....... ..+...A..b", Move(((0, 1), (0, 2))), {"A": guard(patrol=[(1, 2)])}),
    "in a patrol's way": ("a..A", Move(along(1)), {"A": guard(EAST, patrol=[(0, 0)])}),
}


def first_notice(arena):
    """On which step it was first noticed, and whether a guard was alert before the turn's end."""
    ended, first, alerted = False, None, False
    for audience, event in arena.battle.journal[arena.since :]:
        ended = ended or (event.kind == "phase" and event.phase == "end")
        if audience & 1 and event.kind == "noticed" and event.state:
            first = first or ("afterwards" if ended else event.square)
            alerted = alerted or (event.state == "alert" and not ended)
    return first, alerted


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("scene", SCENES)
def test_the_preview_equals_play(rules, scene, monkeypatch):
    grid, move, details = SCENES[scene]
    arena = Arena(grid, rules, **details)
    preview = stealth_preview(arena.view("a"), arena["a"], move)
    # The next turn's initiative would only multiply the branches.
    monkeypatch.setattr("game.battle.turns.initiative._roll", lambda world, units, *_: (units[0].side, 0))
    spread = arena.every_outcome(lambda arena: arena.turn(a=move), first_notice, by_meaning="hit")
    expected, unnoticed = {}, Fraction(1)
    for where, chance in [*((step.square, step.chance) for step in preview.steps), ("afterwards", preview.afterwards)]:
        expected[where], unnoticed = unnoticed * chance, unnoticed * (1 - chance)
    played = {where: sum(chance for (first, _), chance in spread.items() if first == where) for where in expected}
    assert played == expected
    assert spread.get((None, False), 0) == unnoticed < 1
    assert sum(chance for (_, alerted), chance in spread.items() if alerted) == preview.alerted


ONWARDS = {
    "a jump": ("....=a..A", Order(1, action=Jump((3, 0)))),
    "a dive": ("a.=...A", Order(1, action=Dive((1, 0)))),
    "ducking back": ("a.......A", Order(1, Move(along(1)), retreat=Move(along(0)))),
}


def noticing(arena, order, monkeypatch):
    """Over every fall of the dice: noticed on the way, a guard alerted, and noticed afterwards if not before."""
    monkeypatch.setattr("game.battle.turns.initiative._roll", lambda world, units, *_: (units[0].side, 0))

    def play(arena):
        turn = arena.battle.turn
        while arena.battle.turn == turn:
            arena.battle.submit([order if id == order.unit else Order(id) for id in arena.battle.prompt.units])

    spread = arena.every_outcome(play, first_notice, by_meaning="hit")
    noticed = sum(chance for (first, _), chance in spread.items() if first not in (None, "afterwards"))
    alerted = sum(chance for (_, alerted), chance in spread.items() if alerted)
    return noticed, alerted, spread.get(("afterwards", False), 0) / (1 - noticed)


@pytest.mark.parametrize("scene", ONWARDS)
def test_a_leap_and_the_way_back_are_counted(scene, monkeypatch):
    grid, order = ONWARDS[scene]
    arena = Arena(grid, A=guard())
    preview = stealth_preview(arena.view("a"), arena["a"], order.move, order.action or order.retreat)
    assert preview.noticed
    assert (preview.noticed, preview.alerted, preview.afterwards) == noticing(arena, order, monkeypatch)


def test_a_guard_rolls_for_the_body_in_its_arms_too(monkeypatch):
    arena = Arena("ba....... ......... ......... ........A", A=guard(Direction.NORTH))
    Mission.wound(arena, "b", "out").turn(a=Carry(2))
    order = Order(1, Move(along(2, 3, 4, 5)))
    preview = stealth_preview(arena.view("a"), arena["a"], order.move)
    assert preview.afterwards > preview.steps[-1].chance
    assert (preview.noticed, preview.alerted, preview.afterwards) == noticing(arena, order, monkeypatch)


def test_a_worked_example():
    arena = Arena("a*.........A", "percentile", A=guard(intuition=50))
    preview = stealth_preview(arena.view("a"), arena["a"], Move(along(1, 2, 3, 4, 5)))
    assert [step.chance * 100 for step in preview.steps] == [10, 30, 30, 30, 50]
    assert [(modifier_text(shift), shift.value) for shift in preview.steps[0].checks[0][1].shifts] == [
        ("Within 24 m", -3),
        ("Soft cover: brush", -1),
    ]


def test_an_arc_is_a_quarter_turn_and_a_lean_is_not_noticed():
    arena = Arena("..... ..... a#..A .#... .....", A=guard())
    arc, close = (set(arena.truth.terrain.squares(zone)) for zone in guard_zones(arena.truth, arena["A"]))
    assert {(3, 1), (3, 3), (2, 0), (2, 4)} <= arc and not {(3, 0), (4, 1), (0, 2)} & arc
    assert close == {(3, 1), (4, 1), (3, 2), (4, 2), (3, 3), (4, 3)}
    peeping = Arena("....A a#... .#...", A=guard())
    assert 1001 in peeping.view("a").units
    assert peeping.turn().events("noticed") == []


def test_a_step_in_sight_of_a_unit_on_watch_is_noticed_for_sure():
    arena = Arena("a....B.A", B=guard(EAST))
    preview = stealth_preview(arena.view("a"), arena["a"], Move(along(1)))
    assert (preview.noticed, preview.alerted, preview.steps[0].seen_by[0].id) == (1, 1, 1001)


@pytest.mark.parametrize("rules", RULES)
def test_those_said_to_hear_a_shot_do(rules):
    guards = {name: guard(EAST) for name in "ABCD"}
    arena = Arena("a.A.B...C...D", rules, a=["ke-2000"], **guards).load(then=MISS)
    noise = noise_preview(arena.view("a"), arena["a"], Fire((1001,)))
    assert [(unit.sheet.name, state) for unit, state in noise.heard_by] == [("B", "alert"), ("C", "suspicious")]
    arena.turn(a=Fire((1001,)))
    assert [state_of(arena[name]) for name in "BCD"] == ["alert", "suspicious", "unaware"]
