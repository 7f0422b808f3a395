"""Short bot matches on a small map, live and recorded."""

from functools import cache

from game.content.maps import parse_map
from game.match import Match, bot_seats

YARD = """
name = "Yard"
turn_limit = 3
grid = '''
..............................................
.11...=..........#............................
.11..............#......=.....22..............
.11....*.........#............22..............
.................#............22..............
..........................*...................
..............................................
..............................................
'''
"""


@cache
def yard():
    return parse_map(YARD)


def bot_match(rules="column", seed=1):
    return Match(yard(), bot_seats(["veteran", "veteran"]), rules, seed)


@cache
def recorded(rules="column"):
    with bot_match(rules) as match:
        match.play_out()
        return match.record()
