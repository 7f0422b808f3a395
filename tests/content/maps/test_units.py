"""Teams, deployment areas and placed units in map files."""

import pytest

from game import Battle, ContentError
from game.content.maps import parse_map, with_squads
from game.content.squads import read_squad
from game.grid.geometry import Direction
from game.model.orders import Carry, Order
from tests.arena import RULES

MISSION = """
grid = '''
..........#.....
..........#.....
..........+.....
..........#.....
'''
[[sides]]
team = 2
briefing = "She is in the east cell."
deploy = { from = [0, 0], to = [2, 3] }
squad = "rangers"

[[sides]]
squad.units = [
    { name = "Sentry", at = [12, 0], Facing = "W", prone = true, wounds = 50, unaware = true, patrol = [[12, 3]] },
]

[[sides]]
team = 2
starts = [[5, 0]]
squad.units = [{ name = "Guide" }]

[[units]]
name = "Doctor"
side = 1
at = [8, 3]
vip = true
"""


def test_teams_are_named_by_their_first_side_and_a_side_without_one_is_alone():
    with Battle(parse_map(MISSION)) as battle:
        view = battle.view(0)
    assert [view.team_of(side) for side in range(3)] == [0, 1, 0]
    assert [view.hostile(0, other) for other in (0, 1, 2, None)] == [False, True, False, True]


@pytest.mark.parametrize(("rules", "points", "full"), [("column", 23, 45), ("pool", 11, 22)])
def test_a_unit_starts_where_and_as_the_map_says(rules, points, full):
    scenario = parse_map(MISSION)
    with Battle(scenario, rules) as battle:
        units = {unit.sheet.name: unit for unit in battle.view(None).units.values()}
    sentry = units["Sentry"]
    assert (sentry.square, sentry.position.facing, sentry.position.prone) == ((12, 0), Direction.WEST, True)
    assert (sentry.health.points, sentry.health.full) == (points, full)
    assert (units["Doctor"].side, units["Doctor"].square, units["Doctor"].sheet.vip) == (0, (8, 3), True)
    assert scenario.troopers(1)[sentry.id].patrol == ((12, 3),)


def test_the_public_map_holds_no_briefing_of_a_side_and_no_hidden_square():
    other = MISSION.replace("east cell", "west cell").replace("at = [12, 0]", "at = [14, 1]")
    assert parse_map(other).field == parse_map(MISSION).field
    assert parse_map(MISSION).briefings == ("She is in the east cell.", "", "")


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("at = [8, 3]", "at = [10, 3]", "units[1].at", "is inside a wall"),
        ("at = [8, 3]", "at = [10, 2]", "units[1].at", "is inside a door"),
        ("at = [8, 3]", "at = [12, 0]", "units[1].at", "already stands on 12,0"),
        ("side = 1", "side = 4", "units[1].side", "there is no side 4"),
        ("side = 1", "", "units[1].side", "this is missing"),
        ("vip = true", 'gear = ["auto-rifel"]', "units[1].gear", "auto-rifle"),
        ("vip = true", "captiv = true", "units[1].captiv", "captive"),
        ("wounds = 50", "wounds = 101", "sides[2].squad.units[1].wounds", "at most 100"),
        ("wounds = 50", "wounds = 100", "sides[2].squad.units[1]", "cannot be a captive or a guard"),
        ("[[12, 3]]", "[[40, 3]]", "sides[2].squad.units[1].patrol", "outside the map"),
        ("to = [2, 3]", "to = [2, 9]", "sides[1].deploy", "outside the map"),
        ("team = 2\nstarts", "deploy = { from = [2, 3], to = [4, 3] }\nstarts", "sides[3].deploy", "an enemy's area"),
        ("squad.units = [\n", "team = 2\nsquad.units = [\n", "sides[3].team", "nobody to fight"),
    ],
)
def test_a_fault_has_its_place_and_cause(old, new, place, cause):
    with pytest.raises(ContentError) as caught:
        parse_map(MISSION.replace(old, new), "mission.toml")
    (fault,) = caught.value.faults
    assert fault.file == "mission.toml" and fault.place.startswith("line ") and fault.place.endswith(place)
    assert cause in fault.cause


