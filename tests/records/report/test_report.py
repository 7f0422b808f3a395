from dataclasses import replace

from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.model.events import (
    REFEREE,
    Changed,
    Entry,
    Exploded,
    Fell,
    Harmed,
    Notice,
    PhaseBegan,
    Shot,
    TileChanged,
    audience_of,
)
from game.model.talents import TalentUsed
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


def test_a_revived_unit_falls_again_and_its_medic_is_credited():
    def fall(unit, by):
        return Fell(unit.id, by.id, unit.square, "out"), Changed(unit.id, replace(unit.health, points=0, fate="out"))

    _, units = report_of(
        lambda Ash, Birch, Yew, **_: [
            *fall(Ash, Yew),
            TalentUsed(Birch.id, "revive", "used", target=Ash.id),
            Notice("recovered", Ash.id, "revived"),
            Changed(Ash.id, Ash.health),
            PhaseBegan(2, "attacks"),
            *fall(Ash, Yew),
        ]
    )
    assert (units["Ash"].fell_on, units["Yew"].downed, units["Birch"].deeds["aid"]) == (2, 2, 1)


def test_a_drum_is_credited_to_whoever_holed_it_and_that_shot_is_no_hit():
    fuel = fought().blank_view(None).numbers.ground.fuel
    _, units = report_of(
        lambda Ash, Birch, Yew, **_: [
            TileChanged((2, 2), Tile.FUEL),
            replace(shot(Ash, Yew, True, 0), target=None),
            TileChanged((2, 2), Tile.RUBBLE),
            shot(Birch, Yew, False, 100),
            PhaseBegan(1, "end"),
            Exploded(fuel, (2, 2), ()),
            Harmed(Yew.id, None, fuel, "blast", 50, 45),
            Fell(Yew.id, None, Yew.square, "out"),
        ]
    )
    ash = units["Ash"]
    assert (ash.shots, ash.hits, ash.ground_shots, ash.dealt, ash.downed, units["Birch"].dealt) == (0, 0, 1, 45, 1, 0)
