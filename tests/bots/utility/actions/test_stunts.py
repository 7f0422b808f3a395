"""Each stunt is chosen where it pays."""

from game.content.schema.scenario import ParkedVehicle
from game.model.orders import Drive, Move
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle, TimedBlow
from tests.arena import Arena
from tests.bots.helpers import every_rulebook, expert, of_kind, order_of, play, zone

FISTS = {"gear": [], "strength": 30, "skills": {"martial-arts": 3}}


@every_rulebook
def test_it_jumps_a_stream_between_it_and_the_zone(rules):
    arena = Arena(" ".join(["a..~.....#A", *["...~.....#."] * 14, ".........#."]), rules, goals=zone((7, 0)))
    assert of_kind(play(arena, 2), Jump)


def test_it_walks_where_a_jump_saves_little():
    assert not of_kind(play(Arena("a..~.....#A .........#.", goals=zone((7, 0))), 2), Jump)


def test_under_fire_with_no_move_left_it_dives():
    arena = Arena(
        "#...........A a#........... ............. #............", "percentile", a=["knife"], A=expert("auto-rifle")
    )
    arena.give("a", Move(((0, 2),)))
    assert isinstance(order_of(arena).action, Dive)


@every_rulebook
def test_a_wrestler_with_a_friend_to_spare_tackles(rules):
    arena = Arena("b#a..A", rules, a=FISTS, A={"gear": ["auto-rifle"], "stamina": 100})
    assert of_kind(play(arena, 1), Tackle)


@every_rulebook
def test_it_topples_cover_on_an_enemy_that_it_cannot_get_at(rules):
    arena = Arena("a=A", rules, a={"gear": [], "strength": 90, "skills": {"martial-arts": 1}}, A=["knife"])
    assert Shove((1, 0), True) in play(arena, 1)


@every_rulebook
def test_the_unarmed_snatch_up_a_weapon_and_the_armed_do_not(rules):
    for gear in ([], ["knife"]):
        assert bool(of_kind(play(Arena(":a.#A", rules, a=gear), 1), Snatch)) == (not gear)


def test_a_swordsman_waits_for_a_rider_who_will_pass():
    cycle = ParkedVehicle(type="hover-cycle", at=(0, 0), side=1, crew=1, speed=14)
    arena = Arena("." + "~" * 29 + " ..~a" + "~" * 25 + "A", a=expert("medium-sword", reaction=90), vehicles=[cycle])
    arena.give("A", Drive(tuple((x, 0) for x in range(1, 8))))
    assert order_of(arena).action == TimedBlow("medium-sword", True)
