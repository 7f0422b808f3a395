"""Large battles recheck only what a change can affect, and must come out the same as by checking everything."""

import pytest

from game import Battle, make_bot
from game.battle.fog import visibility
from game.battle.processors.sight import line_of_sight
from game.grid.sight import FieldOfView
from tests.benchmarks.armies import town


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_rechecking_by_fields_of_view_gives_the_same_battle_as_testing_every_line(rules, monkeypatch):
    scenario, bot = town(9, 48, 32), make_bot("veteran", 2)
    monkeypatch.setattr(visibility, "_FEW", 1000)
    monkeypatch.setattr(line_of_sight, "_WORTH_A_SWEEP", 10**9)
    monkeypatch.setattr(FieldOfView, "at_hand", lambda *_: False)
    thorough = Battle(scenario, rules, 2)
    while (prompt := thorough.prompt) and thorough.turn < 5:
        thorough.submit(bot.decide(thorough.view(prompt.side), prompt))
    monkeypatch.setattr(visibility, "_FEW", 0)
    monkeypatch.setattr(line_of_sight, "_WORTH_A_SWEEP", 0)
    quick = Battle(scenario, rules, 2)
    for orders in thorough.answers:
        quick.submit(orders)
    assert {"reshaped", "sighted", "lost"} <= {event.kind for _, event in thorough.journal}
    assert quick.journal == thorough.journal
