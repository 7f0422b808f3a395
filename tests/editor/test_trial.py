import pytest

from game.content.maps import parse_map
from game.content.rulebooks import RULEBOOK_NAMES
from game.editor.forms import CONFIG
from game.editor.trial import TrialRun

TRIGGERS = """
[[triggers]]
when = { turn = 1, every = 1 }
do = { say = "Tick" }
[[triggers]]
when = { turn = 30 }
do = { say = "Late" }
"""
WALLED = """turn_limit = 30
grid = "1..#...2"
sides = [{ squad = { units = [{ name = "A" }] } }, { squad = { units = [{ name = "B" }] } }]
goals = [
    { kind = "break-out", side = 1, area = { from = [2, 0], to = [2, 0] } },
    { kind = "survive", side = 2, count = 3 },
]
"""


@pytest.mark.parametrize("rules", RULEBOOK_NAMES)
def test_it_counts_firings_and_an_idle_side_stays_where_it_is(monkeypatch, rules):
    monkeypatch.setitem(CONFIG, "test", CONFIG["test"] | {"battles": 2, "idle_battles": 1})
    trial = TrialRun(parse_map(f'rulebook = "{rules}"\n{WALLED}{TRIGGERS}'))
    while trial.advance():
        pass
    assert [(battle.idle, battle.outcome.winner) for battle in trial.battles] == [(None, 0), (None, 0), (0, 1), (1, 0)]
    assert trial.battles[2].fired == {0: 3}
    assert (trial.firings(0), trial.firings(1)) == ((2, sum(battle.turns for battle in trial.played())), (0, 0))
    assert (trial.idle_wins(0), trial.idle_wins(1)) == (0, 0)


def test_it_finds_a_side_that_wins_by_waiting(monkeypatch):
    monkeypatch.setitem(CONFIG, "test", CONFIG["test"] | {"battles": 0, "idle_battles": 2})
    trial = TrialRun(parse_map(WALLED.replace('"break-out"', '"zone", count = 20')))
    while trial.advance():
        pass
    assert (trial.idle_wins(0), trial.idle_wins(1)) == (0, 2)
