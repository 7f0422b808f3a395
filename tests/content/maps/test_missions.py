"""The shipped missions, and a small one that uses a little of everything."""

import pytest

from game.content.errors import ContentError
from game.content.maps import load_map, map_names, parse_map, with_squads
from game.match import Match, bot_seats
from game.match.players import bot_lineup
from tests.arena import RULES
from tests.missions import mission_text

MISSIONS = [
    "bar-the-doors",
    "burning-season",
    "cell-nine",
    "dust-run",
    "garden-party",
    "high-water",
    "kestrel-hill",
    "lights-out",
    "notice-to-quit",
    "pay-day",
    "pump-seven",
    "slow-fuse",
    "spare-parts",
    "strays",
    "stretcher-party",
    "the-pumphouse",
    "the-sleeper",
    "the-toll",
    "thin-air",
    "two-keys",
]
HOSTAGE = """
turn_limit = 5
grid = '''
..*.....*.........*...........
11..*....####o####o######.....
11.......#,,,,,#,,,,#,,,#..*..
11...=...+,,=,,+,,,,L,,,#.....
.....=...#,,,,,#,,,,#,,,#.....
..*......o,,,,,###+######..=..
.........#,,=,,,,,,,,,,,+..=..
...**....###+####o#######.....
------------------------------
------------------------------
'''

[[sides]]
name = "Rescuers"
team = 1
briefing = "She is in the east cell."
deploy = { from = [0, 0], to = [3, 5] }
squad = "rangers"

[[sides]]
name = "Guards"
bot = "Recruit"
squad.units = [
    { name = "Sentry", at = [10, 8], facing = "west", unaware = true, patrol = [[10, 8], [24, 8]] },
]

[[units]]
name = "Doctor"
side = 1
at = [22, 3]
captive = true
vip = true
wounds = 55
prone = true

[[tasks]]
object = "console"
title = "Cell lock"
at = [16, 2]
opens = [[20, 3]]

[[items]]
at = [11, 2]
gear = "auto-pistol"

[[labels]]
at = [22, 2]
text = "Cell 9"

[[goals]]
kind = "escort"
side = 1
after = "Cell lock"
area = { from = [0, 8], to = [1, 9] }

[[goals]]
kind = "kill"
side = 2
unit = "Doctor"

[[triggers]]
when = { turn = 4 }
do = [{ say = "A truck pulls up." }, { arrive = "raiders", side = 2, area = { from = [27, 8], to = [29, 9] } }]

[[triggers]]
when = { enters = { from = [20, 2], to = [23, 4] }, side = 1 }
do = [{ alert = 2 }]

[[triggers]]
when = { door = [20, 3] }
do = { say = "The alarm howls." }

[[triggers]]
when = { task = "Cell lock" }
do = { say = "Thank you" }
"""


def test_the_missions_are_told_from_the_plain_maps():
    assert [name for name in map_names() if load_map(name).is_mission] == MISSIONS


@pytest.mark.parametrize("name", MISSIONS)
def test_a_mission_keeps_its_own_units_whichever_squads_are_chosen(name):
    scenario = load_map(name)
    changed = with_squads(scenario, [scenario.catalogue.squads["marksmen"]] * len(scenario.squads))
    for side in range(len(scenario.squads)):
        vips = [[unit for unit in each.troopers(side).values() if unit.vip] for each in (scenario, changed)]
        kept = [unit for unit in changed.squads[side].units if unit in scenario.squads[side].units]
        assert vips[0] == vips[1] and len(changed.squads[side].units) == 6 + len(kept)


def test_the_first_two_seats_of_two_keys_are_allies_who_each_have_a_console():
    field = load_map("two-keys").field
    assert field.teams == ((0, 1), (2,)) and [task.side for task in field.tasks] == [0, 1]


@pytest.mark.parametrize("rules", RULES)
def test_a_hostage_rescue_can_be_written_and_played(rules):
    scenario = parse_map(HOSTAGE)
    with Match(scenario, bot_seats(bot_lineup((), scenario)), rules, 1, deploy=True) as match:
        while match.busy:
            match.advance()
        events = [event for _, event in match.battle.journal]
        assert match.battle.outcome and not match.failures
    assert "A truck pulls up." in [event.text for event in events if event.kind == "message"]
    assert {len(event.figures) for event in events if event.kind == "arrival"} == {6}


def test_a_side_s_bot_is_the_default_and_never_a_file():
    scenario = parse_map(HOSTAGE)
    assert bot_lineup((), scenario) == ["veteran", "recruit"]
    assert bot_lineup(("elite", "random"), scenario) == ["elite", "random"]
    with pytest.raises(ContentError, match=r'sides\[2\].bot.*"elite"'):
        parse_map(mission_text("a#A", 'bot = "mine.py"'))
