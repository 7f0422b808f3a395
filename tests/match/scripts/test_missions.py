import pytest

from game.match import load_script
from game.match.batch.battle_result import summarise_battle
from game.match.batch.results import Results
from game.records import VerifyStatus, verify
from tests.arena import RULES
from tests.missions import mission_text

MAP = """
[[items]]
at = [1, 0]
gear = "medkit"
[[triggers]]
when = { turn = 1 }
do = [{ explode = "td-19", at = [7, 0], count = 2 }, { vehicle = "ground-cycle", at = [14, 0] }]
"""
SCRIPT = """
kind = "demo"
map = "m.toml"
bots = ["random", "random"]
orders = [
    { turn = 1, unit = "1:a", pick_up = [1, 0] },
    { turn = 2, unit = "1:a", to = [6, 0] },
    { turn = 3, unit = "1:a", carry = "b" },
    { turn = 4, unit = "1:a", put_down = true },
    { turn = 5, unit = "1:a", to = [3, 0] },
    { turn = 6, unit = "1:a", to = [0, 0], withdraw = true },
]
"""


@pytest.mark.parametrize("rules", RULES)
def test_a_script_takes_carries_and_withdraws_and_its_record_verifies(rules, tmp_path):
    grid = "a......b....#..A"
    (tmp_path / "m.toml").write_text(mission_text(grid, MAP, b="wounds = 99, stamina = 1", a="stamina = 100"))
    (tmp_path / "show.toml").write_text(f'rulebook = "{rules}"{SCRIPT}')
    with load_script(tmp_path / "show.toml").match() as match:
        while match.busy:
            match.advance()
        record = match.record()
    done = [event.name for audience, event in record.journal if event.kind == "handling" and audience & 1]
    assert done == ["take", "carry", "put-down", "withdraw"], match.notices
    assert verify(record).finding is VerifyStatus.AGREES
    report = Results("m", rules, 0, ("a", "b"), (summarise_battle(record.journal, 0, 0, (0, 1)),)).as_json()
    assert report["endings"] == {"goal": 0, "last_standing": 0, "withdrawal": 1, "turn_limit": 0}
    assert report["events"]["arrival"] == 1
