"""Ground, care, vehicles and goals: each order is chosen in a small position where it pays."""

from dataclasses import replace

import pytest

from game.bots import make_bot
from game.content.schema.scenario import Goal, ParkedVehicle, Task
from game.grid.geometry import metres_between
from game.model import orders
from game.model.components import Charge, Cloud, Conditions, Position
from game.model.orders import Move
from game.model.snapshots import Marker
from game.tactics.line_of_sight import sees
from game.tactics.preview.orders import drive_preview
from tests.arena import Arena
from tests.bots.helpers import altered, end_of, every_rulebook, expert, of_kind, order_of, play, room, zone

# Ground


@every_rulebook
def test_it_takes_cover_from_which_it_can_still_shoot(rules):
    gun, grid = expert("auto-rifle"), "a..........~....\n...........~...B\n..=........~...A"
    arena = Arena(grid, rules, first=int(rules == "column"), A=gun, B=gun, goals=zone((0, 0), (1, 2)))
    assert of_kind(play(arena, 1), orders.Fire)
    assert arena["a"].square == (1, 2)


def test_the_wounded_pull_back_where_the_fresh_stand_and_fight():
    gun, grid = expert("auto-rifle"), "...#......\n...#......\n...#......\n....a....A"
    arena = Arena(grid, first=1, A=gun, a=gun)
    assert isinstance(order_of(arena).action, orders.Fire)
    hurt = order_of(arena, view=altered(arena, "a", health=replace(arena["a"].health, points=12)))
    assert not sees(arena.truth, arena["A"], replace(arena["a"], position=Position(end_of(arena, hurt))))


def test_it_works_round_an_enemys_cover():
    arena = Arena(
        ".......\n.......\n....=..\na...=A.\n....=..\n.......\n.......",
        A=["knife"],
        a=expert("gyrojet-rifle", species="vrusk"),
    )
    play(arena, 2)
    shots = [event for _, event in arena.battle.journal if event.kind == "shot"]
    assert shots and shots[-1].origin[0] >= 5


def test_pinned_in_the_open_it_lies_down():
    arena = Arena("a" + "." * 15 + "A", goals=zone((0, 0)), first=1, A=expert("auto-rifle"))
    assert order_of(arena).move == Move(prone=True)


def test_it_dodges_over_a_short_way_under_fire():
    grid = "a....." + "~" * 12 + "A"
    arena = Arena(grid, a=["knife"], first=1, A=expert("auto-rifle"), goals=zone((3, 0)))
    assert order_of(arena).move.gait == "dodge"


def test_it_steps_out_of_a_declared_throw():
    arena = Arena("\n".join(["." * 9] * 4 + ["a.......A"] + ["." * 9] * 4), A=["frag-grenade"], goals=zone((0, 4)))
    arena.give("A", orders.Throw("frag-grenade", (0, 4)))
    assert metres_between(end_of(arena, order_of(arena)), (0, 4)) > 3


@every_rulebook
@pytest.mark.parametrize("thing", [Charge("frag-grenade", 1, 1), Cloud("fire", ((0, 0), (1, 0)), 9)])
def test_it_leaves_a_live_charge_or_a_fire(rules, thing):
    arena = Arena("a.....#A", rules, goals=zone((0, 0)))
    view = arena.until("a").view("a")
    view.place(Marker(10_000, Position((0, 0)), thing))
    assert end_of(arena, order_of(arena, view=view))[0] > 1


@every_rulebook
def test_it_gets_out_of_vacuum_and_shuts_the_door_on_it(rules):
    arena = Arena("HHHHHHHHHHH\n_,a,/,,,#AH\nHHHHHHHHHHH", rules, ship=True, goals=zone((6, 1)))
    assert orders.UseDoor((4, 1)) in play(arena, 2)
    assert not arena.truth.terrain.has(arena.truth.vacuum, arena["a"].square)


@every_rulebook
def test_it_finds_an_enemy_who_hides(rules):
    arena = Arena(
        room("a...#....#...", "....#.##.#.#.", "....#.#..#.#.", "......#....#A"), rules, a=expert("auto-rifle")
    )
    assert of_kind(play(arena, 6), orders.Fire)


# Care and music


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


# Vehicles

ROAD = "." * 44


