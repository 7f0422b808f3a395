"""The open table, and the journal of what all sides saw."""

import pytest

from game.battle.fog.common import CommonJournal
from game.content.maps import load_map
from game.match import Match, bot_seats
from game.model.components import Mine
from game.model.events import Shot
from game.records import verify
from tests.ui.play.helpers import RULEBOOKS, WALLED, scenario


def opened(setting):
    return setting.model_copy(update={"field": setting.field.model_copy(update={"open_table": True})})


def prompts(match, turns):
    while match.busy and match.battle.turn <= turns:
        match.advance()
        if match.battle.prompt:
            yield


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_at_an_open_table_every_side_knows_every_unit_tile_and_marker(rules):
    gear = ["auto-rifle", "2 x frag-grenade", "smoke-grenade"]
    setting = opened(scenario(WALLED.replace("B....#", "B....+"), A=gear, B=gear, Z=gear))
    with Match(setting, bot_seats(["random"] * 2), rules, 3) as match:
        for _ in prompts(match, 4):
            truth = match.battle.view(None)
            for view in map(match.battle.view, range(2)):
                assert {id: (u.square, u.health) for id, u in view.units.items()} == {
                    id: (u.square, u.health) for id, u in truth.units.items()
                }
                assert (view.terrain, view.damage) == (truth.terrain, truth.damage)
                assert set(view.markers) >= {id for id, m in truth.markers.items() if not isinstance(m.thing, Mine)}
        assert verify(match.record()).finding.value == 0


def test_at_an_open_table_nobody_can_shoot_through_a_wall():
    with Match(opened(scenario(WALLED, "turn_limit = 2")), bot_seats(["recruit"] * 2), "column", 1) as match:
        assert [unit.sheet.name for unit in match.battle.view(0).enemies] == ["Zed"]
        match.play_out()
        assert not any(isinstance(event, Shot) and event.target for _, event in match.battle.journal)


@pytest.mark.parametrize(("name", "sides"), [("crossroads", 2), ("three-fords", 3)])
def test_the_common_journal_never_holds_more_than_any_side_knows(name, sides):
    with Match(load_map(name), bot_seats(["recruit"] * sides), "column", 2) as match:
        for _ in prompts(match, 4):
            pass
        record = match.record()
    common = CommonJournal(record.blank_view, range(sides))
    views, ever = [record.blank_view(side) for side in range(sides)], set()
    for entry in record.journal:
        before = len(common.entries)
        common.extend([entry])
        for view in views:
            view.fold([entry])
        for _, event in common.entries[before:]:
            named = {getattr(event, key, None) for key in ("attacker", "target", "unit", "subject")} - {None}
            assert all(view.figure(id) for view in views for id in named), event
            if event.kind in ("sighted", "changed"):
                id = event.id if event.kind == "changed" else event.piece.id
                assert not common.view.figure(id) or all(view.figure(id) for view in views)
                ever.add(id)
    assert ever
    assert set(common.view.units) == set.intersection(*(set(view.units) for view in views))
    for id, unit in common.view.units.items():
        assert unit.plan is None and unit.readiness is None
        assert all((unit.square, unit.health) == (view.units[id].square, view.units[id].health) for view in views)
