import random
import tomllib

import pytest

from game.content.errors import ContentError
from game.content.io.paths import MAPS
from game.content.library import load_library, stock_catalogue
from game.content.maps import schema
from game.content.maps.box import Box
from game.content.maps.loading import load_map
from game.content.maps.missions import trigger_schema
from game.content.schema.catalogue import Trooper
from game.editor import forms, shapes
from game.editor.checking import check_document
from game.editor.document import MapDocument
from game.editor.entry_edits import add_entry
from game.editor.files import MapFile

YARD = """\
# The yard behind the mill.
Name = "Yard"   # a working title
grid = '''
    1.....
    ..#...
    .....2
'''

# The sentry.
[[units]]
name   = "Sentry"
side   = 2
at     = [4, 0]  # by the gate
patrol = [[4, 0], [4, 1]]
"""


def checked(document):
    return check_document(document, "yard", load_library().catalogue)


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_shipped_map_comes_back_the_same_also_after_an_edit_is_undone(path):
    document = MapFile.open(path).document
    assert document.text == path.read_text(encoding="utf-8")
    document.paint({(0, 0): "L"})
    document.set(("turn_limit",), 77)
    document.undo()
    document.undo()
    assert document.text == path.read_text(encoding="utf-8")
    assert all(forms.fields(document, entry) for entry in forms.entries(document))


def test_an_edit_changes_only_its_own_part_of_a_hand_written_file():
    document = MapDocument(YARD)
    document.set(("name",), "Mill yard")
    document.set(("units", 0, "at"), (3, 0))
    document.paint({(1, 1): "="})
    assert document.text == YARD.replace('"Yard"', '"Mill yard"').replace("= [4, 0]", "= [3, 0]").replace("..#", ".=#")


def test_new_entries_are_laid_out_as_an_author_would():
    document = MapDocument(YARD)
    document.set((*add_entry(document, "triggers", (1, 0), (2, 0)), "when", "side"), 1)
    assert "[4, 1]]\n\n[[triggers]]\nwhen = { enters = { from = [1, 0], to = [2, 0] }, side = 1 }\n" in document.text


@pytest.mark.parametrize(
    ("edit", "rows", "sentry"),
    [
        (lambda d: d.paint(shapes.line((1, 0), (3, 0), "-")), ("1---..", "..#...", ".....2"), [4, 0]),
        (lambda d: d.paint(shapes.rectangle((4, 1), (3, 0), "~")), ("1..~~.", "..#~~.", ".....2"), [4, 0]),
        (lambda d: d.paint(shapes.room((1, 0), (3, 2), "-")), ("1###..", ".#,#..", ".###.2"), [4, 0]),
        (lambda d: d.paint(shapes.fill(d.rows, (1, 1), "*")), ("1*****", "**#***", "*****2"), [4, 0]),
        (lambda d: shapes.move(d, stock_catalogue(), Box(2, 0, 4, 1), -1, 1), ("1.....", "......", ".#...2"), [3, 1]),
        (lambda d: shapes.mirror(d, stock_catalogue(), Box(0, 0, 5, 2), True), (".....1", "...#..", "2....."), [1, 0]),
        (lambda d: shapes.mirror(d, stock_catalogue(), Box(0, 0, 5, 2), False), (".....2", "..#...", "1....."), [4, 2]),
        (lambda d: shapes.resize(d, 7, 4), ("1......", "..#....", ".....2.", "......."), [4, 0]),
    ],
)
def test_each_tool_changes_the_terrain_and_carries_what_stands_on_it(edit, rows, sentry):
    edit(document := MapDocument(YARD))
    assert (document.rows, document.get(("units", 0, "at"))) == (rows, sentry)


def test_fill_stops_at_a_diagonal_wall():
    assert set(shapes.fill(("..#", ".#.", "#.."), (0, 0), "~")) == {(0, 0), (1, 0), (0, 1)}


def test_any_run_of_edits_is_undone_and_redone_step_by_step():
    chance, document = random.Random(1), MapDocument(YARD)
    history = [document.text]
    for _ in range(60):
        square = chance.randrange(6), chance.randrange(3)
        if chance.random() < 0.5:
            document.paint({square: chance.choice("#=~*")})
        else:
            add_entry(document, chance.choice(list(forms.LISTS)), square, square)
        history += [document.text] if document.text != history[-1] else []
    for text in history[-2::-1]:
        document.undo()
        assert document.text == text
    assert not document.can_undo
    for text in history[1:]:
        document.redo()
        assert document.text == text


@pytest.mark.parametrize("edit", [lambda d: d.paint({(1, 1): "="}), lambda d: d.set(("turn_limit",), 5)])
def test_a_new_edit_ends_what_could_be_redone(edit):
    document = MapDocument(YARD)
    document.set(("name",), "Abandoned")
    document.undo()
    edit(document)
    text = document.text
    assert not document.can_redo
    document.redo()
    assert document.text == text


def test_typed_text_stays_text():
    document, text = MapDocument(YARD), "a \" ''' \\ # [x]"
    document.set(("name",), text)
    assert tomllib.loads(document.text)["Name"] == text


def test_a_fault_is_put_on_its_square_and_its_entry():
    document = MapDocument(YARD)
    assert checked(document).scenario
    document.set(("units", 0, "at"), (2, 1))
    result = checked(document)
    assert result.scenario is None
    assert [(placed.entry.path, placed.squares) for placed in result.faults] == [(("units", 0), ((2, 1),))]


def test_the_scenario_that_is_tried_is_the_one_that_is_saved():
    file = MapFile(YARD, "yard")
    for key in ("labels", "items", "tasks", "triggers"):
        add_entry(file.document, key, (1, 2), (1, 2))
    file.save(load_library())
    assert checked(file.document).scenario == load_map(file.path)


@pytest.mark.parametrize(
    ("form", "model"),
    [
        ("map", schema.MapHeader),
        ("sides", schema.SideEntry),
        ("members", Trooper),
        ("vehicles", schema.VehicleEntry),
        ("mines", schema.MineEntry),
        ("items", schema.ItemEntry),
        ("tasks", schema.TaskEntry),
        ("labels", schema.LabelEntry),
        ("exits", schema.ExitEntry),
        ("goals", schema.GoalEntry),
        ("triggers", trigger_schema.TriggerEntry),
    ],
)
def test_every_key_of_a_map_has_a_field(form, model):
    elsewhere = {"map": {"kind", "grid", "phrases", *forms.LISTS}, "triggers": {"when", "do"}}.get(form, set())
    assert {field.alias or key for key, field in model.model_fields.items()} - elsewhere == set(
        forms.CONFIG["forms"][form]
    )


@pytest.mark.parametrize(("group", "model"), [("when", trigger_schema.WhenEntry), ("do", trigger_schema.DoEntry)])
def test_every_condition_and_action_has_a_form(group, model):
    assert {key for about in forms.CONFIG[group].values() for key in about["fields"]} == set(model.model_fields)


@pytest.mark.parametrize("text", ["name = ", 'name = "No grid"', "grid = 3", "[grid]\nx = 1"])
def test_a_file_with_no_grid_to_show_is_refused_by_name(text):
    with pytest.raises(ContentError, match=r"yard\.toml"):
        MapDocument(text, "yard.toml")
