import base64
import gzip
import json
import os
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest

from game.content.io.paths import ASSETS
from game.content.maps import check_map, load_map
from game.content.maps.tiled import TERRAINS
from game.content.maps.tiled.compression import zstd
from game.grid.geometry import Direction

TEMPLATE = ASSETS / "tiled" / "template.tmx"
EXPORTS = sorted(Path(__file__).with_name("exports").iterdir())
"""The template as Tiled 1.8.2 itself wrote it with `--export-map`, in each of its encodings."""
TILESET = """<tileset firstgid="1" name="test" tilecount="5">
  <tile id="0" type="Wall"/><tile id="1" class="low_cover"/><tile id="2" type="tree"/>
  <tile id="3" type="wall"><properties><property name="Terrain" value="deep water"/></properties></tile>
</tileset>"""
STARTS = '<object id="91" type="start" name="1" x="0" y="0"/><object id="92" type="start-2" x="75" y="35"/>'


def battle_of(path):
    scenario = load_map(path)
    return scenario.field.model_dump(exclude={"name"}), scenario.squads, scenario.vehicles


def layer(*gids, width=8, height=4):
    cells = ",".join(map(str, [*gids, *[0] * (width * height - len(gids))]))
    return f'<layer name="L" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>'


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return f'<layer width="8" height="4"><data encoding="base64" compression="{compression}">{text}</data></layer>'


@pytest.fixture
def tmx(tmp_path):
    """A map of 8 × 4 tiles of 10 pixels, without the attributes that older versions of Tiled left out."""

    def write(body="", objects=STARTS, attributes='orientation="orthogonal" width="8" height="4"'):
        body += f"<objectgroup>{objects}</objectgroup>"
        text = f'<map {attributes} tilewidth="10" tileheight="10">{TILESET}{body}</map>'
        (path := tmp_path / "map.tmx").write_text(text, encoding="utf-8")
        return path

    return write


def test_the_template_is_a_whole_battle():
    warnings = []
    assert check_map(TEMPLATE, warn=warnings.append) == warnings == []
    scenario = load_map(TEMPLATE)
    assert scenario.field.rows[4] == "...+,=,o..----...###...."
    assert set(scenario.field.sides[0].starts) == {(x, y) for x in (1, 2) for y in (9, 10, 11)}
    assert scenario.field.goals[0].squares == tuple((x, y) for y in range(6, 10) for x in range(9, 15))
    assert [(cycle.at, cycle.heading) for cycle in scenario.vehicles] == [
        ((0, 12), Direction.NORTH),
        ((23, 3), Direction.SOUTH),
    ]