def test_a_squad_file_cannot_place_its_units():
    with pytest.raises(ContentError, match="only a unit that is written in a map"):
        read_squad({"units": [{"at": [1, 1]}]}, parse_map(MISSION).catalogue, "mine.toml")


def test_another_squad_keeps_the_maps_own_units_and_takes_over_the_posts():
    scenario = parse_map(MISSION)
    raiders = scenario.catalogue.squads["raiders"]
    changed = with_squads(scenario, [raiders, raiders, None])
    first, second, *_ = changed.squads[1].units
    assert (first.name, first.at, first.patrol, first.wounds) == (raiders.units[0].name, (12, 0), ((12, 3),), 0)
    assert (second.at, second.unaware) == (None, True)
    assert [unit.name for unit in changed.troopers(0).values() if unit.vip] == ["Doctor"]


def test_the_one_to_be_escorted_stays_on_her_square_whichever_squad_is_chosen():
    scenario = parse_map("""
grid = ".............................2"
sides = [{ starts = [[0, 0], [1, 0], [15, 0]], squad.units = [{}, {}, { name = "Doctor", vip = true }] }]
goals = [{ kind = "escort", side = 1, area = { from = [0, 0], to = [1, 0] } }]
""")
    lone = read_squad({"units": [{"name": "Star", "vip": True}]}, scenario.catalogue, "lone.toml")
    for squad in (lone, scenario.catalogue.squads["rangers"]):
        with Battle(with_squads(scenario, [squad, None])) as battle:
            vips = [(unit.sheet.name, unit.square) for unit in battle.view(0).friends if unit.sheet.vip]
        assert vips == [("Doctor", (15, 0))]


def test_another_squad_keeps_those_whom_goals_and_triggers_are_about():
    scenario = parse_map("""
grid = "1............................2"
sides = [
    { squad.units = [{ name = "Envoy" }, { name = "Porter" }] },
    { squad.units = [{ name = "Colonel" }, { name = "Aide" }, { name = "Signaller" }] },
]
goals = [
    { kind = "escort", side = 1, area = { from = [20, 0], to = [20, 0] } },
    { kind = "kill", side = 1, unit = "colonel" },
]
triggers = [{ when = { falls = "Signaller" }, do = [{ say = "The radio is dead." }] }]
""")
    lone = read_squad({"units": [{"name": "Hired"}]}, scenario.catalogue, "lone.toml")
    escort, guards = with_squads(scenario, [lone, lone]).squads
    assert [(unit.name, unit.vip) for unit in escort.units] == [("Envoy", True), ("Hired", False)]
    assert [unit.name for unit in guards.units] == ["Colonel", "Hired", "Signaller"]


@pytest.mark.parametrize("rules", RULES)
def test_a_unit_with_100_wounds_lies_unconscious_and_can_be_carried(rules):
    text = 'grid = "1..#2"\nunits = [{ name = "Odo", side = 1, at = [1, 0], wounds = 100 }]\n'
    text += 'sides = [{ squad.units = [{ name = "Ox" }] }, { squad.units = [{ name = "Foe" }] }]'
    with Battle(parse_map(text), rules, 1) as battle:
        ox, odo = (next(u for u in battle.view(0).units.values() if u.sheet.name == name) for name in ("Ox", "Odo"))
        assert odo.unconscious and odo.position.prone and odo.health.aided
        while battle.prompt.side != 0:
            battle.submit([])
        assert battle.prompt.units == (ox.id,)
        battle.submit([Order(ox.id, action=Carry(odo.id))])
        while battle.view(0).turn < 9:
            battle.submit([])
        carried = battle.view(0).units[odo.id]
        assert carried.unconscious and carried.square == ox.square