@every_rulebook
def test_it_boards_drives_to_the_zone_and_gets_out(rules):
    grid = "\n".join(["a" + ROAD + "#A", "." + ROAD + "##", "." + ROAD + "##", "." + ROAD + "##"])
    goals = zone(*((x, y) for x in range(41, 45) for y in range(4)))
    arena = Arena(
        grid,
        rules,
        vehicles=[ParkedVehicle(type="ground-car", at=(1, 1))],
        goals=goals,
        a=expert("auto-pistol", species="dralasite"),
    )
    kinds = [part.kind for part in play(arena, 9)]
    assert kinds.index("board") < kinds.index("drive") < kinds.index("leave")
    assert arena.truth.scores[0] and arena.vehicle.hull.points == arena.truth.catalogue.vehicles["ground-car"].hull


@every_rulebook
def test_it_rams_an_enemy_on_the_road(rules):
    car = ParkedVehicle(type="ground-car", at=(0, 1), side=0, crew=1, speed=10)
    arena = Arena(
        "\n".join(["a" + ROAD, "." * 8 + "A" + ROAD[8:], "." + ROAD]), rules, vehicles=[car], a=expert("knife")
    )
    preview = drive_preview(arena.until("a").view("a"), arena["a"], order_of(arena).move)
    assert preview.rams and not preview.collision


@every_rulebook
def test_a_gunner_stays_aboard_and_fires_the_mounted_gun(rules):
    truck = ParkedVehicle(type="gun-truck", at=(1, 1), side=0, crew=2)
    arena = Arena("ab.........~.\n...........~.\n...........~A", rules, vehicles=[truck], a=["knife"], b=["knife"])
    assert of_kind(play(arena, 1), orders.Fire)[0].weapon == "pintle-gun"


# Goals


@every_rulebook
@pytest.mark.parametrize(
    "details",
    [
        {"goals": zone((12, 0))},
        {"goals": [Goal(kind="break-out", title="Hold", side=0, squares=[(12, 0)])]},
        {"goals": [Goal(kind="escort", title="Hold", side=0, squares=[(12, 0)])]},
        {
            "goals": [Goal(kind="tasks", title="Hold", side=0)],
            "tasks": [Task(title="Hack", object="console", at=(12, 0), side=0)],
        },
    ],
    ids=lambda details: details["goals"][0].kind,
)
def test_it_wins_by_the_maps_goal(rules, details):
    arena = Arena("a............HA", rules, a=expert("auto-rifle"), **details)
    play(arena, 12)
    assert (arena.battle.outcome.winner, arena.battle.outcome.reason) == (0, "Hold")


def test_it_stands_guard_over_the_enemys_exit():
    arena = Arena("a" + "." * 24 + "+A", goals=[Goal(kind="break-out", title="Out", side=1, squares=[(22, 0)])])
    play(arena, 3)
    assert metres_between(arena["a"].square, (22, 0)) <= 12


def test_it_goes_for_the_enemys_vip():
    goals = [Goal(kind="escort", title="Out", side=1, squares=[(0, 0)])]
    arena = Arena(
        "......A\na......\n......B", a=["gyrojet-rifle"], B={"gear": ["auto-rifle"], "vip": True}, goals=goals
    )
    assert order_of(arena).action.targets[0] == arena.ids["B"]


def test_a_side_that_need_only_survive_does_not_go_looking_for_the_enemy():
    arena = Arena(
        "a" + "." * 24 + "#\n" + "#" * 23 + "..#\n" + "#" * 23 + "#.A",
        goals=[Goal(kind="survive", title="Live", side=0, count=5)],
    )
    play(arena, 5)
    assert arena.battle.outcome.winner == 0 and arena["a"].square[0] <= 6


def test_it_sweeps_a_zone_in_which_an_unseen_enemy_stops_it_scoring():
    goals = [Goal(kind="zone", title="Hold", squares=[(0, 0), (6, 0)], count=3)]
    arena = Arena("a..#..A\n...#...\n...#...\n.......", goals=goals, a=expert("auto-rifle"))
    assert of_kind(play(arena, 8), orders.Fire)


def test_the_camper_stays_near_its_start_where_the_veteran_makes_for_the_goal():
    def reached(level):
        arena = Arena("a" + "." * 30 + "#A", goals=zone((28, 0)))
        play(arena, 4, level)
        return metres_between((0, 0), arena["a"].square)

    assert reached("camper") <= 20 < reached("veteran")
