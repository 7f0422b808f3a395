import pytest

from game import Battle, ContentError, with_house_rules
from game.model.events import REFEREE, Initiative
from game.ui.hud.panels import initiative_text
from tests.arena import Arena, scenario

GRID = "a.#.A"
SLOW, QUICK = {"reaction": 1}, {"reaction": 100}


def rolls(battle, turns):
    while battle.turn < turns:
        battle.submit([])
    return [event.groups for audience, event in battle.journal if audience & REFEREE and isinstance(event, Initiative)]


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_each_roll_lost_in_a_row_adds_to_the_next_and_a_win_clears_it(rules):
    setting = with_house_rules(scenario(GRID, a=SLOW, A=QUICK, initiative="side"), ["Momentum"])
    lost, winners = [0, 0], set()
    for groups in rolls(Battle(setting, rules, 3), 25):
        assert [group.momentum for group in groups] == [3 * lost[group.side] for group in groups]
        assert groups[0].total >= groups[1].total
        lost[groups[0].side], lost[groups[1].side] = 0, lost[groups[1].side] + 1
        winners.add(groups[0].side)
    assert winners == {0, 1}


def test_it_applies_only_when_asked_for():
    history = rolls(Battle(scenario(GRID, a=SLOW, A=QUICK), "column", 3), 25)
    assert {(groups[0].side, groups[1].momentum) for groups in history} == {(1, 0)}
    with pytest.raises(ContentError, match="momentum"):
        with_house_rules(scenario(GRID), ["momentun"])


def test_it_outlasts_a_save_and_shows_in_the_banner(tmp_path):
    arena = Arena(GRID, first=1, a=SLOW, A=QUICK, house=("momentum",))
    assert initiative_text(arena.view("a")).endswith("Momentum: +3 next turn.")
    arena.reload(tmp_path).turn()
    assert "(+3 momentum)" in initiative_text(arena.view("a"))
