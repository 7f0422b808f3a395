from dataclasses import replace

from game.grid.geometry import Direction
from game.model.events import REFEREE, Changed, Entry, Fell, Harmed, PhaseBegan, Shot, audience_of
from game.records import Playback, battle_report
from tests.records.helpers import fought


def report_of(tell):
    """The report of the yard's opening, followed by the events that `tell` makes of its units."""
    timeline = Playback(fought())
    units = {unit.sheet.name: unit for unit in timeline.view(timeline.start).units.values()}
    told = [entry if isinstance(entry, Entry) else Entry(REFEREE, entry) for entry in tell(**units)]
    journal = (*fought().journal[: timeline.start], Entry(REFEREE, PhaseBegan(1, "attacks")), *told)
    report = battle_report(replace(fought(), journal=journal))
    return report, {unit.name: unit for unit in report.units}


def shot(attacker, target, hit, expected):
    return Shot(attacker.id, target.id, (1, 1), (2, 2), Direction.EAST, "auto-rifle", hit, None, expected=expected)


def test_luck_leaves_out_the_blasts_of_a_record_that_has_no_forecasts():
    report, units = report_of(
        lambda Ash, Yew, Birch, **_: [
            shot(Ash, Yew, True, 650),
            Entry(audience_of(1), shot(Ash, Yew, True, 650)),
            Harmed(Yew.id, Ash.id, "auto-rifle", "shot", 20, 15),
            shot(Ash, Yew, False, 650),
            Harmed(Yew.id, Ash.id, "frag-grenade", "blast", 9, 9),
            Harmed(Birch.id, Ash.id, "frag-grenade", "blast", 4, 4),
            shot(Yew, Ash, False, 400),
        ]
    )
    assert [(side.rolled, side.expected, side.luck) for side in report.sides] == [(15, 13, 2), (0, 4, -4)]
    ash = units["Ash"]
    assert (ash.shots, ash.hits, ash.dealt, ash.friendly_fire, units["Yew"].taken) == (2, 1, 24, 4, 24)


def test_strength_is_taken_at_the_start_and_after_each_turn_and_a_unit_falls_once():
    report, units = report_of(
        lambda Ash, Yew, **_: [
            PhaseBegan(2, "attacks"),
            Fell(Yew.id, Ash.id, Yew.square, "unconscious"),
            Fell(Yew.id, Ash.id, Yew.square, "dead"),
            Changed(Yew.id, replace(Yew.health, points=0, fate="dead")),
        ]
    )
    assert [[(then.units, then.health) for then in side.strength] for side in report.sides] == [
        [(2, 90), (2, 90), (2, 90)],
        [(2, 90), (2, 90), (1, 45)],
    ]
    assert (units["Ash"].downed, units["Yew"].fate, units["Yew"].fell_on) == (1, "dead", 2)


def test_a_real_battle_has_a_figure_for_every_turn():
    report = battle_report(fought())
    assert report.outcome == fought().outcome
    assert [len(side.strength) for side in report.sides] == [fought().turn + 1] * 2
