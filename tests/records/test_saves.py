import json
import os
from dataclasses import replace

import pytest
from filelock import FileLock

from game.content.io import locks
from game.match import Match
from game.model.orders import Move, Order
from game.records import (
    NameTaken,
    RecordWriter,
    SaveError,
    Seat,
    autosave,
    keep_record,
    latest_save,
    list_saves,
    load_record,
    save_named,
    writing,
)
from game.records.saves import AUTOSAVES_KEPT, BOT_FAILURE, saves_folder
from tests.records.helpers import fought, pass_until, yard


def unfinished():
    return fought().until(len(fought().journal) // 2)


def test_any_name_stays_text_stays_in_the_folder_and_has_its_own_file(tmp_path):
    names = ["../../up", "/etc/x", "CON", "a/b", "a\\b", "A b", "a b", "Zoë", "日本", "<img src=x>", "..", "a\0b"]
    paths = [save_named(unfinished(), name) for name in names]
    assert {path.parent for path in paths} == {saves_folder()}
    assert len({path.name.casefold() for path in paths}) == len(names)
    assert sorted(save.name for save in list_saves()[0]) == sorted(names)
    assert sorted(path for path in tmp_path.rglob("*") if path.is_file()) == sorted(paths)


def test_a_name_is_overwritten_only_when_that_is_asked_for():
    path = save_named(unfinished(), "Mine")
    with pytest.raises(NameTaken):
        save_named(fought(), "Mine")
    assert load_record(path) == unfinished()
    assert load_record(save_named(fought(), "Mine", replace=True)) == fought()


@pytest.mark.parametrize("name", ["", "  ", "x" * 201])
def test_a_name_must_be_neither_empty_nor_endless(name):
    with pytest.raises(SaveError, match="needs a name"):
        save_named(fought(), name)


def test_the_list_skips_a_broken_save_with_a_notice_and_continue_skips_a_finished_one():
    paths = [save_named(unfinished(), "Good"), save_named(fought(), "Over"), save_named(unfinished(), "Cut")]
    paths[2].write_bytes(paths[2].read_bytes()[:-40])
    for age, path in enumerate(paths):
        os.utime(path, (1000 + age, 1000 + age))
    saves, notices = list_saves()
    assert [save.name for save in saves] == ["Over", "Good"]
    assert [paths[2].name in notice for notice in notices] == [True]
    assert latest_save().name == "Good"


def test_with_no_folder_there_are_no_saves():
    assert (list_saves(), latest_save()) == (([], []), None)


def opened(seed, commits=0):
    """A battle in which a bot has deployed, and the person has answered so many prompts."""
    with Match(yard(), [Seat("Bot", "random"), Seat("Ann")], "pool", seed, deploy=True) as match:
        match.play_out()
        for _ in range(commits):
            match.submit([])
            match.play_out()
        return match.record()


def test_only_old_autosaves_without_a_persons_orders_are_dropped():
    drafted = opened(101)
    drafted = replace(drafted, session=drafted.session.changed(drafted=True))
    played = [autosave(record) for record in (opened(100, commits=1), drafted, opened(102, commits=6))]
    (newer := saves_folder() / "auto-newer.json").write_text('{"format_version": 99}')
    kept = [save_named(opened(103), "Mine"), *played]
    for path in (newer, *kept):
        os.utime(path, (1, 1))
    paths = []
    for seed in range(AUTOSAVES_KEPT + 2):
        paths.append(autosave(opened(seed)))
        os.utime(paths[-1], (1000 + seed, 1000 + seed))
    assert autosave(opened(seed, commits=1)) == paths[-1]
    assert {save.path for save in list_saves()[0]} == {*kept, *paths[-AUTOSAVES_KEPT:]}
    assert newer.exists()


def test_an_autosave_waits_for_another_window_and_then_says_so(monkeypatch):
    monkeypatch.setattr(locks, "_TURN_SECONDS", 0.01)
    with FileLock(locks.lock_path(saves_folder())), pytest.raises(SaveError, match="another window"):
        autosave(unfinished())


def test_playing_again_from_an_earlier_turn_leaves_the_first_autosave_alone():
    first, second = autosave(fought()), autosave(unfinished())
    assert autosave(unfinished()) == second
    assert (load_record(first), load_record(second)) == (fought(), unfinished())


def test_deleting_a_save_takes_its_picture_too():
    save_named(unfinished(), "Mine").with_suffix(".png").write_bytes(b"picture")
    latest_save().delete()
    assert list(saves_folder().iterdir()) == []


def test_a_scribe_used_again_writes_what_a_new_one_would():
    writer = RecordWriter()
    for record in (unfinished(), fought(), unfinished(), fought("pool")):
        assert writer.encode(record) == RecordWriter().encode(record)


def test_a_record_too_long_to_open_never_replaces_one_that_opens(monkeypatch):
    path = save_named(unfinished(), "Mine")
    monkeypatch.setattr(writing, "MAX_RECORD_BYTES", path.stat().st_size)
    with pytest.raises(SaveError, match="too long"):
        save_named(fought(), "Mine", replace=True)
    assert load_record(path) == unfinished()


def hotseat(rules="column"):
    match = Match(yard(), [Seat("One"), Seat("Two")], rules, 1)
    match.autosaving = True
    return match


def step(match):
    unit = match.battle.view(match.waiting.side).units[match.waiting.units[0]]
    x, y = unit.square
    match.submit([Order(unit.id, Move(((x + (1 if x < 5 else -1), y),)))])
    match.play_out()


def test_a_copy_of_the_game_that_is_behind_leaves_the_others_autosave_alone():
    with hotseat() as behind, hotseat() as ahead:
        pass_until(behind, 2)
        pass_until(ahead, 5)
        pass_until(behind, 3)
    assert sorted(save.label.turn for save in list_saves()[0]) == [3, 5]


def test_two_copies_that_differ_within_one_turn_each_keep_their_autosave():
    with hotseat() as one, hotseat() as other:
        one.autosave()
        other.autosave()
        step(one)
        other.submit([])
        records = [one.record(), other.record()]
    assert [load_record(match.saver.path) for match in (one, other)] == records


def test_an_undone_move_leaves_no_second_autosave():
    with hotseat("pool") as match:
        step(match)
        match.autosave()
        match.undo()
    assert [load_record(save.path).answers for save in list_saves()[0]] == [()]


def test_a_failed_bots_record_is_listed_but_continue_passes_it_over():
    os.utime(save_named(unfinished(), "Mine"), (1, 1))
    keep_record(unfinished(), BOT_FAILURE)
    assert (len(list_saves()[0]), latest_save().name) == (2, "Mine")


def test_a_save_that_an_editor_has_laid_out_anew_is_listed():
    path = save_named(unfinished(), "Zoë")
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=1), encoding="utf-16")
    assert [save.name for save in list_saves()[0]] == ["Zoë"]


def test_an_autosave_leaves_no_copy_of_the_one_before():
    path = autosave(unfinished())
    assert autosave(fought(), path=path) == path
    assert list(saves_folder().glob("*.bak")) == []
