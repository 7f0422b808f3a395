from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from game.content.library import Library, stock_catalogue
from game.content.maps import load_map, with_squads
from game.match import Match, Seat, bot_seats
from game.match.service_record import (
    MapRecord,
    achievement,
    add_to_service_record,
    load_service_record,
    service_record_path,
)
from game.records import Session
from tests.campaign.helpers import ended

crossroads = cache(lambda: load_map("crossroads"))


def battle(bot, winner=0, fates=None, scenario=None):
    enemy = bot_seats([bot])[0] if bot else Seat("Friend")
    with Match(scenario or crossroads(), [Seat("You"), enemy], seed=1) as match:
        return ended(match.record(), winner, fates)


def add(record):
    return add_to_service_record(record, Library(stock_catalogue()))


@pytest.mark.parametrize(
    ("bot", "winner", "fates", "earned"),
    [
        ("veteran", 0, {}, MapRecord(bot="veteran", medals=("victory", "unbroken", "swift"))),
        ("recruit", 0, {1: "dead"}, MapRecord(bot="recruit", medals=("victory", "swift"))),
        ("random", 0, {}, MapRecord(bot="random")),
        ("elite", 1, {}, None),
        ("elite", None, {}, None),
        (None, 0, {}, None),
    ],
)
def test_what_a_battle_earns(bot, winner, fates, earned):
    assert achievement(battle(bot, winner, fates), crossroads()) == earned


@pytest.mark.parametrize(("weakened", "counts"), [(0, True), (1, False)])
def test_a_handicap_counts_and_an_advantage_does_not(weakened, counts):
    squads = list(crossroads().squads)
    squads[weakened] = squads[weakened].model_copy(update={"units": squads[weakened].units[:2]})
    assert bool(achievement(battle("elite", scenario=with_squads(crossroads(), squads)), crossroads())) == counts


def test_an_open_table_or_a_bot_in_the_players_seat_earns_nothing():
    field = crossroads().field.model_copy(update={"open_table": True})
    assert not achievement(battle("elite", scenario=crossroads().model_copy(update={"field": field})), crossroads())
    assert not achievement(replace(battle("elite"), session=Session(assisted=True)), crossroads())


def test_the_record_keeps_the_best_of_all_battles(data_folder):
    assert add(battle("elite", fates={1: "dead"})) and add(battle("recruit")) and not add(battle("veteran"))
    assert load_service_record() == {"crossroads": MapRecord(bot="elite", medals=("victory", "unbroken", "swift"))}


def test_a_released_record_opens_whole(data_folder):
    data_folder.mkdir(exist_ok=True)
    service_record_path().write_bytes((Path(__file__).parent / "samples" / "service-record-1.json").read_bytes())
    assert load_service_record() == {
        "crossroads": MapRecord(bot="elite", medals=("victory", "swift")),
        "cell-nine": MapRecord(bot="veteran", medals=("victory", "unbroken", "thorough")),
    }


def test_a_damaged_record_is_kept(data_folder):
    data_folder.mkdir(exist_ok=True)
    service_record_path().write_text("{")
    add(battle("recruit"))
    assert [path.read_text() for path in data_folder.glob("*.bak")] == ["{"]
    assert list(load_service_record()) == ["crossroads"]


@pytest.mark.parametrize("before", [("elite", "elite"), (None, None), (None, "random"), (None, "custom")])
def test_playing_on_with_other_players_earns_nothing(before):
    begun = battle("elite")
    begun = replace(begun, journal=begun.journal[:-1])
    with Match.resume(begun) as match:
        assert achievement(ended(match.record(), 0), crossroads())
    with Match.resume(replace(begun, seats=tuple(Seat("Other", bot) for bot in before)), begun.seats) as match:
        assert not achievement(ended(match.record(), 0), crossroads())


def test_taking_over_from_a_bot_or_changing_the_enemy_earns_nothing():
    with Match(crossroads(), bot_seats(["elite", "elite"])) as match:
        match.take_over(0)
        assert not achievement(ended(match.record(), 0), crossroads())
    with Match(crossroads(), [Seat("You"), Seat("Friend")]) as match:
        match.hand_over(1, "elite")
        assert not achievement(ended(match.record(), 0), crossroads())
