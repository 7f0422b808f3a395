"""Bots use talents, and from `veteran` up answer the enemy's."""

import pytest

import game
from game.bots import finish
from game.content.library import stock_catalogue
from game.content.schema.scenario import Goal
from game.grid.geometry import within
from game.model.components import Health
from game.model.copying import replace
from game.model.talents import UseTalent
from game.tactics.combat.shields import shield_percent
from game.tactics.movement.walking import after_move
from game.tactics.talents.marks import known_marks
from tests.arena import MISS, Arena, referee
from tests.bots.helpers import every_rulebook, expert, of_kind, order_of, play, room, zone

YARD = room("..............", "..a.........A.", "..............", "...##.........", "..............")


def having(*talents, gear=()):
    return expert(*gear, talents=talents)


def after_its_turn(arena, level="veteran"):
    """The bot plays the turn in which the enemy's mark lands."""
    play(arena, arena.battle.turn, level)
    return arena["a"]


@every_rulebook
@pytest.mark.parametrize("talent", ["call-mortar", "red-dot", "ride-down", "stagger-shot", "creeping-gas"])
def test_an_unarmed_specialist_uses_its_talent(rules, talent):
    given = play(Arena(YARD, rules, a=having(talent), A=[]), 2)
    assert talent in [action.talent for action in of_kind(given, UseTalent)]


@pytest.mark.parametrize(("points", "rushes"), [(45, False), (15, True)])
def test_a_badly_hurt_burner_takes_its_tank_to_the_enemy(points, rushes):
    arena = Arena(YARD, a=expert(talents=["fuel-tank"]), A=[], goals=zone((3, 2)))
    with referee(arena.battle) as world:
        world.put(arena.ids["a"], replace(arena["a"].health, points=points))
    play(arena, 1)
    assert within(arena["a"].square, arena["A"].square, 4) == rushes


def test_it_walks_to_where_a_blast_round_it_catches_the_enemy():
    stock = stock_catalogue()
    shout = stock.talents["scream"].model_copy(update={"name": "shout", "phase": 0, "radius": 4})
    catalogue = stock.model_copy(update={"talents": {**stock.talents, "shout": shout}})
    arena = Arena(room("..........", "..a....A..", ".......B.."), catalogue=catalogue, a=having("shout"), A=[], B=[])
    play(arena, 1)
    (known,) = known_marks(arena.view("a"))
    assert {arena["A"].square, arena["B"].square} <= set(known.mark.squares)


def test_a_talent_from_a_mod_is_used():
    stock = stock_catalogue()
    novel = stock.talents["heads-down"].model_copy(update={"name": "hail", "pin": False, "harm": "mortar-shell"})
    catalogue = stock.model_copy(update={"talents": {**stock.talents, "hail": novel}})
    arena = Arena(YARD, catalogue=catalogue, a=having("hail"), A=[])
    play(arena, 1)
    assert arena["A"].health.points < arena["A"].health.full


def test_it_calls_no_mortar_on_a_lone_enemy_among_its_friends():
    arena = Arena(room("..........b..", "a.........Ac."), a=having("call-mortar"), A=[], b=[], c=[])
    view = arena.until("a").view("a")
    held = [game.Order(arena.ids[letter]) for letter in "bc"]
    orders = finish(game.make_bot("veteran").deliberate(view, arena.battle.prompt, held)).orders
    assert not any(isinstance(order.action, UseTalent) for order in orders)


@every_rulebook
@pytest.mark.parametrize(("level", "heeds"), [("veteran", True), ("recruit", False)])
def test_a_veteran_keeps_out_of_a_mortars_mark_and_a_recruit_ends_under_it(rules, level, heeds):
    def end_with_a_mortar_on(square):
        arena = Arena(YARD, rules, A=expert(talents=["call-mortar"], stamina=100), goals=zone((3, 2)))
        unit = after_its_turn(arena.turn(A=UseTalent("call-mortar", square)), level)
        return unit.square, arena.events("talent")[0].squares

    undisturbed, _ = end_with_a_mortar_on((14, 5))
    end, marked = end_with_a_mortar_on(undisturbed)
    assert end not in marked if heeds else end == undisturbed


@every_rulebook
def test_it_breaks_a_snipers_line(rules):
    arena = Arena(YARD, rules, a=[], A=having("red-dot"), goals=zone((3, 2)))
    unit = after_its_turn(arena.turn(A=UseTalent("red-dot", enemy=arena.ids["a"])))
    assert unit.health.points == unit.health.full


