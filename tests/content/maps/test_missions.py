import json
import re
from pathlib import Path

import pytest

from game.content.errors import ContentError
from game.content.maps import check_map, load_map, parse_map, with_squads
from tests.missions import mission_text

GRID = "a.=.+..A b...#..B"
AREA = "area = { from = [1, 0], to = [1, 1] }"
PAGE = Path(__file__).parents[3] / "docs" / "missions.md"


def trigger(when="turn = 1", do='say = "Hi"', more=""):
    return f"triggers = [{{ when = {{ {when} }}, do = {{ {do} }}{more} }}]"


def goals(*tables):
    return "goals = [" + ", ".join(f"{{ side = 1, {table} }}" for table in tables) + "]"


KILL = "kind = 'kill', unit = 'A'"


@pytest.mark.parametrize(
    ("top", "fault"),
    [
        (goals("kind = 'kill'"), "goals[1].unit: this is missing"),
        (goals("kind = 'protect', unit = 'Z'"), 'goals[1].unit: unknown unit of this team "Z"'),
        (goals(f"{KILL}, count = 2"), "goals[1].count: the goal is unreachable: it asks for 2 of 1 units"),
        (goals(f"{KILL}, item = 'x'"), 'goals[1].item: a goal of kind "kill" has no item'),
        (goals(f"{KILL}, hidden = true", "kind = 'survive'"), "goals[1].hidden: nothing reveals this goal"),
        (goals(f"{KILL}, after = 'Take out A'"), "goals[1].after: these goals wait for each other"),
        (goals(f"{KILL}, after = 'Hold uot'", "kind = 'survive'"), 'unknown goal "Hold uot"; did you mean "Hold out"'),
        (goals(f"{KILL}, optional = true, required = true"), "goals[1].optional: a goal is either"),
        (goals("kind = 'rescue'"), "needs a unit with captive = true"),
        (goals(f"kind = 'retrieve', {AREA}"), "needs an item with a name"),
        (goals("kind = 'destroy', at = [1, 0]"), "goals[1].at: there is no wall, door, window or cover there"),
        (goals("kind = 'destroy', vehicle = 'explorer'"), 'goals[1].vehicle: unknown vehicle on this map "explorer"'),
        (goals(f"kind = 'points', hold = 2, {AREA}"), "goals[1].hold: the goal is unreachable"),
        (trigger("trun = 1"), 'triggers[1].when.trun: unknown key "trun"; did you mean "turn"'),
        (
            trigger("turn = 1, flag = 'x'"),
            "triggers[1].when: a table holds exactly one condition",
        ),
        (trigger("turn = 31"), "triggers[1].when.turn: this turn never comes"),
        (trigger("turn = 1, side = 1"), "triggers[1].when.side: this does not go with turn"),
        (trigger("door = [0, 0]"), "triggers[1].when.door: there is no door at 0,0"),
        (trigger("falls = 'Z'"), 'triggers[1].when.falls: unknown unit "Z"'),
        (trigger("alarm = 3"), "triggers[1].when.alarm: there is no side 3"),
        (trigger("flag = 'x'"), 'triggers[1].when.flag: unknown flag "x"'),
        (trigger("enters = { from = [0, 0], to = [9, 9] }"), "triggers[1].when.enters: the area's corner at 9,9"),
        (trigger(more=", if = 'x'"), 'triggers[1].if: unknown flag "x"'),
        (trigger(do="to = 1"), "triggers[1].do[1]: a table holds exactly one action, one of say, arrive"),
        (trigger(do=f"arrive = 'raider', side = 2, {AREA}"), 'do[1].arrive: unknown squad "raider"; did you mean'),
        (trigger(do=f"arrive = 'raiders', {AREA}"), "triggers[1].do[1].side: this is missing"),
        (trigger(do="terrain = 'rubbel', at = [1, 0]"), "do[1].terrain: must be a terrain such as"),
        (trigger(do="explode = 'tnt', at = [1, 0]"), 'do[1].explode: unknown explosive "tnt"'),
        (trigger(do="add_goal = { kind = 'kill', side = 1, unit = 'Z' }"), "do[1].add_goal.unit: unknown enemy unit"),
        (trigger(do="reveal = 'Take out A'") + "\n" + goals(KILL), "is known from the start"),
        (trigger("flag = 'x'", "set = 'X'", ", repeat = true"), "triggers[1].repeat: this is a loop"),
        ("items = [{ at = [4, 1], gear = 'knife' }]", "items[1].at: the item at 4,1 is inside a wall"),
        ("items = [{ at = [1, 1] }]", "items[1].gear: give either gear"),
        ("labels = [{ at = [9, 1], text = 'Far' }]", "labels[1].at: the square at 9,1 is outside the map"),
        (f"exits = [{{ side = 3, {AREA} }}]", "exits[1].side: there is no side 3"),
    ],
)
def test_a_fault_is_reported_once_with_its_line_place_and_cause(top, fault):
    with pytest.raises(ContentError) as caught:
        parse_map(mission_text(GRID, top=top), "m.toml")
    (found,) = map(str, caught.value.faults)
    assert found.startswith("m.toml: line 1, ") and fault in found


