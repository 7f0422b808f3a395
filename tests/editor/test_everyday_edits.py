import pytest

from game.content.library import stock_catalogue
from game.content.maps.box import Box
from game.editor import clipboard, entry_edits, forms, shapes
from game.editor.checking import check_document
from game.editor.document import MapDocument
from game.editor.options import usual_value

STOCK = stock_catalogue()
POST = """grid = '''
1.......
.#+.....
........
........
.......2
'''
sides = [{ squad = { units = [{ name = "A" }] } }, { squad = { units = [{ name = "B", at = [3, 2] }] } }]

[weapons.zap]
like = "auto-rifle"

# The sentry
[[units]]
name = "Sentry"
side = 2
at = [1, 2]
facing = "north"
gear = ["zap", "knife"]
patrol = [[1, 2], [6, 2]]

[[goals]]
kind = "zone"
area = { from = [4, 3], to = [5, 4] }

# Bell
[[triggers]]
when = { enters = { from = [2, 2], to = [3, 2] }, unit = "Sentry", side = 2 }
do = [{ say = "Ring" }, { lock = [2, 1] }]

# Clock
[[triggers]]
when = { turn = 2 }
do = { say = "Tick" }
"""
HUT = Box(1, 1, 3, 2)


def entry(document, *path):
    return next(each for each in forms.entries(document) if each.path == path)


def scenario(document):
    result = check_document(document, "post", STOCK)
    assert result.scenario, result.faults
    return result.scenario


def test_a_selection_is_pasted_with_what_stands_on_it_under_new_names_in_one_edit():
    document = MapDocument(POST)
    clipboard.paste(document, clipboard.copy_selection(document, STOCK, HUT), (2, 3))
    assert document.rows[3] == ".#+....."
    placed = [(unit.trooper.name, unit.side, unit.trooper.at, unit.trooper.patrol) for unit in scenario(document).units]
    assert placed[1:] == [("B 2", 1, (3, 4), ()), ("Sentry 2", 1, (1, 4), ((1, 4), (6, 4)))]
    assert document.get(("triggers", 2, "when", "unit")) == "Sentry 2"
    assert document.get(("triggers", 2, "do", 1)) == {"lock": [2, 3]}
    assert len(document.get(("goals",))) == 1
    document.undo()
    assert document.text == POST


def test_a_unit_takes_its_own_weapon_into_another_map():
    source, other = MapDocument(POST), MapDocument(forms.blank_map())
    clipboard.paste(other, clipboard.copy_entry(source, entry(source, "units", 0)), (9, 9))
    trooper = scenario(other).units[0].trooper
    assert (trooper.name, trooper.at, trooper.gear) == ("Sentry", (9, 9), ("zap", "knife"))
    assert '\n[weapons.zap]\nlike = "auto-rifle"\n' in other.text


def test_clearing_a_selection_takes_what_stands_on_it():
    clipboard.clear_selection(document := MapDocument(POST), STOCK, Box(1, 1, 2, 2))
    assert (document.rows[1], document.get(("units",)), len(document.get(("triggers",)))) == ("........", None, 2)


def test_every_entry_can_be_duplicated_and_the_map_still_plays():
    document = MapDocument(POST)
    for each in forms.entries(document)[1:]:
        if each.form != "sides":
            assert clipboard.duplicate(document, STOCK, each) != each.path
    assert len(forms.entries(document)) == 17
    assert [(unit.trooper.name, unit.trooper.at) for unit in scenario(document).units][1] == ("Sentry 2", (2, 2))


def test_the_whole_map_turns_clockwise_and_four_turns_change_nothing():
    document = MapDocument(POST)
    shapes.rotate(document, STOCK, shapes.whole_map(document.rows))
    assert (document.rows[:3], document.rows[-1]) == (("....1", "...#.", "...+."), "2....")
    assert [document.get(("units", 0, key)) for key in ("at", "facing")] == [[2, 1], "east"]
    for _ in range(3):
        shapes.rotate(document, STOCK, shapes.whole_map(document.rows))
    assert document.text == POST


def test_a_selection_turns_in_place_unless_it_would_not_fit():
    document = MapDocument(POST)
    assert shapes.rotate(document, STOCK, Box(0, 0, 6, 1)) is None
    assert shapes.rotate(document, STOCK, HUT) == Box(1, 1, 2, 3)
    assert (document.rows[1:3], document.get(("units", 0, "at"))) == (("..#.....", "..+....."), [1, 1])


