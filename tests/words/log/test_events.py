import json
import re
from typing import get_args

import pytest

from game.content.maps import load_map
from game.match import Match, bot_seats
from game.model.events import Crashed, Notice, NoticeDetail, NoticeName, ScatterWay, audience_of
from game.model.failures import FailureCause, OrderFailed
from game.model.orders import Aid, Order
from game.model.rolls import ResultName, Roll, RollKind, RollTerms
from game.model.stunts import StuntName
from game.records import VerifyStatus, verify
from game.tactics.actions.demolish import Demolish
from game.ui.battle_log import BattleLog
from game.words import rolls
from game.words.log import failures, notices, stunts
from game.words.log.events import report_wording
from game.words.log.notices import notice_text
from game.words.rolls import roll_text
from tests.arena import HIT, Arena
from tests.battle.processors.movement.test_vehicles import east, parked
from tests.records.helpers import RULEBOOKS, as_data, fought, from_data

ID_OR_DICE = re.compile(r"[a-z0-9_+-]*|.")
"""A single character is a tile."""


def strings_in(data):
    if isinstance(data, dict | list):
        return set().union(*map(strings_in, data.values() if isinstance(data, dict) else data))
    return {data} if isinstance(data, str) else set()


@pytest.mark.parametrize(
    ("name", "rules"), [("crossroads", "column"), ("crossroads", "pool"), ("cell-nine", "percentile")]
)
def test_a_journal_holds_only_ids_dice_and_its_authors_words(name, rules):
    with Match(load_map(name), bot_seats(["random", "recruit"]), rules, 3) as match:
        match.play_out()
        data = as_data(match.record())
    events = data["segments"][0]["events"]
    assert {"deed", "shot", "harm", "ended"} <= {event["kind"] for _, event in events}
    own = strings_in(events) - strings_in(data["scenario"]) - set(get_args(ScatterWay))
    assert {text for text in own if not ID_OR_DICE.fullmatch(text)} == set()


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_rewording_changes_the_log_of_a_stored_record_and_it_still_verifies(rules, monkeypatch):
    stored = json.dumps(as_data(fought(rules)))
    for kind, sentence in rolls.ROLLS.items():
        monkeypatch.setitem(rolls.ROLLS, kind, sentence.replace("rolled", "threw"))
    record = from_data(json.loads(stored))
    shot = next(event for _, event in record.journal if event.kind == "shot" and event.roll)
    assert roll_text(shot.roll).startswith("threw ")
    assert verify(record).finding is VerifyStatus.AGREES


@pytest.mark.parametrize(
    ("table", "kinds"),
    [
        (notices.SENTENCES, get_args(NoticeName) + get_args(NoticeDetail)),
        (rolls.ROLLS, get_args(RollKind)),
        (rolls.RESULTS, get_args(ResultName)),
        (failures.CAUSES, get_args(FailureCause)),
        (stunts.DONE, get_args(StuntName)),
    ],
)
def test_every_kind_has_its_words(table, kinds):
    assert sorted(table) == sorted(kinds)


@pytest.mark.parametrize(
    ("roll", "text"),
    [
        (Roll(7, True, RollTerms("column", column="{+2}"), "blue"), "rolled 07 on {+2}: Blue"),
        (Roll(23, True, RollTerms("under", 55), "success", rating=3), "rolled 23 against 55: success, S3"),
        (Roll(60, False, RollTerms("under", 45), "failed", luck=True), "Luck rolled 60 against 45: failed"),
        (Roll(11, False, RollTerms("pool", 15, "4d+3"), "under"), "rolled 11 on 4d+3, needing 15: 4 under"),
        (Roll(9, True, RollTerms("save", 8, "3d", stops=16), "halved"), "armour 3d: 9 against 8/16, halved"),
        (Roll(9, True, RollTerms("damage", 3, "2d8")), "damage 2d8(3): 9"),
    ],
)
def test_a_roll_is_told_in_its_rulebooks_terms(roll, text):
    assert roll_text(roll) == text


def test_a_notice_is_worded_by_its_detail_its_roll_and_its_values():
    view = Arena("a..A").view("a")
    name = view.name_of(1)
    told = [
        Notice("reload", 1, "power-pack", thing="laser-rifle"),
        Notice("check", 1, "footing", roll=Roll(1, True)),
        Notice("check", 1, "footing", roll=Roll(99, False)),
        Notice("work", 1, "work-turn", thing="safe", done=1, total=3),
    ]
    assert [notice_text(notice, view) for notice in told] == [
        f"{name} plugs the {view.catalogue.title('laser-rifle')} into another power pack",
        f"{name} keeps its feet",
        f"{name} slips and falls",
        f"{name} works at the safe: turn 1 of 3",
    ]
    assert notice_text(told[2], view, named=False) == "slips and falls"


def test_failed_first_aid_names_the_patient():
    view = Arena("ab..A").view("a")
    told = failures.failure_sentence(OrderFailed(Order(1, action=Aid(2)), "stopped"), view)
    assert told == f"{view.name_of(1)} did not give first aid to {view.name_of(2)}: the move was cut short"


def logged(arena):
    view, log = arena.battle.blank_view(0), BattleLog()
    for audience, event in arena.battle.journal:
        if audience & audience_of(0):
            log.add_event(event, view)
            view.apply(event)
    return [line.text for line in log.lines]


def test_a_crash_names_what_was_in_the_way():
    def crash(grid, steps):
        arena = Arena(grid, vehicles=[parked()]).turn(a=east(steps))
        return next(text for text in logged(arena) if "crashes" in text).partition("crashes into ")[2]

    assert [crash("....#..aA", 5), crash("---- aA..", 5)] == ["the wall", "the edge of the field"]
    view = Arena("----- aA...", vehicles=[parked()]).view("a")
    into_the_unseen = Crashed(5000, None, (3, 0), 10, 1, False)
    assert report_wording(into_the_unseen, view).text.endswith("crashes into something")


def test_a_shot_at_a_drum_names_the_drum():
    arena = Arena("a........A", rows=[".....F...."]).load(then=HIT).turn(a=Demolish((5, 0)))
    assert any(text.startswith("a hits the fuel") for text in logged(arena))
