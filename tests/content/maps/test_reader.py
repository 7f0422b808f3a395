import textwrap
from pathlib import Path

import pytest

from game.content.errors import ContentError
from game.content.library import load_library, stock_catalogue
from game.content.maps import load_map, map_names, parse_map, with_squads
from game.grid.geometry import Direction

SAMPLE = Path(__file__).with_name("sample.toml")
YARD = """\
name = "Café Yard"
grid = '''
############
#11...=..22#
#11.#+#..22#
#11.#,o.*22#
############
'''
"""


def grid(rows, rest=""):
    return parse_map(f"grid = '''\n{rows}\n'''\n{rest}")


def test_a_grid_alone_gets_stock_squads_and_no_goal_but_to_be_last_standing():
    yard = parse_map(YARD)
    assert [squad.name for squad in yard.squads] == ["rangers", "raiders"]
    assert yard.field.goals == ()
    assert yard.field.rows[2] == "#...#+#....#"
    assert set(yard.field.sides[1].starts) == {(x, y) for x in (9, 10) for y in (1, 2, 3)}


def test_the_sample_map_always_opens():
    depot = load_map(SAMPLE)
    field = depot.field
    assert (field.title, field.rules, field.theme, field.weather) == ("Zoë's Depot", "pool", "snow", "night")
    assert (field.visibility, field.ship, field.initiative, field.turn_limit) == (16, False, "side", 20)
    assert field.structure == {"door": 12}
    assert field.sides[0].starts[0] == (1, 3) and field.sides[0].facing is Direction.EAST
    assert field.sides[1].ambushed and depot.squads[1].units[0].gear == ("ke-1000", "optics")
    assert [(car.at, car.side, car.crew, car.speed) for car in depot.vehicles] == [((1, 4), 0, 2, 6)]
    assert [(mine.at, mine.side) for mine in depot.mines] == [((10, 3), 1)]
    assert [(task.skill, task.side, task.opens, task.deadline) for task in field.tasks] == [
        ("technician", 0, ((5, 3),), 0),
        ("demolitions", None, (), 9),
    ]
    assert field.goals[0].squares == ((6, 3), (7, 3), (7, 4))
    assert [(goal.kind, goal.side, goal.count, goal.otherwise) for goal in field.goals] == [
        ("zone", None, 5, None),
        ("tasks", 0, 2, 1),
        ("escort", 0, 1, None),
        ("break-out", 1, 1, None),
        ("survive", 1, 15, None),
    ]


SAVED = {
    "crlf": YARD.replace("\n", "\r\n").encode(),
    "byte-order mark": YARD.encode("utf-8-sig"),
    "utf-16": YARD.replace("\n", "\r\n").encode("utf-16"),
    "indented": textwrap.indent(YARD, "    ").encode(),
    "unevenly indented": YARD.replace("\n#11.#+", "\n\t#11.#+").encode(),
    "blank lines": YARD.replace("'''\n#", "'''\n\n  \n#").replace("#\n'''", "#\n\n\n'''").encode(),
    "trailing spaces": YARD.replace("\n", " \t\n").encode(),
    "capital keys": YARD.replace("grid", "GRID").replace("name", "Name").encode(),
    "capital window": YARD.replace(",o.", ",O.").encode(),
}


@pytest.mark.parametrize("title", ["Señor Niño", "naïve", "Peña", "Ångström"])
def test_a_map_in_a_code_page_is_refused(title, tmp_path):
    (path := tmp_path / "yard.toml").write_bytes(YARD.replace("Café Yard", title).encode("cp1252"))
    with pytest.raises(ContentError, match=r"line \d: .*save it as UTF-8"):
        load_map(path)


@pytest.mark.parametrize("way", SAVED)
def test_a_map_reads_the_same_however_it_was_saved(way, tmp_path):
    (path := tmp_path / "Café Yard.toml").write_bytes(SAVED[way])
    assert load_map(path) == parse_map(YARD)


