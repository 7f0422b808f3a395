import pytest

from game.content.library import load_library
from game.content.maps import parse_map
from game.match import Match, Seat
from game.records import VerifyStatus, list_saves, load_record, verify
from game.ui import launch
from game.ui.play import BattleScene


def fight_until(monkeypatch, trouble):
    """Opens a battle that meets some trouble once the person is asked for orders."""
    match = Match(parse_map('grid = "111...#...222"'), [Seat("A"), Seat("B", "recruit")], seed=1)
    update = BattleScene.update

    def troubled(scene, seconds):
        update(scene, seconds)
        if match.waiting:
            raise trouble

    monkeypatch.setattr(BattleScene, "update", troubled)
    with match:
        launch.open_battle(match, load_library())


def test_a_crash_saves_the_record_and_says_where_it_and_the_details_are(monkeypatch, capsys, data_folder):
    with pytest.raises(SystemExit) as stopped:
        fight_until(monkeypatch, ZeroDivisionError("the cause"))
    (kept,) = data_folder.glob("saves/kept-crash-*.json")
    said = capsys.readouterr().err
    assert stopped.value.code == 1 and str(kept) in said and "crash.log" in said and "Traceback" not in said
    assert "the cause" in (data_folder / "crash.log").read_text()
    assert load_record(kept).turn == 1 and verify(load_record(kept)).finding == VerifyStatus.AGREES


def test_ctrl_c_in_the_terminal_leaves_quietly_with_the_battle_saved(monkeypatch, capsys):
    fight_until(monkeypatch, KeyboardInterrupt())
    assert [save.label.turn for save in list_saves()[0]] == [1] and not capsys.readouterr().err