def test_the_shipped_tileset_has_every_terrain():
    text = (ASSETS / "tiled" / "terrain.tsx").read_text(encoding="utf-8")
    assert [name for name in TERRAINS if f'type="{name}"' not in text] == []


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)
def test_each_form_that_tiled_writes_gives_the_same_battle(path):
    assert battle_of(path) == battle_of(TEMPLATE)


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
def test_the_template_survives_a_round_trip_through_tiled(tmp_path):
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "CACHE")}
    environment = os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"}
    there, back = tmp_path / "there.tmj", tmp_path / "back.tmx"
    for form, source, target in (("json", TEMPLATE, there), ("tmx", there, back)):
        subprocess.run(["tiled", "--export-map", form, source, target], env=environment, check=True, timeout=120)
        assert battle_of(target) == battle_of(TEMPLATE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_tiled_file_saved_again_by_notepad_reads_the_same(encoding, tmp_path):
    text = TEMPLATE.read_text(encoding="utf-8").replace("My battle", "Zoë")
    shutil.copy(TEMPLATE.with_name("terrain.tsx"), tmp_path)
    (path := tmp_path / "MAP.TMX").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert (load_map(path).field.title, load_map(path).field.rows) == ("Zoë", load_map(TEMPLATE).field.rows)


def test_the_topmost_tile_with_a_terrain_decides_and_the_property_outranks_the_class(tmx):
    assert load_map(tmx(layer(0, 1, 1, 1, 4) + layer(0, 0, 2, 3))).field.rows[0] == ".#=#~..."


def test_tiles_without_terrain_and_missing_starts_each_give_one_warning(tmx):
    warnings = []
    field = load_map(tmx(layer(3, 5, 3, 5), objects='<object type="start"/>'), warn=warnings.append).field
    assert field.rows[0] == "........" and [side.starts[0][0] for side in field.sides] == [0, 7]
    assert len(warnings) == 2 and "count as ground" in warnings[0] and "no starts" in warnings[1]


@pytest.mark.parametrize(
    ("shape", "squares"),
    [
        ('x="19" y="11" width="22" height="8">', [(2, 1), (3, 1)]),
        ('x="31" y="29"><point/>', [(3, 2)]),
        ('x="20" y="0" width="20" height="10" rotation="90">', [(1, 0), (1, 1)]),
        ('x="20" y="20" width="10" height="10" gid="5">', [(2, 1)]),
        ('x="0" y="0"><polygon points="0,0 24,0 0,24"/>', [(0, 0), (1, 0), (0, 1)]),
        ('x="1" y="1" width="28" height="28"><ellipse/>', [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]),
        (
            'x="1" y="1" width="38" height="28"><capsule/>',
            [(1, 0), (2, 0), *[(x, 1) for x in range(4)], (1, 2), (2, 2)],
        ),
        ('x="0" y="0"><polyline points="0,0 24,0 0,24 1,1"/>', [(0, 0), (1, 0), (0, 1)]),
    ],
)
def test_an_object_covers_the_squares_whose_centres_are_inside_it(tmx, shape, squares):
    (zone,) = load_map(tmx(objects=f'{STARTS}<object type="zone" {shape}</object>')).field.goals
    assert list(zone.squares) == squares


def test_an_object_takes_what_it_lacks_from_its_template_in_either_format(tmx, tmp_path):
    properties = [{"name": "heading", "value": "west"}, {"name": "side", "type": "int", "value": 1}]
    car = {"type": "vehicle", "name": "ground-car", "width": 20, "height": 20, "properties": properties}
    (tmp_path / "car.tj").write_text(json.dumps({"type": "template", "object": car}))
    own = '<properties><property name="side" value="2"/><property name="tint" type="color" value=""/></properties>'
    (parked,) = load_map(tmx(objects=f'{STARTS}<object template="car.tj" x="30" y="10">{own}</object>')).vehicles
    assert (parked.type, parked.at, parked.heading, parked.side) == ("ground-car", (3, 1), Direction.WEST, 1)


def zone_of(tmx, attributes, inside="", body=""):
    (zone,) = load_map(tmx(body, f'{STARTS}<object type="zone" {attributes}>{inside}</object>')).field.goals
    return list(zone.squares)


@pytest.mark.parametrize(
    ("points", "squares"),
    [
        ("15,15 45,15", [(1, 1), (2, 1), (3, 1), (4, 1)]),
        ("10,20 40,20", [(1, 2), (2, 2), (3, 2)]),
        ("80,-90 80,20", [(7, 0), (7, 1)]),
        ("0,30 30,0", [(2, 0), (1, 1), (0, 2)]),
        ("5,5 25,5 25,25", [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]),
    ],
)
def test_a_polyline_covers_the_squares_that_it_passes_through(tmx, points, squares):
    assert zone_of(tmx, "", f'<polyline points="{points}"/>') == squares


@pytest.mark.parametrize(("own", "squares"), [("", [(1, 0), (1, 1)]), ('rotation="0"', [(2, 0), (3, 0)])])
def test_an_instances_rotation_overrides_its_templates_even_if_it_is_zero(tmx, tmp_path, own, squares):
    (tmp_path / "t.tx").write_text('<template><object width="20" height="10" rotation="90"/></template>')
    assert zone_of(tmx, f'template="t.tx" x="20" y="0" {own}') == squares


def test_a_capsule_can_come_from_a_json_template(tmx, tmp_path):
    (tmp_path / "t.tj").write_text(json.dumps({"object": {"width": 38, "height": 28, "capsule": True}}))
    assert len(zone_of(tmx, 'template="t.tj" x="1" y="1"')) == 8


@pytest.mark.parametrize("form", ["xml", "json"])
def test_a_tilesets_offset_moves_its_tiles_and_grows_with_an_object(tmx, tmp_path, form):
    xml = '<tileset tilewidth="10" tileheight="10"><tileoffset x="10" y="3"/><tile id="0" type="wall"/></tileset>'
    table = {"tilewidth": 10, "tileheight": 10, "tileoffset": {"x": 10, "y": 3}, "tiles": [{"id": 0, "type": "wall"}]}
    (tmp_path / "moved").write_text(xml if form == "xml" else json.dumps(table))
    tileset = '<tileset firstgid="9" source="moved"/>'
    assert load_map(tmx(tileset + layer(0, 0, 9))).field.rows[0] == "...#...."
    assert zone_of(tmx, 'gid="9" x="0" y="20" width="20" height="10"', body=tileset) == [(2, 1), (3, 1)]


@pytest.mark.parametrize("form", ["xml", "json"])
def test_a_list_property_is_read_or_else_warned_of(tmx, tmp_path, form):
    xml = """<template><object><properties><property name="tags" type="list"><item value="x"/></property>
      <property name="opens" type="list"><item value="2,0"/>
        <item type="list"><item type="int" value="3"/><item type="int" value="0"/></item>
      </property></properties></object></template>"""
    pair = {"type": "list", "value": [{"type": "int", "value": 3}, {"type": "int", "value": 0}]}
    lists = {"tags": [{"type": "string", "value": "x"}], "opens": [{"type": "string", "value": "2,0"}, pair]}
    table = {"object": {"properties": [{"name": name, "type": "list", "value": lists[name]} for name in lists]}}
    (tmp_path / "t").write_text(xml if form == "xml" else json.dumps(table))
    doors = '<tileset firstgid="9"><tile id="0" type="locked-door"/></tileset>' + layer(0, 0, 9, 9)
    warnings = []
    path = tmx(doors, f'{STARTS}<object type="console" template="t" x="35" y="25"/>')
    assert load_map(path, warn=warnings.append).field.tasks[0].opens == ((2, 0), (3, 0))
    assert ['the list "tags" is not used' in warning for warning in warnings] == [True]


def test_a_fault_in_an_object_names_the_object(tmx):
    (fault,) = check_map(tmx(layer(0, 1), f'{STARTS}<object id="7" type="vehicle" name="ground-cycle" x="12" y="2"/>'))
    assert (fault.place, fault.cause) == ('object 7 "ground-cycle", at', "the vehicle at 1,0 is inside a wall")


@pytest.mark.parametrize("orientation", ["isometric", "hexagonal", "staggered"])
def test_a_map_that_is_not_orthogonal_is_refused_by_name(tmx, orientation):
    (fault,) = check_map(tmx(attributes=f'orientation="{orientation}" width="8" height="4"'))
    assert orientation in fault.cause


ZEROS = bytes(4_000_000)
REFUSED = {
    "zlib bomb": (packed(zlib.compress(ZEROS), "zlib"), "unpacks past"),
    "gzip bomb": (packed(gzip.compress(ZEROS), "gzip"), "unpacks past"),
    "gzip bomb behind a sound part": (packed(gzip.compress(bytes(128)) + gzip.compress(ZEROS), "gzip"), "unpacks past"),
    "zstd bomb": (packed(zstd.compress(ZEROS), "zstd"), "unpacks past"),
    "zstd bomb behind a sound part": (packed(zstd.compress(bytes(128)) + zstd.compress(ZEROS), "zstd"), "unpacks past"),
    "damaged data": (packed(b"nonsense", "zlib"), "damaged"),
    "cut zstd": (packed(zstd.compress(bytes(range(128)))[:-9], "zstd"), "damaged"),
    "short data": (packed(bytes(12), ""), "3 tiles, not 8 × 4"),
    "huge layer": ('<layer width="99999" height="99999"/>', "the limit is 256 × 256"),
    "unknown tile": (layer(6), "tile 6 is in none"),
    "missing tileset": ('<tileset firstgid="9" source="gone.tsx"/>', "its file is missing"),
    "deep groups": ("<group>" * 2000 + "</group>" * 2000, "nested more than"),
    "broken XML": ("<layer>", "not valid XML"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_or_oversized_tile_data_is_refused_with_the_cause(tmx, case):
    body, cause = REFUSED[case]
    (fault,) = check_map(tmx(body))
    assert cause in fault.cause


def test_an_infinite_map_may_not_span_more_than_the_limit(tmx):
    chunks = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (-(10**9), 10**9))
    (fault,) = check_map(tmx(f'<layer><data encoding="csv">{chunks}</data></layer>', attributes='infinite="1"'))
    assert "the limit is 256" in fault.cause


def test_xml_entities_are_refused_before_they_are_expanded(tmp_path):
    (path := tmp_path / "map.tmx").write_text('<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map>&b;</map>')
    (fault,) = check_map(path)
    assert "entities" in fault.cause


@pytest.mark.parametrize("written", ['value="0.5"', 'value=" 0,5"', 'type="float" value="0.5"'])
def test_gravity_and_a_tasks_turns_are_read_however_they_are_typed(tmx, written):
    turns = '<properties><property name="turns" value="3"/></properties>'
    body = f'<properties><property name="Gravity" {written}/></properties>' + layer()
    field = load_map(tmx(body, f'{STARTS}<object id="1" type="safe" x="35" y="15">{turns}</object>')).field
    assert (field.gravity, field.tasks[0].turns) == (50, 3)