def test_a_ring_with_a_delay_is_no_loop_and_a_trigger_can_open_the_way_to_a_goal():
    ring = trigger("flag = 'x'", "set = 'x'", ", repeat = true, delay = 1")
    assert parse_map(mission_text(GRID, top=ring)).triggers[0].delay == 1
    beyond = goals("kind = 'zone', area = { from = [2, 0], to = [2, 0] }")
    assert parse_map(mission_text("a#.A", top=beyond + "\n" + trigger(do="terrain = ':', at = [1, 0]"))).triggers


def test_another_squad_keeps_the_units_that_goals_and_triggers_name():
    scenario = parse_map(mission_text(GRID + " ........", top=goals(KILL) + "\n" + trigger("falls = 'b', side = 1")))
    squads = with_squads(scenario, [scenario.catalogue.squads["marksmen"]] * 2).squads
    assert "b" in [unit.name for unit in squads[0].units] and "A" in [unit.name for unit in squads[1].units]


def test_the_manuals_mission_is_sound(tmp_path):
    (path := tmp_path / "m.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1])
    assert check_map(path) == [] and list(load_map(path).goals) == ["free-clerk", "carry-out-ledger", "take-out-warden"]


def tiled(folder, *objects):
    """Each object is a class, a name, a box in squares, and its properties."""
    starts = [("start", "", (0, 0, 1, 3), {"side": "1"}), ("start", "", (9, 0, 1, 3), {"side": "2"})]
    placed = [
        {"id": id, "type": kind, "name": name}
        | dict(zip(("x", "y", "width", "height"), (32 * figure for figure in box), strict=True))
        | {"properties": [{"name": key, "type": "string", "value": value} for key, value in properties.items()]}
        for id, (kind, name, box, properties) in enumerate([*objects, *starts], 1)
    ]
    size = {"width": 10, "height": 6, "tilewidth": 32, "tileheight": 32, "orientation": "orthogonal", "tilesets": []}
    (folder / "m.tmj").write_text(
        json.dumps({"type": "map", **size, "layers": [{"type": "objectgroup", "objects": placed}]})
    )
    return folder / "m.tmj"


def test_tiled_objects_say_the_same(tmp_path):
    do = '[{ say = "Ambush" }, { arrive = "raiders", side = 2 }, { reveal = "Loot" }]'
    scenario = load_map(
        tiled(
            tmp_path,
            ("trigger", "", (4, 0, 2, 1), {"side": "1", "do": do, "delay": "1"}),
            ("retrieve", "Loot", (0, 5, 1, 1), {"side": "1", "hidden": "True", "item": '["Plans"]'}),
            ("capture-point", "Hills", (2, 2, 2, 1), {"hold": "2"}),
            ("capture-point", "Hills", (6, 2, 1, 1), {}),
            ("mission-item", "Plans", (5, 5, 1, 1), {}),
            ("item", "", (6, 5, 1, 1), {"gear": "frag-grenade", "count": "2"}),
            ("label", "Yard", (3, 3, 3, 1), {}),
            ("exit", "", (0, 4, 1, 1), {"side": "2"}),
        )
    )
    (trap,), (hills,), (loot,) = scenario.triggers, scenario.field.goals, scenario.hidden_goals
    assert (trap.when.area, trap.when.side, trap.do[1].area, trap.delay) == (((4, 0), (5, 0)), 0, trap.when.area, 1)
    assert (hills.points, hills.hold, loot.targets) == ((((2, 2), (3, 2)), ((6, 2),)), 2, ("Plans",))
    assert [(item.at, item.title, item.count) for item in scenario.items] == [((5, 5), "Plans", 1), ((6, 5), "", 2)]
    assert (scenario.field.labels[0].at, scenario.field.exits[0].squares) == ((4, 3), ((0, 4),))


def test_in_tiled_a_fault_names_its_object_and_another_games_objects_are_passed_over(tmp_path):
    box, warnings = (4, 0, 1, 1), []
    objects = [("trigger", "", box, {"do": "{ say = "}), ("trigger", "", box, {"do": "{ alert = 4 }"})]
    faults = check_map(tiled(tmp_path, *objects, ("exit", "", box, {"to": "level 2"})), warn=warnings.append)
    assert [fault.place.split(",")[0][:8] for fault in faults] == ["object 1", "object 2"]
    assert (
        "not a TOML value" in faults[0].cause
        and "no side 4" in faults[1].cause
        and "the exit is not used" in warnings[0]
    )
