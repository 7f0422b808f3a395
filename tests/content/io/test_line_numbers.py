import tomllib

import pytest

from game.content.io.line_numbers import LineIndex
from game.content.io.paths import MAPS
from game.content.library import Library, check_file, stock_catalogue
from game.content.maps import check_map

TEXT = """briefing = '''
[[sides]]
name = "not a key"
'''
vehicles = [  # [a comment, with = signs]
  { type = "a, [b]", at = [1, 2.5] },

  { type = 'c', at = [
    3,
    4], "Top Speed" = 5 },
]
[[sides]]
squad.units = [{}, {},
  { gear = ["x",
            "y"] }]
[[ sides ]]
[[sides.squad.units]]
[[sides.squad.units]]
name = "Ash"
[weapons."Big Gun".pool]
area = { from = 1, list = [
], to = 2 }
"""


@pytest.mark.parametrize(
    ("place", "line"),
    [
        ("name", None),
        ("vehicles", 5),
        ("vehicles[1].at", 6),
        ("vehicles[2].missing", 8),
        ("vehicles[2].at[2]", 10),
        ("vehicles[2].top_speed", 10),
        ("sides[1].name", 12),
        ("sides[1].squad.units[2]", 13),
        ("sides[1].squad.units[3].gear[2]", 15),
        ("sides[2].squad.units[2].name", 19),
        ("weapons.big-gun.range", 20),
        ("weapons.big-gun.pool.area[1].to", 22),
    ],
)
def test_a_place_has_its_own_line_or_that_of_the_nearest_holder(place, line):
    assert tomllib.loads(TEXT)
    assert LineIndex(TEXT).line(place) == line


def test_each_sides_heading_is_found_in_the_shipped_maps():
    for path in MAPS.glob("*.toml"):
        text = path.read_text(encoding="utf-8")
        lines = [number for number, line in enumerate(text.split("\n"), 1) if line == "[[sides]]"]
        assert [LineIndex(text).line(f"sides[{n + 1}]") for n in range(len(lines))] == lines


def test_a_fault_in_a_maps_inline_table_has_its_line(tmp_path):
    units = '[[sides]]\nsquad.units = [\n{},\n{ strength = "x" },\n]'
    (path := tmp_path / "map.toml").write_text(f"grid = '11......222222'\n{units}")
    assert check_map(path)[0].place == "line 5, sides[1].squad.units[2].strength"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('kind = "gear"\n\n[weapons.Zap]\nlike = "auto-rifle"\npoints = "x"', "line 5, weapons.zap.points"),
        ('kind = "gear"\n[weapons]\n\nzap = { like = "nothing" }', "line 4, weapons.zap.like"),
        ('kind = "gear"\n\n[wepons.zap]', "line 3, wepons"),
        ('kind = "rules"\n[numbers]\nturn_limit = 0', "line 3, numbers.turn_limit"),
        ('kind = "squad"\nunits = [\n{},\n{ gear = ["zap"] }]', "line 4, units[2].gear"),
        ('\nkind = "gears"', "line 2, kind"),
    ],
)
def test_a_fault_in_a_mod_has_its_line(tmp_path, text, place):
    (path := tmp_path / "mod.toml").write_text(text)
    assert [fault.place for fault in check_file(path, Library(stock_catalogue()))] == [place]
