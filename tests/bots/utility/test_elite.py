"""What the elite sees and the veteran does not, each in a position where they part ways."""

from dataclasses import replace

from game.bots.base import rng_for
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import Situation
from game.bots.utility.profile import load_profile
from game.content.schema.scenario import ParkedVehicle
from game.model.orders import Leave, Order, Throw, Watch
from tests.arena import Arena
from tests.bots.helpers import altered, expert, order_of, zone


def test_it_ends_a_move_prone_in_the_open():
    def dives(level):
        arena = Arena("a....." + "~" * 20 + "A", "pool", A=expert("auto-rifle"), a=["knife"], goals=zone((2, 0)))
        move = order_of(arena, level=level).move
        return bool(move.path and move.prone)

    assert dives("elite") and not dives("veteran")


def test_moving_last_a_wounded_unit_fires_on_a_mover_and_then_hides():
    def scoots(level, points):
        grid = "..##......~.......\n" * 4 + ".a........~......A"
        arena = Arena(grid, a=expert("gyrojet-rifle"), A=expert("auto-rifle"), goals=zone((1, 0)), withdrawal=False)
        arena.give("A", arena.path("A", (14, 4), "walk"))
        wounded = altered(arena, "a", health=replace(arena["a"].health, points=points))
        order = order_of(arena, view=wounded, level=level)
        return bool(order.move and isinstance(order.action, Watch) and order.action.least)

    assert scoots("elite", 3) and not scoots("elite", 45)
    assert not any(scoots("veteran", points) for points in (3, 12, 45))


def test_cover_that_the_enemy_can_walk_round_is_worth_less():
    def expected_fire(level, flank):
        grid = "\n".join([flank] * 3 + ["a=~.A"] + [flank] * 3)
        arena = Arena(grid, "pool", A=expert("auto-rifle"), goals=zone((0, 3))).until("a")
        prompt = arena.battle.prompt
        situation = Situation(arena.view("a"), prompt, load_profile(level, "pool"), 1, rng_for(1, prompt))
        survey = PositionSurvey(situation, situation.field.units[arena.ids["a"]])
        survey.add_enemy(*survey.foes)
        return survey.incoming[0]

    walkable, flooded = ".....", "..~~~"
    assert expected_fire("elite", walkable) > expected_fire("elite", flooded)
    assert expected_fire("veteran", walkable) == expected_fire("veteran", flooded) > 0


def situation_of(arena, level):
    prompt = arena.battle.prompt
    return Situation(arena.view("a"), prompt, load_profile(level, arena.battle.rules), 1, rng_for(1, prompt))


def test_it_throws_no_grenade_where_a_declared_path_leaves_its_sight():
    def throws(level):
        grid = "a.......A..\n##########.\n..........."
        arena = Arena(grid, a=expert("frag-grenade"), goals=zone((0, 0)), withdrawal=False)
        arena.give("A", arena.path("A", (4, 2), "run"))
        return isinstance(order_of(arena, level=level).action, Throw)

    assert throws("veteran") and not throws("elite")


def test_a_watcher_who_fires_on_one_mover_has_nothing_left_for_the_next():
    def feared(level):
        arena = Arena("a..........A\nb...........", A=expert("auto-rifle"), goals=zone((5, 0)))
        arena.give("A", Watch("auto-rifle"))
        situation = situation_of(arena.until("a"), level)
        situation.commit(Order(arena.ids["a"], arena.path("a", (4, 0), "walk")))
        survey = PositionSurvey(situation, situation.field.units[arena.ids["b"]])
        survey.add_enemy(*survey.foes)
        return survey.incoming.max()

    assert feared("veteran") > feared("elite") == 0


def test_a_lone_driver_gets_out_near_the_goal():
    def stays_aboard(level):
        car = ParkedVehicle(type="ground-car", at=(1, 1), side=0, crew=1)
        arena = Arena("\n".join(["a" + "." * 28 + "A", *["." * 30] * 3]), vehicles=[car], goals=zone((16, 1)))
        return not isinstance(order_of(arena, level=level).action, Leave)

    assert stays_aboard("veteran") and not stays_aboard("elite")
