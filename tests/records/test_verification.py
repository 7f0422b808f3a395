import os
import subprocess
import sys
from dataclasses import replace

import pytest

from game.battle import RULES_VERSION
from game.match import Match
from game.records import Playback, Segment, VerifyStatus, save_record, verify
from tests.records.helpers import RULEBOOKS, as_data, events_of, fought, from_data


def older(record):
    return replace(record, segments=(Segment(RULES_VERSION + 1, 0),))


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_true_record_agrees_finished_or_not(rules):
    record = fought(rules)
    assert verify(record).finding is VerifyStatus.AGREES
    assert verify(record.until(len(record.journal) // 2)).finding is VerifyStatus.AGREES


def test_the_first_event_that_differs_is_named():
    data = as_data(fought())
    rolls = events_of(data, "initiative")
    for roll in rolls[1:]:
        roll["groups"][0]["total"] += 1
    verdict = verify(from_data(data))
    position = next(n for n, (_, event) in enumerate(data["segments"][0]["events"]) if event is rolls[1])
    assert (verdict.finding, verdict.position) == (VerifyStatus.DIFFERS, position)
    assert f"Event {position + 1}," in verdict.message


def test_another_seed_differs():
    assert verify(replace(fought(), seed=5)).finding is VerifyStatus.DIFFERS


def test_an_order_that_the_rules_refuse_differs_with_the_reason():
    data = as_data(fought())
    data["segments"][0]["orders"][0] = [{"unit": 77}]
    verdict = verify(from_data(data))
    assert verdict.finding is VerifyStatus.DIFFERS
    assert "refused" in verdict.message


def test_another_rules_version_cannot_be_verified():
    assert verify(older(fought())).finding is VerifyStatus.OTHER_RULES
    assert verify(from_data(as_data(fought()) | {"rules_version": 999})).finding is VerifyStatus.OTHER_RULES


def test_going_on_under_newer_rules_appends_a_segment_that_is_verified_by_itself():
    past = older(fought().until(Playback(fought()).turns[2]))
    with Match.resume(past) as match:
        match.play_out()
        data = as_data(match.record())
    assert [segment["rules_version"] for segment in data["segments"]] == [RULES_VERSION + 1, RULES_VERSION]
    assert data["segments"][0] == as_data(past)["segments"][0]
    assert from_data(data).journal == fought().journal
    assert verify(from_data(data)).finding is VerifyStatus.OTHER_RULES
    data["segments"][1]["events"][-1][1]["outcome"]["reason"] = "Forged."
    assert verify(from_data(data)).finding is VerifyStatus.DIFFERS


def test_a_replay_in_a_fresh_process_under_another_hash_seed_agrees(tmp_path):
    paths = [tmp_path / f"{rules}.json" for rules in RULEBOOKS]
    for rules, path in zip(RULEBOOKS, paths, strict=True):
        save_record(fought(rules), path)
    code = "import sys; from game.records import *; print(*(verify(load_record(p)).finding.name for p in sys.argv[1:]))"
    environment = os.environ | {"PYTHONHASHSEED": "4711"}
    run = subprocess.run([sys.executable, "-c", code, *paths], env=environment, capture_output=True, text=True)
    assert run.stdout.split() == ["AGREES"] * 3, run.stderr
