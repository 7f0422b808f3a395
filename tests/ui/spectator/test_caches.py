import weakref

from game import load_map
from game.match import Match, bot_seats
from game.rules.registry import get_rulebook
from game.ui.board.art import sprite
from game.ui.spectator.caches import empty_caches


def test_a_finished_demo_leaves_neither_its_odds_nor_its_sprites_behind():
    crossroads = load_map("crossroads")
    scenario = crossroads.model_copy(update={"catalogue": crossroads.catalogue.model_copy(update={"squads": {}})})
    with Match(scenario, bot_seats(["recruit"] * 2), "pool") as match:
        while match.battle.turn < 2:
            match.advance()
    kept = [weakref.ref(get_rulebook("pool", scenario.catalogue)), weakref.ref(sprite("terrain/vacuum", 33))]
    del match
    empty_caches()
    assert [each() for each in kept] == [None, None]
