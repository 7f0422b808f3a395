import pytest

from game.content.errors import ContentError
from game.content.maps import check_map, load_map, parse_map, scenario_faults

FIELD = """\
grid = '''
1.......#...
........#...
...~~...####
...~~......2
'''
"""


@pytest.fixture
def faults(tmp_path):
    def check(text):
        (path := tmp_path / "map.toml").write_text(text, encoding="utf-8")
        return [f"{fault.place}: {fault.cause}" for fault in check_map(path)]

    return check


def test_all_faults_are_listed_at_once_with_their_lines(faults):
    text = """\
nmae = "Yard"
grid = '''

1.....#...
...0..#...
......###
.........2
'''
[[sides]]
squad = "ranger"
[[sides]]
[[sides.squad.units]]
gear = ["auto-rifel"]
[[vehicles]]
type = "ground-car"
[[vehicles]]
type = "ground-carr"
at = [6, 0]
haeding = "east"
[[goals]]
kind = "zone"
area = { from = [20, 0], to = [21, 1] }
"""
    assert faults(text) == [
        'line 1, nmae: unknown key "nmae"; did you mean "name"?',
        'line 5, grid: row 2 has the unknown character "0" at 3,1; did you mean "o"?',
        "line 6, grid: row 3 (y = 2) has 9 squares, but other rows have 10",
        'line 10, sides[1].squad: unknown squad "ranger"; did you mean "rangers"?',
        'line 13, sides[2].squad.units[1].gear: unknown gear "auto-rifel"; did you mean "auto-rifle"?',
        "line 14, vehicles[1].at: this is missing",
        'line 17, vehicles[2].type: unknown vehicle "ground-carr"; did you mean "ground-car"?',
        "line 18, vehicles[2].at: the vehicle at 6,0 is inside a wall",
        'line 19, vehicles[2].haeding: unknown key "haeding"; did you mean "heading"?',
        "line 22, goals[1].area: the area's corner at 21,1 is outside the map, which ends at 9,3",
    ]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("goals = [{kind='zone', area={from=[9,0], to=[11,1]}}]", "unreachable: no way on foot"),
        ("goals = [{kind='zone', area={from=[3,2], to=[4,3]}}]", "unreachable: no way on foot"),
        ("goals = [{kind='zone'}]", "needs an area"),
        ("goals = [{kind='zone', area=[1, 1, 2, 2]}]", "{ from = [x, y], to = [x, y] }"),
        ("goals = [{kind='survive'}]", "belongs to one side"),
        ("goals = [{kind='survive', side=1, count=99}]", "the battle ends after turn"),
        ("goals = [{kind='survive', side=1, otherwise=1}]", "another side"),
        ("goals = [{kind='tasks'}]", "asks for 1 of 0 tasks"),
        ("tasks = [{object='safe', at=[10, 0]}]", "the safe is unreachable"),
        ("tasks = [{object='safe', at=[1, 1], opens=[[8, 0]]}]", "no locked door"),
        ("tasks = [{object='bomb', at=[1, 1], deadline=4}]", "both an explosive and a deadline"),
        ("sides = [{starts=[[8, 0]]}]", "the start at 8,0 is inside a wall"),
        ("sides = [{starts=[[80, 0]]}]", "outside the map"),
        ("sides = [{facing='nroth'}]", 'did you mean "north"'),
        ("sides = [{}, {}, {}]", "side 3 has no start"),
        ("vehicles = [{type='ground-car', at=[7, 0]}]", "at 8,0 is inside a wall"),
        ("vehicles = [{type='ground-cycle', at=[3, 2]}]", "inside water"),
        ("vehicles = [{type='ground-car', at=[1, 0]}, {type='ground-cycle', at=[2, 1]}]", "already stands on 2,1"),
        ("vehicles = [{type='ground-cycle', at=[1, 1], crew=1}]", "needs a side"),
        ("vehicles = [{type='ground-cycle', at=[1, 1], crew=9, side=1}]", "does not fit"),
        ("vehicles = [{type='ground-cycle', at=[1, 1], speed=199}]", "top speed"),
        ("mines = [{type='mine', at=[1, 1], side=3}]", "there is no side 3"),
        ("mines = [{type='frag-grenade', at=[1, 1], side=1}]", "unknown mine"),
        ("structure = {wal=5}", 'did you mean "wall"'),
        ("kind = 'squad'", "not a map"),
        ("visibility = '20'", "whole number"),
    ],
)
def test_each_mistake_is_one_fault_that_names_its_cause(faults, entry, cause):
    (fault,) = faults(FIELD + entry)
    assert cause in fault


def test_a_hover_vehicle_may_start_on_water_and_a_goal_may_lie_behind_a_locked_door(faults):
    rest = "vehicles = [{type='hover-cycle', at=[3, 2]}]\ngoals = [{kind='zone', area={from=[9,0], to=[9,0]}}]"
    assert faults(FIELD.replace("#...", "L...", 1) + rest) == []


def test_want_of_room_is_a_fault_to_check_but_does_not_stop_a_map_from_loading(faults):
    assert parse_map("grid = '1.2'").field.rows == ("...",)
    assert "3 free squares for 12 units" in faults("grid = '1.2'")[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"grid = '{'.' * 257}'", "257 squares wide; the limit is 256"),
        ("grid = '''" + ".\n" * 257 + "'''", "257 rows; the limit is 256"),
        (FIELD + f"[[sides]]\nsquad.units = [{'{},' * 195}]", "201 units between them; the limit is 200"),
        (FIELD + "#" * 16 * 1024 * 1024, "over the limit of 16 MB"),
        (FIELD + "[[vehicles]]\n" * 200_000, "far more than fits in the limits"),
        ("name = 'Empty'", "a map needs a grid"),
        ("grid = ''", "no rows"),
    ],
    ids=["width", "height", "units", "bytes", "values", "no grid", "empty grid"],
)
def test_input_past_a_limit_is_refused(faults, text, cause):
    assert cause in faults(text)[0]


def test_the_largest_map_is_accepted(faults):
    rows = ["1" + "." * 255, *["." * 256] * 254, "." * 255 + "2"]
    assert faults("grid = '''" + "\n".join(rows) + "'''") == []


def test_a_control_character_in_a_grid_is_not_echoed():
    with pytest.raises(ContentError, match="U\\+001B") as refusal:
        parse_map('grid = "1.\\u001b.2"')
    assert "\x1b" not in str(refusal.value)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [((), "from 1 to 256"), (("..", "."), "row 2 has 1"), (("1.",), "unknown character"), (("..",), "outside the map")],
)
def test_a_scenario_from_a_record_is_checked_as_a_map_is(rows, cause):
    sound = load_map("crossroads")
    field = type(sound.field).model_validate(sound.field.model_dump() | {"rows": rows})
    assert scenario_faults(sound, "record") == []
    assert cause in scenario_faults(sound.model_copy(update={"field": field}), "record")[0].cause


def test_a_scenario_needs_a_squad_for_each_side():
    sound = load_map("crossroads")
    (fault,) = scenario_faults(sound.model_copy(update={"squads": sound.squads[:1]}), "record")
    assert "2 sides, but squads for 1" in fault.cause
