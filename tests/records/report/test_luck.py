from dataclasses import replace

import pytest

from game.battle import RULES_VERSION, Battle
from game.model.events import Changed, Fell, Harmed, PhaseBegan
from game.model.forecasts import BlastForecast
from game.model.orders import Throw
from game.records import Record, Seat, Segment, battle_report
from tests.arena import RULES, Arena, scenario
from tests.records.report.test_report import report_of


def report(battle):
    past = tuple(battle.journal), tuple(battle.answers), (Segment(RULES_VERSION, 0),), (0, 0), RULES_VERSION
    return battle_report(Record(battle.scenario, battle.rules, battle.seed, (Seat("p"),) * 2, *past))


@pytest.mark.parametrize("fuse", [None, 0])
def test_a_grenade_has_no_luck_on_average(fuse):
    arena = Arena("........... a......A... ...........", a=["frag-grenade"], A={"stamina": 100})
    start, dealt, expected = arena.battle, 0, 0
    for seed in range(60):
        arena.battle = Battle.resume(start.scenario, start.rules, seed, list(start.journal), list(start.answers))
        thrower, victim = report(arena.turn(a=Throw("frag-grenade", (7, 1), fuse)).battle).sides
        assert (victim.suffered, victim.expected_suffered) == (thrower.rolled, thrower.expected)
        assert not arena.events("blast_forecast", 0) and not arena.events("blast_forecast", 1)
        dealt, expected = dealt + thrower.rolled, expected + thrower.expected
    assert expected > 100 and dealt == pytest.approx(expected, rel=0.3)


def test_a_blast_counts_against_enemies_only():
    figures, _ = report_of(
        lambda Ash, Yew, Birch, **_: [
            BlastForecast(Ash.id, (Birch.id, Yew.id), (300, 1200)),
            Harmed(Yew.id, Ash.id, "frag-grenade", "blast", 40, 40),
            Harmed(Birch.id, Ash.id, "frag-grenade", "blast", 4, 4),
        ]
    )
    assert [(side.rolled, side.expected) for side in figures.sides] == [(40, 12), (0, 0)]
    assert [(side.suffered, side.expected_suffered) for side in figures.sides] == [(0, 0), (40, 12)]


@pytest.mark.parametrize(("reaction", "chance"), [(45, 0.5), (55, 0.64), (100, 0.9)])
def test_the_expected_initiative_of_a_side(reaction, chance):
    """On 1d10 each, a lead of 1 with ties won leaves 36 losing pairs in 100, and a lead of 5 leaves 10."""
    with Battle(scenario("a..A", a={"reaction": reaction}), "column", 1) as battle:
        ours, theirs = report(battle).sides
        assert ours.initiatives == (battle.view(None).initiative[0].side == 0) == 1 - theirs.initiatives
    assert (ours.expected_initiatives, theirs.expected_initiatives) == pytest.approx((chance, 1 - chance))


@pytest.mark.parametrize("rules", RULES)
def test_initiatives_won_come_to_those_expected(rules):
    with Battle(scenario("a#A b#B", a={"reaction": 70}, turn_limit=150), rules, 2) as battle:
        while battle.prompt:
            battle.submit([])
        ours = report(battle).sides[0]
    assert ours.expected_initiatives > 80 and ours.initiatives == pytest.approx(ours.expected_initiatives, abs=12)


def test_the_turning_point_is_the_greatest_swing_and_the_best_unit_felled_most():
    figures, units = report_of(
        lambda Ash, Yew, Birch, **_: [
            Harmed(Yew.id, Birch.id, "auto-rifle", "shot", 15, 15),
            Changed(Yew.id, replace(Yew.health, points=30)),
            PhaseBegan(2, "attacks"),
            Harmed(Yew.id, Ash.id, "frag-grenade", "blast", 30, 30),
            Fell(Yew.id, Ash.id, Yew.square, "out"),
            Changed(Yew.id, replace(Yew.health, points=0, fate="out")),
            PhaseBegan(3, "attacks"),
        ]
    )
    point = figures.turning_point
    assert (point.turn, point.side, point.lost, point.enemy_lost) == (2, 0, 0, 30)
    assert [(fall.unit, fall.attacker, fall.source) for fall in point.falls] == [
        (units["Yew"].id, units["Ash"].id, "frag-grenade")
    ]
    assert (figures.best_unit(), figures.best_unit(1)) == (units["Ash"], None)


def test_healing_and_arrivals_do_not_hide_what_the_turning_point_cost():
    figures, _ = report_of(
        lambda Ash, Yew, Birch, **_: [
            Changed(Birch.id, replace(Birch.health, points=Birch.health.points - 10)),
            PhaseBegan(2, "attacks"),
            Changed(Birch.id, Birch.health),
            Changed(Ash.id, replace(Ash.health, points=Ash.health.points - 5)),
            Changed(Yew.id, replace(Yew.health, points=0, fate="out")),
            PhaseBegan(3, "attacks"),
        ]
    )
    assert (figures.turning_point.turn, figures.turning_point.lost) == (2, 5)
