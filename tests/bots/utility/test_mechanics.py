"""Each mechanic in a position where it pays, and the dangers that a bot keeps away from."""

from dataclasses import replace

import pytest

from game import Battle, load_map, make_bot
from game.bots.base import BotRandom
from game.bots.utility.actions.explosives import explosive_options
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import Situation
from game.bots.utility.profile import load_profile
from game.content.schema.scenario import Goal, ParkedVehicle
from game.model import orders
from game.model.view import Ghost
from tests.arena import Arena
from tests.bots.helpers import altered, every_rulebook, expert, of_kind, order_of, play, room, zone

by_unit = pytest.mark.parametrize("rules", ["percentile", "pool"])


def shared_zone(*squares):
    return [Goal(kind="zone", title="Hold", squares=squares, count=8)]


def survey_of(arena, level="veteran"):
    view = arena.until("a").view("a")
    situation = Situation(view, arena.battle.prompt, load_profile(level, view.rules), 1, BotRandom(1))
    survey = PositionSurvey(situation, view.units[arena.ids["a"]])
    for foe in survey.feared:
        survey.add_enemy(foe)
    return survey


@by_unit
def test_it_covers_the_gap_that_an_enemy_must_come_through(rules):
    grid = room("a.........#~~~", "...........,,,", "..........#~,,", "..........#~,,", "..........#~,A")
    arena = Arena(grid, rules, goals=shared_zone((1, 1)))
    view = arena.until("a").view("a")
    view.ghosts[arena.ids["A"]] = Ghost(arena["A"], view.turn)
    action = order_of(arena, view=view).action
    assert isinstance(action, orders.Cover) and action.centre[0] > 9


def test_with_the_initiative_lost_it_fires_at_will():
    grid, goals = "a=.....~..A\n.......~...\n.......~..B", zone((0, 0))
    unarmed = {"A": [], "B": [], "a": ["gyrojet-rifle"], "goals": goals}
    actions = {type(order_of(Arena(grid, "column", first=first, **unarmed)).action) for first in (0, 1)}
    assert actions == {orders.Fire, orders.Watch}


def test_it_splits_its_fire_between_two_who_are_nearly_down():
    grid = "a.=...A\n" + ".......\n" * 6 + "......B"
    arena = Arena(grid, "percentile", a=expert("gyrojet-rifle"), goals=zone((0, 0)))
    view = altered(arena, "A", health=replace(arena["A"].health, points=1))
    view.place(replace(view.units[arena.ids["B"]], health=replace(arena["B"].health, points=1)))
    assert set(order_of(arena, view=view).action.targets) == {arena.ids["A"], arena.ids["B"]}


def test_it_sets_a_long_fuse_where_enemies_will_arrive():
    grid = ".....a...\n.........\n" + ".....#...\n" * 2 + ".....#.AB\n.....#.C."
    arena = Arena(grid, "percentile", a=expert("frag-grenade"), A=[], B=[], C=[], goals=shared_zone((2, 4)))
    view = arena.until("a").view("a")
    for enemy in view.enemies:
        view.place(replace(enemy, tempo=replace(enemy.tempo, gone=True)))
    prompt = arena.battle.prompt
    situation = Situation(view, prompt, load_profile("veteran", view.rules), 1, BotRandom(1))
    options = list(explosive_options(PositionSurvey(situation, view.units[arena.ids["a"]])))
    assert [option.action.square for option in options if option.action.fuse] == [(2, 4)]


@every_rulebook
def test_it_breaches_a_wall_that_is_far_to_walk_round(rules):
    grid = "a.#..HH\n" + "..#..HH\n" * 40 + ".....HH\nHHHHHHA"
    arena = Arena(grid, rules, a=expert("auto-pistol", *["td-19"] * 4), goals=zone((3, 0), (4, 0)))
    assert of_kind(play(arena, 1), orders.Plant)


@every_rulebook
def test_it_sees_a_heavy_missile_through(rules):
    gunner = expert("missile-launcher", "high-explosive-missile-2", strength=90)
    arena = Arena("a" + "~" * 24 + "A", rules, a=gunner, A=[])
    assert len(of_kind(play(arena, 2), orders.Launch)) == 2 and not arena["a"].kit.items


@every_rulebook
def test_it_drives_at_full_speed_on_a_long_road_and_stops_in_time(rules):
    grid = "ab" + "." * 110 + "HH\n" + ("." * 112 + "HH\n") * 2 + "H" * 113 + "A"
    car = ParkedVehicle(type="ground-car", at=(3, 0), side=0, crew=2)
    arena = Arena(grid, rules, vehicles=[car], goals=zone((105, 1)))
    whole = arena.vehicle.hull.points
    drives = of_kind(play(arena, 9), orders.Drive)
    assert max(len(drive.path) for drive in drives) > 20
    assert arena.truth.scores[0] and arena.vehicle.hull.points == whole


@pytest.mark.parametrize("gear", [["frag-grenade"], ["missile-launcher", "missile-1"], ["shattering-fugue"]])
def test_it_fears_grenades_missiles_and_music(gear):
    def feared(*items):
        return survey_of(Arena("a~~~~~~~A", "percentile", A=expert("auto-pistol", *items))).close[0]

    assert feared(*gear) > feared() == 0


def test_it_opens_differently_from_seed_to_seed():
    def opening(seed):
        battle = Battle(load_map("crossroads"), "column", 1)
        given = make_bot("veteran", seed).decide(battle.view(battle.prompt.side), battle.prompt)
        return tuple(order.move for order in given)

    assert len({opening(seed) for seed in range(4)}) > 2
