import codecs
import json
from typing import get_args

import pytest

from game.content.errors import ContentError
from game.content.maps import parse_map
from game.content.vocabulary import Ability
from game.match import Match, bot_seats
from game.model.events import audience_of
from game.records import RecordWriter, load_record, read_record, reading, save_record
from tests.records.helpers import RULEBOOKS, YARD, as_data, events_of, fought, from_data


def refusal(data):
    with pytest.raises(ContentError) as caught:
        from_data(data)
    return str(caught.value)


def first_unit(data):
    return next(event["piece"] for event in events_of(data, "sighted") if event["piece"]["kind"] == "unit")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_record_reads_back_as_it_was_written(rules, tmp_path):
    save_record(fought(rules), tmp_path / "battle.json")
    assert load_record(tmp_path / "battle.json") == fought(rules)


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize("score", [1, 100])
def test_the_weakest_and_the_strongest_units_can_be_saved(rules, score):
    scores = "".join(f"{ability} = {score}\n" for ability in get_args(Ability))
    with Match(parse_map(YARD.replace("skills =", f"{scores}skills =")), bot_seats(["random"] * 2), rules) as match:
        match.play_out()
        assert from_data(as_data(match.record())) == match.record()


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16")])
def test_a_record_saved_again_by_an_editor_is_the_same(mark, encoding):
    text = json.dumps(as_data(fought()), indent=1).replace("\n", "\r\n").replace("\\u00eb", "ë")
    assert read_record(mark + text.encode(encoding), "edited.json") == fought()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a record"),
        (b"[1, 2]", "not a record"),
        (b"\x80\x04\x95\x00\x00pickle", "not"),
        (b'{"layers": []}', "format_version: this is missing"),
        (b'{"format_version": 4}', "a newer game"),
        (b'{"format_version": 1, "x": ' + b"[" * 5000, "JSON"),
    ],
)
def test_a_file_that_is_no_record_is_refused_with_the_cause(data, cause):
    with pytest.raises(ContentError, match=cause):
        read_record(data, "odd.json")


def test_a_record_cut_short_names_the_line():
    with pytest.raises(ContentError, match=r"line \d+"):
        read_record(RecordWriter().encode(fought())[:-900], "cut.json")


def test_a_record_over_the_size_limit_is_refused_unread(tmp_path, monkeypatch):
    save_record(fought(), tmp_path / "big.json")
    monkeypatch.setattr(reading, "MAX_RECORD_BYTES", 1000)
    with pytest.raises(ContentError, match="over the limit"):
        load_record(tmp_path / "big.json")


def test_a_small_file_of_very_many_values_is_refused_unread():
    with pytest.raises(ContentError, match="at most 8,000,000 values"):
        read_record(b'{"format_version":1,"x":[' + b"0," * 8_000_001 + b"0]}", "many.json")


@pytest.mark.parametrize(
    ("part", "key", "value", "told"),
    [
        ("position", "square", [99, 1], "position.square: 99,1 is off the map"),
        ("position", "square", [-1, 1], "off the map"),
        ("position", "facing", 9, "facing"),
        ("sheet", "species", "humen", 'did you mean "human"'),
        ("sheet", "side", 3, "sheet.side: must be from 0 to 1"),
        ("sheet", "dexterity", 10**30, "a huge number"),
        ("sheet", "strength", "45", "must be a whole number"),
        ("sheet", "name", "x" * 5000, "at most 2000 characters"),
        ("sheet", "colour", "red", "colour"),
        ("kit", "arms", [{"name": "death-ray"}], 'has no "death-ray"'),
        ("kit", "suit", "auto-rifle", 'has no "auto-rifle" of this kind'),
        ("health", "full", 0, "health.full"),
    ],
)
def test_a_wrong_value_in_an_event_is_refused_by_place(part, key, value, told):
    data = as_data(fought())
    first_unit(data)[part][key] = value
    message = refusal(data)
    assert message.startswith("yard.json: segments[1].events[")
    assert told in message


def test_an_event_about_a_unit_that_is_not_there_is_refused():
    data = as_data(fought())
    events_of(data, "changed")[3]["id"] = 77
    assert "does not know of" in refusal(data)


