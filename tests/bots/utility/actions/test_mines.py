"""A side with mines shuts the narrows of the enemy's way, and waits behind them."""

from game.battle import Battle
from game.bots import make_bot
from game.content.maps import load_map
from game.model.components import Mine


def test_an_ambush_is_laid_in_the_narrows_and_watched_from_behind():
    with Battle(load_map("pay-day"), "column", 1) as battle:
        bot = make_bot("veteran", 1)
        while (prompt := battle.prompt).turn < 3:
            battle.submit(bot.decide(battle.view(0), prompt) if prompt.side == 0 else [])
        view = battle.view(0)
    mines = {marker.square for marker in view.markers.values() if isinstance(marker.thing, Mine)}
    assert {y for x, y in mines if 19 <= x <= 23} == {7, 8}
    assert sum(unit.square[0] < 21 for unit in view.friends) >= 4
