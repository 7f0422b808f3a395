import pytest

from game.content.errors import ContentError
from game.content.maps import parse_map
from game.match import Match
from game.model.events import REFEREE, Checkpoint, Entry, Group
from game.records import RecordWriter, Seat, load_record, reading, save_record, schema, writing
from game.records.checkpoints import from_deltas, to_deltas
from tests.records.helpers import as_data, events_of, fought, from_data, pass_until


def bytes_of_a_turn(units):
    side = f"[[sides]]\nsquad.units = [{'{},' * units}]\n"
    scenario = parse_map("grid = '''\n" + "1...#...2\n" * units + "'''\n" + side * 2)
    sizes = []
    with Match(scenario, [Seat("One"), Seat("Two")], "pool") as match:
        for turn in (2, 3):
            pass_until(match, turn)
            sizes.append(len(RecordWriter().encode(match.record())))
    return sizes[1] - sizes[0]


def test_a_turn_of_five_times_the_units_takes_about_five_times_the_room():
    assert 4 < bytes_of_a_turn(25) / bytes_of_a_turn(5) < 5.5


def test_a_checkpoint_stores_only_the_queue_and_misses_that_are_new():
    first, second = (Group(0, 9, (1,)),), (Group(0, 4, (1,)),)
    a, b = ((1, 1), (1, 2)), ((3, 3), (3, 4))
    states = [(first, (a,)), (first, (a, b)), (first, (a, b)), (first, ()), (second, ())]
    entries = [Entry(REFEREE, Checkpoint(0, queue, 0, None, misses)) for queue, misses in states]
    stored = list(to_deltas(entries))
    assert [(event.queue, event.misses) for _, event in stored] == [states[0], ((), (b,)), ((), ()), *states[3:]]
    assert list(from_deltas(stored)) == entries


def test_the_first_checkpoint_must_have_a_queue():
    data = as_data(fought("pool"))
    events_of(data, "bookmark")[0]["queue"] = []
    with pytest.raises(ContentError, match="order of play does not fit"):
        from_data(data)


def test_a_writer_that_saves_at_every_prompt_writes_what_a_new_one_would():
    writer, record = RecordWriter(), fought("pool")
    for position in range(0, len(record.journal), 20):
        writer.encode(record.until(position))
    assert writer.encode(record) == RecordWriter().encode(record)


def test_the_size_limits_grow_with_the_turns_played(tmp_path, monkeypatch):
    size = len(RecordWriter().encode(fought()))
    for module in (reading, writing):
        monkeypatch.setattr(module, "MAX_RECORD_BYTES", size // 2)
    monkeypatch.setattr(schema, "MAX_VALUES", size // 20)
    with pytest.raises(writing.SaveError):
        save_record(fought(), tmp_path / "long.json")
    monkeypatch.setattr(schema, "TURNS_PER_LIMIT", 1)
    save_record(fought(), tmp_path / "long.json")
    assert load_record(tmp_path / "long.json") == fought()