@every_rulebook
def test_it_stands_by_a_friend_against_a_pounce(rules):
    arena = Arena(room("a.......A", *["........."] * 3, "b........"), rules, a=[], b=[], A=having("pounce"))
    unit = after_its_turn(arena.turn(A=UseTalent("pounce", enemy=arena.ids["a"])))
    assert unit.health.points == unit.health.full


@every_rulebook
def test_it_keeps_out_of_a_lane(rules):
    arena = Arena(
        room("..........A", "...........", "a.........."),
        rules,
        a=[],
        A=having("kill-lane", gear=["auto-rifle"]),
        goals=zone((1, 1)),
    )
    arena.turn(A=UseTalent("kill-lane", (1, 1)))
    lane = set(known_marks(arena.view("a"))[0].mark.squares)
    steps = {square for move in of_kind(play(arena, 2), game.Move) for square in move.path}
    assert (1, 1) in lane and not steps & lane


def test_it_wastes_no_shot_on_a_shield():
    arena = Arena("a.......A" + " ........." * 4 + " ........B", A={"kind": "shield-bearer"}, B=[]).turn()
    view, order = arena.until("a").view("a"), order_of(arena)
    there = after_move(view, arena["a"], order.move) if order.move else arena["a"]
    assert shield_percent(view, arena["a"], arena["A"]) == 75
    assert shield_percent(view, there, view.units[order.action.targets[0]]) == 0


@every_rulebook
def test_a_boss_that_must_be_killed_comes_to_the_fight(rules):
    kill = Goal(kind="kill", title="Kill", side=1, targets=("a",))
    arena = Arena(
        room("a" + "." * 28 + "A", "b" + "." * 29),
        rules,
        a=expert("scattergun", kind="ninth-voice"),
        b=[],
        A=expert(stamina=100),
        goals=[kill],
    )
    play(arena, 4)
    assert within(arena["a"].square, arena["A"].square, 40)


def test_a_boss_tries_to_escape_only_when_nearly_beaten():
    arena = Arena(YARD, a=expert("auto-rifle", kind="ninth-voice"), A=[])
    for points, escapes in ((44, False), (15, True)):
        with referee(arena.battle) as world:
            world.update(arena.ids["a"], Health, points=points)
        assert (order_of(arena).action == UseTalent("sink-away")) == escapes


@pytest.mark.parametrize("guarded", [True, False])
def test_a_boss_who_relies_on_an_escort_leaves_once_that_is_gone(guarded):
    grid = YARD.replace("..a.", ".ba.") if guarded else YARD
    arena = Arena(grid, a=expert("auto-rifle", kind="auditor-vell"), A=[])
    with referee(arena.battle) as world:
        world.update(arena.ids["a"], Health, points=44)
    assert (order_of(arena).action == UseTalent("call-the-shuttle")) != guarded


def test_it_names_no_shot_at_a_burner_who_may_yet_run_up_to_a_friend():
    def action(*talents):
        arena = Arena(YARD.replace("..a.", ".ba."), first=1, a=expert("auto-rifle"), A=having(*talents))
        return order_of(arena).action

    assert isinstance(action(), game.Fire)
    assert isinstance(action("fuel-tank"), game.Watch)


@every_rulebook
@pytest.mark.parametrize(("end", "points", "fires"), [(2, 5, False), (2, 100, True), (5, 5, True)])
def test_fire_at_will_spares_a_burner_who_could_burst_over_a_friend(rules, end, points, fires):
    arena = Arena("a" + "." * end + "A", rules, A=expert(talents=["fuel-tank"], stamina=100, strength=100))
    with referee(arena.battle) as world:
        world.update(arena.ids["A"], Health, points=min(points, arena["A"].health.full))
    arena.load(then=MISS).turn(a=game.Watch(), A=game.Move(((end, 0),)))
    assert bool(arena.events("shot")) == fires


@every_rulebook
def test_the_api_offers_talents_with_their_odds(rules):
    arena = Arena(YARD, rules, a=having("call-mortar", "sensor-ping", "stagger-shot"), A=[]).until("a")
    view, unit = arena.view("a"), arena["a"]
    offered = of_kind([order.action for order in game.sensible_orders(view, arena.battle.prompt, unit)], UseTalent)
    assert [action.talent for action in offered] == ["call-mortar", "stagger-shot", "sensor-ping"]
    odds = game.talent_odds(view, unit, offered[0])
    assert odds.damage == pytest.approx(game.talent_preview(view, unit, offered[0]).harm_to(arena.ids["A"]))
    assert game.talent_odds(view, unit, UseTalent("revive", friend=unit.id)) is None
