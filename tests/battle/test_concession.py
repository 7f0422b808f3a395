import pytest

from game.match import Match, Seat
from game.model.orders import IllegalOrder, Order, Watch
from game.records import load_record, save_record, verify
from game.records.verification import VerifyStatus
from tests.arena import RULES, Arena, scenario

TWO, THREE = "a.#.A\nb.#.B", "a.#.A.#.x\nb.#.B.#.y"


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("grid", [TWO, THREE])
def test_a_concession_is_saved_replayed_and_verified(rules, grid, tmp_path):
    setting = scenario(grid, turn_limit=2)
    with Match(setting, [Seat(f"P{side}") for side in range(len(setting.squads))], rules) as match:
        match.concede(0)
        match.play_out()
        while match.waiting:
            assert match.waiting.side != 0
            match.submit(())
            match.play_out()
        save_record(match.record(), tmp_path / "save.json")
    record = load_record(tmp_path / "save.json")
    assert verify(record).finding == VerifyStatus.AGREES
    truth = record.blank_view(None).fold(record.journal)
    assert truth.mission.conceded == {0}
    if grid == TWO:
        assert (record.outcome.winner, record.turn) == (1, 1)
    else:
        assert record.turn == 2
        assert {unit.side for unit in truth.units.values() if unit.up} == {1, 2}


def test_an_ally_fights_on():
    arena = Arena(THREE, "pool", teams=(1, 2, 1)).until("a")
    arena.battle.submit([Order(arena.ids["a"], concede=True)])
    assert arena.battle.outcome is None
    assert not arena["b"].up
    assert not arena.battle.can_undo


def test_a_concession_stands_alone():
    arena = Arena(TWO).until("a")
    with pytest.raises(IllegalOrder, match="no other order"):
        arena.battle.submit([Order(arena.ids["a"], action=Watch(), concede=True)])


def test_namesakes_are_numbered_and_keep_their_listed_name():
    ash = {"name": "Ash"}
    units = Arena(TWO, a=ash, b=ash, A=ash).truth.units.values()
    assert [unit.sheet.name for unit in units] == ["Ash", "Ash (2)", "Ash (3)", "B"]
    assert [unit.sheet.listed_name for unit in units] == ["Ash", "Ash", "Ash", "B"]
