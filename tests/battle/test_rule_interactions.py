"""Where two rules meet, and where a preview must follow play."""

import pytest

from game.content.schema.scenario import LaidMine, ParkedVehicle
from game.model.orders import Drive, Feat, Fire, Launch, Move, Plant, Reload, Strike, Throw, UseDoor, Watch
from game.tactics.forecast import forecast
from game.tactics.preview.danger import path_danger
from game.tactics.preview.orders import blast_preview, fire_preview
from tests.arena import BEST, HIT, MISS, Arena


def previewed_and_played(arena, wish, action):
    """The mean damage of a's shot as shown beforehand, and as its event gives it."""
    ahead = forecast(arena.view("a"), [arena.order("a", wish)])
    shown = fire_preview(ahead, ahead.units[1], action)[0].harm.hundredths
    return shown, arena.load(then=MISS).turn(a=wish).events("shot")[0].expected


def test_shutting_a_door_between_wrestlers_ends_the_hold():
    arena = Arena("a/b .A.").load(then=HIT).turn(a=Strike(1001, style="wrestle"))
    assert arena["A"].held
    assert arena.turn(b=UseDoor((1, 0)))["A"].held is None


def test_a_preview_counts_melee_that_the_enemy_has_declared():
    arena = Arena("B....aA").give("A", Strike(1))
    assert "only at those it is fighting" in arena.refusal("a", Fire((1002,)))
    shown, played = previewed_and_played(arena, Fire((1001,)), Fire((1001,)))
    assert shown == played


def test_a_preview_drops_bracing_after_a_move():
    arena = Arena("a......A", "pool", a={"reaction": 75, "gear": ["heavy-laser"]}).give("a", Feat("brace"))
    shown, played = previewed_and_played(arena, (Move(((1, 0),)), Fire((1001,))), Fire((1001,)))
    assert shown == played


def test_dropping_prone_is_slow_whatever_gait_is_named():
    assert Arena("a...A", "pool").give("a", Move((), "dodge", prone=True))["a"].tempo.pace == "slow"


def test_a_missile_follows_its_target_behind_the_corner_that_it_leans_round():
    arena = Arena("a.......... .........#A", a=["missile-launcher", "missile-1"]).load(BEST)
    assert arena.turn(a=Launch("missile-1", (9, 0), 1001)).events("blast")[0].centre == (10, 1)


def test_a_watcher_who_comes_into_sight_is_seen_to_be_watching():
    arena = Arena("a..... #####. #####. #####A", "percentile", first=1).load(then=MISS).give("A", Watch(least=100))
    assert arena.give("a", arena.path("a", (5, 0))).view("a").declared[1001].order.action == Watch(least=100)


def test_a_passenger_whose_vehicle_has_moved_is_no_longer_shown_as_a_danger():
    cycle = ParkedVehicle(type="ground-cycle", at=(0, 0), side=0, crew=2)
    arena = Arena(".........A ab........", "percentile", vehicles=[cycle], a={"reaction": 100, "gear": ["auto-rifle"]})
    while arena.battle.prompt.units != (1,):
        arena.turn()
    arena.give("a", Watch()).give("b", Drive(((1, 0),))).until("A")
    assert path_danger(arena.view("A"), arena["A"], arena.path("A", (7, 0))) == []


def test_a_burst_keeps_the_targets_that_stay_when_its_first_has_gone():
    arena = Arena("a....BCA #######. #######. #######. #######. #######. #######. #######.").load(then=MISS)
    arena.turn(a=Fire((1001, 1002, 1003), burst=True, least=100), A=arena.path("A", (7, 7)))
    assert [shot.target for shot in arena.events("shot") if shot.cause == "attack"] == [1002, 1003]


def test_a_grenade_thrown_through_a_window_lands_where_its_spread_shows():
    action = Throw("smoke-grenade", (5, 0), 0)
    arena = Arena("a...o...A", turn_limit=1, a=["smoke-grenade"]).until("a")
    spread = arena.every_outcome(lambda a: a.turn(a=action), lambda a: a.events("blast")[0].centre, by_meaning=True)
    assert spread == blast_preview(arena.view("a"), arena["a"], action).landings


def test_an_anti_vehicle_guns_halved_miss_at_crew_does_not_hit_their_vehicle():
    vehicles = [
        ParkedVehicle(type="explorer", at=(0, 0), side=0, crew=3),
        ParkedVehicle(type="ground-cycle", at=(8, 0), side=1, crew=1),
    ]
    arena = Arena("......... ..abc...A", vehicles=vehicles)
    arena.load(lambda verdicts: next(v for v in verdicts if v.result == "too-small"))
    assert not arena.turn(a=Fire((1001,), "vehicle-cannon")).events("harm")


@pytest.mark.parametrize(
    "action", [Fire((1001,), power=10, second="auto-pistol"), Fire((1001,), power=1, second="auto-pistol")]
)
def test_a_second_weapon_cannot_join_the_turns_only_shot(action):
    assert "only one shot" in Arena("a....A", a=["ke-1000", "auto-pistol"]).refusal("a", action)


def test_two_walks_after_a_reload_are_a_run_and_refused():
    arena = Arena("a......A", "pool", a={"reaction": 75, "gear": ["auto-rifle"]}).load(then=MISS).turn(a=Fire((1001,)))
    arena.give("a", Reload()).give("a", Move(((1, 0),)))
    assert "running" in arena.refusal("a", Move(((2, 0),)))


def test_laying_a_mine_does_not_find_a_hidden_one():
    arena = Arena("a...#A", a=["mine"], mines=[LaidMine(type="mine", at=(1, 0), side=1)]).turn(a=Plant("mine", (1, 0)))
    assert (len(arena.truth.markers), len(arena.view("a").markers), arena.events("foiled")) == (2, 1, [])
