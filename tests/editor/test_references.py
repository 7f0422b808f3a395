"""Renaming, deleting a side and mirroring: what else in the map must follow."""

import pytest

from game.content.io.paths import MAPS
from game.content.library import stock_catalogue
from game.content.maps.box import Box
from game.content.maps.loading import parse_map
from game.editor import shapes
from game.editor.document import MapDocument
from game.editor.references import delete_side, set_field

CAMPS = """
grid = '''
1....2.....3
............
............
............
'''
sides = [{ name = "Farm", squad.units = [{ name = "Ann" }] }, { name = "Bandits" }, { name = "Police", facing = "W" }]
units = [
    { name = "Guard 1", side = 2, at = [5, 2], facing = "ne" },
    { name = "Guard 12", side = 3, at = [11, 2] },
    { name = "Clerk", side = 1, captive = true, facing = "east" },
]
vehicles = [{ type = "Ground Car", at = [2, 2], side = 3 }]
mines = [{ type = "mine", at = [8, 3], side = 2 }]
tasks = [{ object = "console", at = [7, 0] }]
items = [{ name = "Deed", at = [8, 0] }]
goals = [
    { kind = "kill", side = 1, unit = "guard 12", otherwise = 2 },
    { kind = "retrieve", item = ["Deed"], after = "Hack the console", area = { from = [0, 0], to = [6, 1] } },
    { kind = "rescue", side = 1, otherwise = 3 },
]
triggers = [
    { when.falls = "Guard 1", do = [{ set = "siren" }, { say = "Run", to = [2, 3] }, { say = "Psst", to = 2 }] },
    { when.alarm = 2, do.alert = 3, if = "siren" },
    { when.met = "Take out Guard 12", do = { end = "Over", winner = 2 } },
    { when.failed = "Free Clerk", do = { arrive = "raiders", side = 3, at = [9, 3], facing = "west" } },
]
"""


@pytest.mark.parametrize(
    ("path", "name", "followers"),
    [
        (("units", 0, "name"), "Guard 123", {("triggers", 0, "when", "falls"): "Guard 123"}),
        (("units", 1, "name"), "Max", {("goals", 0, "unit"): "Max", ("triggers", 2, "when", "met"): "Take out Max"}),
        (("units", 2, "name"), "Eve", {("triggers", 3, "when", "failed"): "Free Eve"}),
        (("items", 0, "name"), "Will", {("goals", 1, "item", 0): "Will"}),
        (("tasks", 0, "title"), "Lock", {("goals", 1, "after"): "Lock"}),
        (("goals", 0, "name"), "Silence", {("triggers", 2, "when", "met"): "Silence"}),
        (("triggers", 0, "do", 0, "set"), "bell", {("triggers", 1, "if"): "bell"}),
    ],
)
def test_a_name_typed_letter_by_letter_is_followed_by_its_own_references_only(path, name, followers):
    document, wanted = MapDocument(CAMPS), MapDocument(CAMPS)
    for length in range(len(name) + 1):
        set_field(document, path, name[:length] or None, typing=True)
    wanted.change({path: name, **followers})
    assert document.text == wanted.text
    parse_map(document.text)
    document.undo()
    assert (document.text, document.can_undo) == (CAMPS, False)


def test_references_stay_with_a_namesake():
    document = MapDocument(CAMPS.replace('"Ann"', '"Guard 1"'))
    set_field(document, ("units", 0, "name"), "Max")
    assert document.get(("triggers", 0, "when", "falls")) == "Guard 1"


def test_a_side_is_deleted_with_all_its_own_and_the_next_keeps_all_of_its():
    delete_side(document := MapDocument(CAMPS), 1)
    data = document.data
    assert document.rows[0] == "1..........2"
    assert data["sides"][1:] == [{"name": "Police", "facing": "W", "squad": "rangers"}]
    assert [(unit["name"], unit["side"]) for unit in data["units"]] == [("Guard 12", 2), ("Clerk", 1)]
    assert (data["mines"], data["vehicles"][0]["side"]) == ([], 2)
    assert [goal.get("otherwise") for goal in data["goals"]] == [None, None, 2]
    assert [trigger["do"] for trigger in data["triggers"]] == [
        [{"set": "siren"}, {"say": "Run", "to": [2]}],
        {"arrive": "raiders", "side": 2, "at": [9, 3], "facing": "west"},
    ]
    document.undo()
    assert document.text == CAMPS


FACINGS = [("sides", 2), ("units", 0), ("units", 2), ("triggers", 3, "do")]


@pytest.mark.parametrize(
    ("box", "across", "car", "facings", "area"),
    [
        (Box(0, 0, 11, 3), True, ([8, 2], "west"), ["east", "north-west", "west", "east"], [[11, 0], [5, 1]]),
        (Box(0, 0, 11, 3), False, ([2, 0], None), ["W", "south-east", "east", "west"], [[0, 3], [6, 2]]),
        (Box(0, 0, 4, 3), True, ([1, 2], "west"), ["W", "ne", "west", "west"], [[0, 0], [6, 1]]),
        (Box(0, 0, 2, 3), True, ([2, 2], None), ["W", "ne", "west", "west"], [[0, 0], [6, 1]]),
    ],
)
def test_mirror_turns_and_places_all_that_is_wholly_selected(box, across, car, facings, area):
    shapes.mirror(document := MapDocument(CAMPS), stock_catalogue(), box, across)
    assert (document.get(("vehicles", 0, "at")), document.get(("vehicles", 0, "heading"))) == car
    assert [document.get((*path, "facing")) for path in FACINGS] == facings
    assert list(document.get(("goals", 1, "area")).values()) == area


@pytest.mark.parametrize("name", ["cell-nine", "convoy", "pump-seven"])
def test_a_mirrored_mission_can_be_played_and_mirrors_back(name):
    document = MapDocument(text := (MAPS / f"{name}.toml").read_text("utf-8"))
    whole = Box(0, 0, len(document.rows[0]) - 1, len(document.rows) - 1)
    shapes.mirror(document, stock_catalogue(), whole, True)
    assert parse_map(document.text) != parse_map(text)
    shapes.mirror(document, stock_catalogue(), whole, True)
    assert parse_map(document.text) == parse_map(text)
