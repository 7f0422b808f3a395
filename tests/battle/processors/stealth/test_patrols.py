"""Patrols among friends: nobody who stands on a route holds a guard up for good."""

import pytest

from game.content.schema.scenario import ParkedVehicle
from game.grid.geometry import Direction
from tests.arena import Arena

SENTRY = {"gear": [], "unaware": True, "facing": Direction.EAST}


def columns(rows, turns, to=11, **more):
    """Where A, which patrols along the top row, ends each turn. The other capitals stand guard."""
    sheets = {letter: SENTRY for letter in "BCDEFG" if letter in rows}
    arena = Arena(f"{rows} {'#' * 12} a{'.' * 11}", A=SENTRY | {"patrol": [(0, 0), (to, 0)]}, **sheets, **more)
    return [arena.turn()["A"].square[0] for _ in range(turns)]


@pytest.mark.parametrize(
    ("row", "ends"),
    [
        ("A..........B", [5, 10, 10, 5, 0]),
        ("A.........BC", [5, 9, 9, 4, 0]),
        ("A.......BCDE", [5, 7, 7, 2, 0]),
    ],
)
def test_a_patrol_turns_back_as_near_to_a_taken_waypoint_as_it_can_get(row, ends):
    assert columns(row, 5) == ends


def test_a_patrol_goes_round_a_file_of_friends():
    assert 11 in columns("ABCDEFG..... ............", 4)


def test_a_patrol_skips_a_waypoint_that_friends_shut_off():
    assert columns("A..BCDEFG...", 4) == [2, 2, 0, 2]


def test_a_patrol_goes_round_a_vehicle_that_stands_behind_a_friend():
    car = [ParkedVehicle(type="ground-car", at=(3, 0))]
    assert 11 in columns("A.B......... ............ ............", 5, vehicles=car)
