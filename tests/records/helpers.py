"""A small battle for the tests of records, matches and commands."""

import json
from functools import cache

from game.content.maps import parse_map
from game.match import Match, bot_seats
from game.records import RecordWriter, read_record

YARD = """
name = "Yard"
turn_limit = 8
grid = '''
##############
#1....=.....2#
#1...##.....2#
#1......*...2#
#............#
##############
'''
[[sides]]
name = "West"
[[sides.squad.units]]
name = "Ash"
skills = { projectile = 3, grenades = 2 }
gear = ["auto-rifle", "frag-grenade"]
[[sides.squad.units]]
name = "Birch"
skills = { projectile = 2 }
gear = ["auto-pistol", "skeinsuit"]

[[sides]]
name = "East"
[[sides.squad.units]]
name = "Yew"
skills = { projectile = 3, grenades = 2 }
gear = ["auto-rifle", "frag-grenade"]
[[sides.squad.units]]
name = "Zoë"
skills = { projectile = 2 }
gear = ["auto-pistol", "skeinsuit"]

[[goals]]
kind = "zone"
area = { from = [5, 3], to = [8, 4] }
"""
RULEBOOKS = ("column", "percentile", "pool")


@cache
def yard():
    return parse_map(YARD)


@cache
def fought(rules="column", seed=1):
    """The record of a battle between bots, of at least three turns."""
    for each in range(seed * 100, seed * 100 + 50):
        with Match(yard(), bot_seats(["random", "recruit"]), rules, each) as match:
            match.play_out()
            if match.battle.turn >= 3:
                return match.record()
    raise AssertionError("every battle in the yard ends within two turns")


def as_data(record):
    return json.loads(RecordWriter().encode(record))


def from_data(data):
    return read_record(json.dumps(data).encode(), "yard.json")


def events_of(data, kind):
    """The stored events of one kind in the first segment, to be changed in place."""
    return [event for _, event in data["segments"][0]["events"] if event["kind"] == kind]


def pass_until(match, turn):
    """People give no orders until that turn or the end."""
    match.play_out()
    while match.waiting and match.battle.turn < turn:
        match.submit([])
        match.play_out()
