"""The list of saves, and the size of a large record: `pytest tests/benchmarks/test_saves.py -s`."""

import time

from game.content.library import load_library
from game.content.maps import load_map, parse_map
from game.match import Match, Seat, bot_seats
from game.records import load_record, save_named, save_record
from game.records.saves import saves_folder
from game.ui.app import App
from game.ui.menus.saves import SavesScene
from tests.records.helpers import pass_until

SAVES = 500
TURNS = 40


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def test_listing_and_deleting_among_many_saves():
    """Each time runs to the end of the next frame."""
    with Match(load_map("crossroads"), bot_seats(["recruit", "recruit"]), seed=1) as match:
        match.play_out()
        data = save_named(match.record(), "First").read_bytes()
    for number in range(SAVES - 1):
        (saves_folder() / f"save-{number}.json").write_bytes(data)
    app = App(load_library())
    try:
        opening = seconds(lambda: (app.push(SavesScene(app)), app.step()))
        deleting = seconds(lambda: (app.scene._delete(app.scene.saves[0]), app.step()))
        assert len(app.scene.saves) == SAVES - 1
    finally:
        app.close()
    print(f"\n{SAVES} saves of {len(data) // 1000} KB: list {opening:.2f} s, delete {deleting:.2f} s")
    assert max(opening, deleting) < 0.3


def test_the_record_of_two_hundred_units_that_pass_under_pool(tmp_path):
    side = f"[[sides]]\nsquad.units = [{'{},' * 100}]\n"
    scenario = parse_map("turn_limit = 99\ngrid = '''\n" + "1.........##.........2\n" * 12 + "'''\n" + side * 2)
    with Match(scenario, [Seat("One"), Seat("Two")], "pool") as match:
        pass_until(match, TURNS)
        record, path = match.record(), tmp_path / "large.json"
    saving, loading = seconds(lambda: save_record(record, path)), seconds(lambda: load_record(path))
    assert record.turn == TURNS
    print(f"\nturn {TURNS}: {path.stat().st_size / 1e6:.1f} MB, saved in {saving:.1f} s, opened in {loading:.1f} s")
