import copy
import os
import random
import tomllib

import pytest

from game.content.io.paths import MAPS
from game.editor.toml_edit import edited

ODD = """\
# The whole map
name = "Odd"
gravity = 0.5
grid = '''
1..#
#..2'''
triggers = [{ when.turn = 2, do.say = "Hello, ] # }" }, {when = {alarm = true}, "do" = [{ 'set' = "a" },]}]
items = [
    # About the key
    { name = "Key", at = [1, 0] },  # under the mat
    # About the map
    { name = "Map", at = [2, 0] }  # torn
]

# About red
[[sides]]
name = "Red"  # for now
squad.units = [{ name = "Ann" },
    { name = "Bob" }]

# ---- Units ----

# About the scout
[[units]]
# Its name
name = "Scout"
# It came late.

# About blue
[[ sides ]]
  name = "Blue"
  # About Cy
  [[sides.squad.units]]
  name = "Cy"
  [sides.squad.units.skills]
  medic = 1
  # About Di
  [[sides.squad.units]]
  name = "Di"

# About the spy
[[units]]
name = "Spy"
"""


@pytest.mark.parametrize(
    ("path", "gone"),
    [
        (("name",), 'name = "Odd"\n'),
        (("items", 0), '    # About the key\n    { name = "Key", at = [1, 0] },  # under the mat\n'),
        (("units", 0), '\n# About the scout\n[[units]]\n# Its name\nname = "Scout"\n# It came late.\n'),
        (("units", 1), '\n# About the spy\n[[units]]\nname = "Spy"\n'),
        (("sides", 1, "squad", "units", 1), '  # About Di\n  [[sides.squad.units]]\n  name = "Di"\n'),
        (("triggers", 0, "when"), "when.turn = 2, "),
    ],
)
def test_an_entry_goes_with_its_own_comments_and_no_others(path, gone):
    assert edited(ODD, {path: None}) == ODD.replace(gone, "")


def test_a_last_item_goes_with_its_comments_and_the_comma_before_it():
    gone = ',  # under the mat\n    # About the map\n    { name = "Map", at = [2, 0] }  # torn\n'
    assert edited(ODD, {("items", 1): None}) == ODD.replace(gone, "  # under the mat\n")


@pytest.mark.parametrize("change", [{("units", 0): {"at": [1, 1]}}, {("units",): [{"name": "Eve"}]}])
def test_a_table_that_is_replaced_leaves_every_comment(change):
    comments = [line.strip() for line in ODD.splitlines() if line.strip().startswith("# ")]
    assert [line.strip() for line in edited(ODD, change).splitlines() if line.strip().startswith("# ")] == comments


def test_dotted_keys_in_an_inline_table_are_edited():
    text = edited(ODD, {("triggers", 0, "when"): {"door": [1, 2]}})
    text = edited(text, {("triggers", 0, "do", 1): {"set": "b"}})
    assert tomllib.loads(text)["triggers"][0] == {
        "when": {"door": [1, 2]},
        "do": [{"say": "Hello, ] # }"}, {"set": "b"}],
    }


def test_a_list_that_grows_keeps_its_comments_and_layout():
    text = edited(ODD, {("items",): [*tomllib.loads(ODD)["items"], {"name": "Pen"}]})
    assert text == ODD.replace("}  # torn\n", '},  # torn\n    { name = "Pen" }\n')


def slots(value, path=()):
    """Each place that holds something, and a free one in each table and list."""
    if isinstance(value, dict | list):
        yield value, (*path, "new" if isinstance(value, dict) else len(value))
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, (*path, key)
            yield from slots(value[key], (*path, key))


def pruned(value):
    """A table or list that is written only through its parts goes with the last of them."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := pruned(item)) not in ({}, [])}
    return [pruned(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("source", [ODD, (MAPS / "two-keys.toml").read_text("utf-8")], ids=["odd", "shipped"])
def test_random_edits_give_the_tables_that_editing_the_data_would(source):
    for seed in range(int(os.environ.get("ENFILADE_MUTATIONS", 12))):
        chance, text = random.Random(seed), source
        for _ in range(8):
            holder, path = chance.choice(list(slots(data := tomllib.loads(text))))
            value, key = chance.choice([None, None, 3, 'a "#\n', [1, 2], {"a b": {"c": [1]}}]), path[-1]
            if isinstance(key, int) and value is not None and any(isinstance(item, dict) for item in holder):
                value = {"name": value}
            if value is None and key not in (holder if isinstance(holder, dict) else range(len(holder))):
                continue
            if value is None:
                del holder[key]
            elif isinstance(holder, list):
                holder[key : key + 1] = [copy.deepcopy(value)]
            else:
                holder[key] = copy.deepcopy(value)
            text = edited(text, {path: value})
            assert pruned(tomllib.loads(text)) == pruned(data), (seed, path, value)