def test_words_are_read_in_any_case_and_spelling():
    scenario = grid(
        "1....\n.....\n....2",
        "Turn-Limit = 9\nRulebook = 'POOL'\n[[Sides]]\nName = 'Красные'\nSquad = 'Lancers'\n"
        "[[vehicles]]\ntype = 'Ground Car'\nat = [2, 0]\nheading = 'NW'",
    )
    assert (scenario.field.turn_limit, scenario.field.rules, scenario.squads[0].name) == (9, "pool", "lancers")
    assert scenario.field.sides[0].name == "Красные"
    assert (scenario.vehicles[0].type, scenario.vehicles[0].heading) == ("ground-car", Direction.NORTH_WEST)


@pytest.mark.parametrize(
    ("rows", "starts"),
    [
        ("#", [(0, 0), (0, 0)]),
        (".....\n.....\n.....", [(0, 1), (4, 1)]),
        (".\n.\n.", [(0, 0), (0, 2)]),
        (".#....#", [(2, 0), (5, 0)]),
    ],
)
def test_a_grid_without_starts_gets_them_at_opposite_ends_with_one_warning(rows, starts):
    warnings = []
    field = parse_map(f"grid = '''{rows}'''", warn=warnings.append).field
    assert [side.starts[0] for side in field.sides] == starts
    assert len(warnings) == 1 and "no starts" in warnings[0]


def test_a_start_has_the_footing_that_lies_round_it():
    assert grid(",,,,#---\n111,#-2-\n111,#---").field.rows == (",,,,#---", ",,,,#---", ",,,,#---")


def test_starts_are_taken_in_an_order_that_turns_with_the_map():
    west, east = (side.starts for side in grid("11....22\n11....22\n11....22").field.sides)
    assert [(7 - x, 2 - y) for x, y in west] == list(east)
    assert west[0] == (1, 1)


def test_hull_in_the_void_is_a_ship_unless_the_map_says_otherwise():
    assert (grid("_H1,2H_").field.ship, grid("_H1,2H_").field.theme) == (True, "ship")
    assert not grid("_H1,2H_", "ship = false").field.ship
    assert not grid("H1,2H").field.ship


def test_sides_with_the_same_squad_are_told_apart_by_number():
    assert [side.name for side in grid("1.2.3").field.sides] == ["Rangers 1", "Raiders", "Rangers 3"]


def test_a_wrong_map_name_gets_a_suggestion():
    with pytest.raises(ContentError, match='did you mean "crossroads"'):
        load_map("crosroads")


def test_a_map_in_the_data_folder_is_found_by_name_and_never_replaces_a_shipped_one(data_folder):
    (data_folder / "maps").mkdir(parents=True)
    for name in ("My Yard.TOML", "crossroads.toml"):
        (data_folder / "maps" / name).write_text(YARD, encoding="utf-8")
    library = load_library()
    assert "my-yard" in map_names(library)
    assert [load_map(name, library).field.title for name in ("CROSSROADS", "crossroads-mine")] == [
        "Crossroads",
        "Café Yard",
    ]


def test_the_gear_file_beside_a_mods_map_is_not_listed_as_a_map(tmp_path):
    (mod := tmp_path / "mod").mkdir()
    (mod / "yard.toml").write_text(YARD, encoding="utf-8")
    (mod / "kit.toml").write_text('kind = "gear"\n[tools.spyglass]\noptics = true', encoding="utf-8")
    assert set(map_names(load_library([mod]))) - set(map_names()) == {"yard"}


def test_other_squads_may_take_the_field_if_there_is_room():
    lancers = stock_catalogue().squads["lancers"]
    assert [squad.name for squad in with_squads(parse_map(YARD), [None, lancers]).squads] == ["rangers", "lancers"]
    with pytest.raises(ContentError, match="no room"):
        with_squads(parse_map(YARD), [None, lancers.model_copy(update={"units": lancers.units * 10})])
