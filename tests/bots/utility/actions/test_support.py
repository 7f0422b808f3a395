"""First aid, music and warnings are chosen where they pay."""

from dataclasses import replace

from game.bots import make_bot
from game.model import orders
from game.model.components import Conditions
from tests.arena import Arena
from tests.bots.helpers import altered, every_rulebook, expert, of_kind, order_of, play


def test_a_medic_brings_round_a_fallen_friend():
    arena = Arena("a..b#A", a=["auto-rifle", "medkit"])
    view = altered(arena, "b", health=replace(arena["b"].health, points=0, fate="unconscious"))
    prompt = replace(arena.battle.prompt, units=(arena.ids["a"],))
    assert make_bot("veteran", 1).decide(view, prompt)[0].action == orders.Aid(arena.ids["b"])


@every_rulebook
def test_a_musician_plays_a_fugue_to_its_end(rules):
    arena = Arena("a~~~~~~A", rules, a=expert("shattering-fugue"), A=["knife"])
    assert len(of_kind(play(arena, 2), orders.Perform)) == 2


def test_a_musician_mends_the_wounded():
    arena = Arena("ab#A", a=expert("mending-air"))
    view = altered(arena, "b", health=replace(arena["b"].health, points=10))
    assert order_of(arena, view=view).action == orders.Perform("mending-air", arena.ids["b"])


def test_it_shouts_to_warn_a_surprised_friend():
    arena = Arena("ab#A")
    assert order_of(arena, view=altered(arena, "b", states=Conditions((("surprised", 1),)))).action == orders.Feat(
        "shout"
    )
