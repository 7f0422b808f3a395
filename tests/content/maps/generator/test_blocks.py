from collections import Counter

import pytest

from game.content.library import load_library
from game.content.maps import check_map, map_names
from game.content.maps.blocks import list_blocks
from game.content.maps.box import Box
from game.content.maps.generator import SETTINGS, Request, generate_map
from game.content.maps.generator.ground.assembly import Ground
from game.content.maps.generator.ground.canvas import Part
from game.content.maps.generator.ground.routes import flaw
from game.editor.files import MapFile
from game.grid.terrain import Terrain

DAIRY = """
name = "Dairy"
briefing = "the dairy"
grid = '''
###o###
#,=,=,;
#=,,,=#
#,=,=,#
###+###
'''
labels = [{ text = "Goal", at = [3, 2] }, { text = "Way in", at = [3, 4] }, { text = "way-in", at = [6, 1] }]
"""


def block(name):
    return next(each for each in list_blocks() if each.name == name)


def test_every_setting_has_blocks_for_goals_and_zones_and_several_plots():
    counts = Counter(each.setting for each in list_blocks())
    assert set(counts) == {"", *SETTINGS} and min(counts[name] for name in SETTINGS) >= 10
    for name, setting in SETTINGS.items():
        assert all(any(each.marked(mark) for each in list_blocks(None, name)) for mark in ("goal", "zone", "loot"))
        assert len(setting.plots) >= 4


def test_marks_stay_on_their_tiles_as_a_block_turns_and_mirrors():
    house = block("farmhouse")
    assert house.turned(4) == house == house.mirrored().mirrored()
    assert (house.turned().width, house.turned().marked("goal")) == (9, [(6, 6)])
    for posed in (house.turned(1), house.mirrored(), house.mirrored().turned(3)):
        tiles = posed.tiles_at((10, 20))
        assert [tiles[at] for at in posed.marked("way-in", (10, 20))] == [";", "+", "L"]


def test_a_block_passes_check_opens_in_the_editor_and_is_no_map_to_play():
    house, warnings = block("farmhouse"), []
    assert [fault for each in list_blocks() for fault in check_map(each.path, warn=warnings.append)] == warnings == []
    assert house.rows[2] in MapFile.open(house.path).document.text
    assert "farmhouse" not in map_names()


def test_check_names_what_would_leave_a_block_unused(tmp_path):
    path = tmp_path / "maps/blocks/fram/dairy.toml"
    path.parent.mkdir(parents=True)
    path.write_text(DAIRY.replace('"way-in"', '"way-inn"'))
    folder, label, ways = (fault.cause for fault in check_map(path))
    assert 'did you mean "farm"' in folder and 'did you mean "way-in"' in label and "two kinds" in ways


def test_a_mods_block_is_used_and_a_mod_that_is_called_blocks_keeps_its_maps(tmp_path):
    mod = tmp_path / "blocks"
    (mod / "maps/blocks/farm").mkdir(parents=True)
    for file in ("maps/blocks/farm/dairy.toml", "maps/yard.toml"):
        (mod / file).write_text(DAIRY)
    library = load_library([mod])
    assert {"dairy", "yard"} & set(map_names(library)) == {"yard"}
    assert any("the dairy" in generate_map(Request("farm", seed, "rescue"), library) for seed in range(20))


@pytest.mark.parametrize(
    ("start", "bridges", "change", "expected"),
    [
        (0, (1, 12), {}, ""),
        (0, (1,), {}, "one route"),
        (0, (1, 2), {}, "one route"),
        (24, (1, 12), {}, "no approach"),
        (0, (1, 12), {";": "#", "L": "#"}, "one way in"),
        (0, (1, 12), {"=": ",", "o": "#", "*": "."}, "no cover"),
    ],
)
def test_ground_is_turned_down_for_each_flaw(start, bridges, change, expected):
    heart = Part(block("farmhouse"), (30, 2))
    river = Terrain("." * 44 if y in bridges else "." * 11 + "~" + "." * 32 for y in range(14))
    rows = river.changed(heart.block.tiles_at(heart.corner)).rows
    terrain = Terrain(row.translate(str.maketrans(change)) for row in rows)
    assert (
        flaw(Ground(terrain, [heart], Box(0, 0, 43, 13), heart, Box(start, 5, start + 1, 7), None), roomy=True)
        == expected
    )
