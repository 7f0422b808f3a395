"""What keeps the code easy to add to."""

import ast
from pathlib import Path
from typing import get_args

import pytest

from game.content.rulebooks import RULEBOOK_NAMES, registry
from game.model import events
from game.model.components import MARKER_KINDS
from game.model.snapshots import Unit
from game.rules.registry import RULEBOOKS
from game.ui.menus.config import MENU_CONFIG
from game.words.rulebooks import GRADES

TESTS = Path(__file__).parent
GAME = TESTS.parent / "game"


@pytest.mark.parametrize(
    "listed",
    [
        RULEBOOKS,
        MENU_CONFIG.rulebooks,
        registry.NumbersByRulebook.model_fields,
        registry.DamageByRulebook.model_fields,
        registry.ArmourByRulebook.model_fields,
    ],
)
def test_every_rulebook_is_registered_everywhere(listed):
    assert tuple(listed) == RULEBOOK_NAMES


def names_a_rulebook(node):
    if isinstance(node, ast.Attribute):
        return node.attr in RULEBOOK_NAMES and ast.unparse(node.value) != "np"
    return isinstance(node, ast.Constant) and node.value in RULEBOOK_NAMES


def test_only_a_rulebooks_own_modules_name_it():
    naming = {
        path.relative_to(GAME).as_posix()
        for path in GAME.rglob("*.py")
        if path.stem not in RULEBOOK_NAMES and any(map(names_a_rulebook, ast.walk(ast.parse(path.read_bytes()))))
    }
    registers = {"content/rulebooks/__init__.py", "rules/registry.py"}
    # The resolution table has a file format and a page of its own, and a hold borrows its quarters under all rulebooks.
    resolution_table = {"content/mods/spreadsheets.py", "content/reference/tables.py"}
    # Two kinds of roll are called after the rulebooks that make them.
    words = {"words/rulebooks.py", "model/rolls.py", "words/rolls.py", "words/modifiers.py"}
    assert naming == registers | resolution_table | words | {"tactics/combat/melee.py"}
    assert set(GRADES) == set(RULEBOOK_NAMES)


def test_every_component_that_a_unit_may_lack_can_be_cleared():
    optional = [name for name, field in Unit.__dataclass_fields__.items() if field.default is None]
    assert optional == list(get_args(events.OptionalKind))


def test_markers_keep_the_order_that_their_ids_in_records_come_from():
    assert MARKER_KINDS[:5] == ("charge", "mine", "cloud", "dropped", "job")
