"""Records written by released games: format 1 by commit 4c8d875, and format 2 by 683c309."""

import json
from pathlib import Path

import pytest

from game.match import Match
from game.records import Playback, VerifyStatus, battle_report, load_record, verify
from game.words.log.events import report_wording
from game.words.rolls import rolls_text
from tests.records.helpers import as_data, from_data

SAMPLES = sorted((Path(__file__).parent / "samples").glob("format-*.json"))
each_sample = pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)


def stored_texts(path):
    texts = []
    events = json.loads(path.read_bytes())["segments"][0]["events"]
    json.loads(json.dumps(events), object_hook=lambda table: texts.append(table.get("text")))
    return set(filter(None, texts))


@each_sample
def test_its_stored_words_are_shown_and_saved_again(path):
    record = load_record(path)
    playback = Playback(record)
    view = playback.view(playback.end, None)
    wordings = filter(None, (report_wording(event, view) for _, event in record.journal))
    shown = [words for wording in wordings for words in (wording.text, rolls_text(wording.rolls))]
    shown += [event.text for _, event in record.journal if event.kind == "message"]
    assert stored_texts(path)
    assert [text for text in stored_texts(path) if not any(text in words for words in shown)] == []
    assert (as_data(record)["format_version"], from_data(as_data(record))) == (3, record)


@each_sample
def test_it_plays_on_to_the_end_with_its_past_unchanged(path):
    old = load_record(path)
    assert verify(old).finding is VerifyStatus.OTHER_RULES
    with Match.resume(old) as match:
        for side in match.people:
            match.hand_over(side)
        match.play_out()
        new = from_data(as_data(match.record()))
    assert new.outcome
    assert verify(new).finding is VerifyStatus.OTHER_RULES
    assert new.journal[: len(old.journal)] == old.journal
    assert sum(unit.shots for unit in battle_report(new).units) > 0
