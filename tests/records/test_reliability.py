import sys
from pathlib import Path

import pytest

from game.match import Match
from game.records import Playback, SaveError, battle_report, load_record, save_record
from tests.records.fuzzing import mutated_record, try_record
from tests.records.helpers import fought
from tests.records.interrupted_saves import survivors_of_kills

SAMPLES = Path(__file__).parent / "samples"
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")


@on_posix
def test_the_last_good_save_opens_after_a_kill_at_any_moment(tmp_path):
    records = [fought(), fought().until(0)]
    assert all(record in records for record in survivors_of_kills(records, tmp_path / "save.json", 6, seed=1))


@on_posix
def test_a_save_to_a_full_disk_keeps_the_old_file_and_says_so(tmp_path):
    import resource

    path, old, new = tmp_path / "save.json", fought().until(0), fought()
    save_record(old, path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, limits[1]))
    try:
        with pytest.raises(SaveError, match=r"save\.json: file too large\. Any earlier save is unchanged"):
            save_record(new, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert load_record(path) == old
    assert list(tmp_path.iterdir()) == [path]


def test_a_damaged_record_is_accepted_or_clearly_refused():
    text = (SAMPLES / "format-1.json").read_bytes()
    assert {try_record(mutated_record(text, seed)) for seed in range(16)} == {True, False}


def test_the_sample_of_format_1_always_opens_plays_back_and_goes_on():
    record = load_record(SAMPLES / "format-1.json")
    timeline = Playback(record)
    assert (record.turn, record.outcome, record.seats[0].name) == (3, None, "Zoë")
    assert {unit.sheet.name for unit in timeline.view(timeline.end, 0).units.values()} >= {"Ash", "Birch"}
    assert sum(unit.shots for unit in battle_report(record).units) > 0
    with Match.resume(record) as match:
        match.hand_over(0)
        match.play_out()
        assert match.record().outcome
        assert match.record().journal[: timeline.end] == record.journal