def test_a_unit_cannot_be_given_a_part_of_a_vehicle():
    data = as_data(fought())
    events_of(data, "changed")[3].update(id=first_unit(data)["id"], part={"kind": "motion", "speed": 0})
    assert "piece or part that the referee does not know of" in refusal(data)


def test_a_seat_in_a_vehicle_that_is_not_there_is_refused():
    data = as_data(fought())
    first_unit(data)["aboard"] = {"vehicle": 77, "seat": 0, "kind": "aboard"}
    assert "seat that does not exist" in refusal(data)


def test_a_bookmark_must_fit_its_prompt():
    data = as_data(fought("pool"))
    events_of(data, "bookmark")[0]["queue"][-1]["units"] = []
    assert "must have one unit" in refusal(data)
    data = as_data(fought())
    events_of(data, "bookmark")[0]["place"] = 1
    assert "whose place it is" in refusal(data)
    assert "not how the pool rulebook asks" in refusal(as_data(fought()) | {"rules": "pool"})


def test_a_prompt_cannot_allow_more_or_less_than_its_bookmark():
    data = as_data(fought("pool"))
    events_of(data, "prompted")[0]["prompt"]["allowance"]["micro"] += 1
    assert "not what the bookmark leaves the unit" in refusal(data)


def test_a_side_cannot_be_told_of_a_kit_that_its_unit_lacks():
    data = as_data(fought())
    entries = data["segments"][0]["events"]
    place = next(place for place, (_, event) in enumerate(entries) if event["kind"] == "bookmark")
    prompt = entries[place + 1][1]["prompt"]
    unit = next(e["piece"] for e in events_of(data, "sighted") if e["piece"]["id"] == prompt["units"][0])
    forged = {"kind": "sighted", "piece": unit | {"kit": unit["kit"] | {"power": 999}}}
    entries.insert(place, [audience_of(prompt["side"]), forged])
    assert f"and the referee differ about unit {unit['id']}" in refusal(data)


def test_a_unit_cannot_stand_with_no_health():
    data = as_data(fought())
    for event in events_of(data, "sighted"):
        if event["piece"]["kind"] == "unit":
            event["piece"]["health"]["points"] = 0
    assert "stands with no health left" in refusal(data)


def test_a_plan_to_shoot_at_nobody_is_refused():
    data = as_data(fought())
    for event in events_of(data, "changed"):
        if event["part"]["kind"] == "plan":
            event["part"]["order"]["action"] = {"kind": "fire", "targets": []}
    assert "a shot with no target" in refusal(data)


def test_a_route_may_run_off_the_map_but_a_walk_may_not():
    data = as_data(fought())
    data["segments"][0]["orders"][0] = [{"unit": 1, "move": {"kind": "drive", "path": [[-9, 2]]}}]
    assert from_data(data).answers[0][0].move.path == ((-9, 2),)
    data["segments"][0]["orders"][0][0]["move"]["kind"] = "move"
    assert "orders[1][1].move.path[1]: -9,2 is off the map" in refusal(data)


def test_orders_must_match_the_prompts_in_number():
    data = as_data(fought())
    data["segments"][0]["orders"].pop()
    assert "segments[1].orders: its events call for" in refusal(data)


def test_a_record_must_end_at_a_prompt_or_with_the_battle():
    data = as_data(fought())
    data["segments"][0]["events"].pop()
    assert "must end at a prompt" in refusal(data)


def test_the_map_and_gear_inside_a_record_are_checked_like_any_other():
    data = as_data(fought())
    data["scenario"]["field"]["rows"][2] += "."
    assert "row 3 has 15 squares" in refusal(data)
    data = as_data(fought())
    del data["scenario"]["catalogue"]["hazards"]["bare-hands"]
    assert "scenario.catalogue.numbers.melee.bare_hands" in refusal(data)


def test_a_record_that_names_a_python_file_is_refused_and_the_file_never_runs(tmp_path):
    bot = tmp_path / "guest.py"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\ndef decide(view, prompt): return []")
    data = as_data(fought())
    data["seats"][1]["bot"] = str(bot)
    assert "seats[2].bot" in refusal(data)
    assert not (tmp_path / "ran").exists()