def test_a_turned_clip_turns_the_patrol_that_leaves_it():
    clip = clipboard.copy_selection(MapDocument(POST), STOCK, HUT).document
    shapes.rotate(clip, STOCK, shapes.whole_map(clip.rows))
    assert clip.get(("units", 1, "patrol")) == [[0, 0], [0, 5]]


@pytest.mark.parametrize(
    ("symmetry", "images"),
    [
        ("across", {(6, 0): "2"}),
        ("down", {(1, 4): "2"}),
        ("point", {(6, 4): "2"}),
        ("both", {(6, 0): "2", (1, 4): "3", (6, 4): "4"}),
    ],
)
def test_symmetry_gives_a_start_to_the_opposite_side(symmetry, images):
    assert shapes.with_images({(1, 0): "1"}, MapDocument(POST).rows, symmetry) == {(1, 0): "1"} | images


def test_items_move_with_their_comments_and_any_can_be_removed():
    document = MapDocument(POST)
    assert entry_edits.move_item(document, ("triggers", 1), -1) == ("triggers", 0)
    assert document.text.index("# Clock\n[[triggers]]\nwhen = { turn") < document.text.index("# Bell")
    entry_edits.move_item(document, ("units", 0, "gear", 0), 1)
    assert document.get(("units", 0, "gear")) == ["knife", "zap"]
    entry_edits.remove_item(document, ("units", 0, "patrol", 0))
    assert document.get(("units", 0, "patrol")) == [[6, 2]]


def test_sides_change_places_with_all_that_is_theirs():
    document = MapDocument(POST)
    before = scenario(document)
    entry_edits.move_item(document, ("sides", 0), 1)
    after = scenario(document)
    assert [side.starts for side in after.field.sides] == [side.starts for side in before.field.sides][::-1]
    assert (after.squads[0].units[0].name, after.units[0].side, after.triggers[0].when.side) == ("B", 0, 0)
    document.undo()
    assert document.text == POST


def test_changing_a_kind_keeps_its_square():
    document, elsewhere = MapDocument(POST), ((7, 0), (7, 0))
    entry_edits.change_variant(document, "do", action := ("triggers", 0, "do", 1), "explode", elsewhere)
    assert document.get((*action, "at")) == [2, 1]
    entry_edits.change_variant(document, "do", action, "terrain", elsewhere)
    assert document.get((*action, "area")) == {"from": [2, 1], "to": [2, 1]}
    entry_edits.change_variant(document, "when", when := ("triggers", 0, "when"), "falls", elsewhere)
    assert document.get(when) == {"falls": True, "side": 2}
    entry_edits.change_goal_kind(document, ("goals", 0), "break-out", elsewhere)
    assert len(scenario(document).field.goals[0].squares) == 4
    entry_edits.change_goal_kind(document, ("goals", 0), "survive", elsewhere)
    assert scenario(document).field.goals[0].kind == "survive"


def test_a_new_guard_has_a_new_name_armour_and_skill_with_its_gun():
    document = MapDocument(POST)
    for x in (5, 6):
        entry_edits.add_entry(document, "units", (x, 0), (x, 0))
    *_, first, second = (unit.trooper for unit in scenario(document).units)
    assert (first.name, second.name) == ("Guard 1", "Guard 2")
    assert second.skills[STOCK.weapons[second.gear[0]].skill] == 3
    assert STOCK.armour.keys() & set(second.gear)


def test_an_unset_field_shows_the_value_that_the_game_uses():
    document = MapDocument(POST)
    task = entry_edits.add_entry(document, "tasks", (6, 0), (6, 0))
    read = scenario(document)

    def usual(*path):
        listed = forms.fields(document, entry(document, *path))
        return {field.path[len(path) :][0]: usual_value(document, field, STOCK, read) for field in listed}

    assert [usual()[key] for key in ("turn_limit", "gravity", "withdrawal")] == [read.field.turn_limit, 1, True]
    assert (usual("units", 0)["stamina"], usual("units", 0)["species"]) == (45, "human")
    assert (usual("goals", 0)["count"], usual("goals", 0)["title"]) == (read.field.goals[0].count, "Hold the zone")
    assert usual("weapons", "zap")["column"] == STOCK.weapons["auto-rifle"].column.damage
    assert usual(*task)["skill"] == read.field.tasks[0].skill
    assert "deadline" not in usual(*task)
    assert "limbs" not in usual("units", 0)
    document.set((*task, "object"), "bomb")
    assert "deadline" in usual(*task)
