"""Every modifier that the rules can give has a label."""

import ast
from pathlib import Path
from typing import get_args

import game
from game.content.vocabulary import Ability, Skill
from game.language.names import ABILITIES, SKILLS
from game.rules.rolls import Attempt, Circumstance, Modifier
from game.words.modifiers import LABELS, modifier_text

PLACE_OF_KIND = {"Circumstance": 1, "Modifier": 0, "advantage": 0, "disadvantage": 0, "shifts": 0, "_shift": 0}


def rules_nodes():
    root = Path(game.__file__).parent
    for path in (*root.glob("rules/**/*.py"), *root.glob("tactics/**/*.py")):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_every_kind_written_in_a_call_has_a_label_and_every_label_is_named_by_the_rules():
    given, strings = set(), set()
    for node in rules_nodes():
        if isinstance(node, ast.Constant):
            strings.add(node.value)
        elif isinstance(node, ast.Call) and (name := ast.unparse(node.func).split(".")[-1]) in PLACE_OF_KIND:
            kind = node.args[PLACE_OF_KIND[name]]
            options = (kind.body, kind.orelse) if isinstance(kind, ast.IfExp) else (kind,)
            given |= {each.value for each in options if isinstance(each, ast.Constant)}
    assert {"careful-aim", "untrained"} <= given <= set(LABELS) <= strings


def test_every_skill_and_ability_has_a_name():
    assert (set(SKILLS), set(ABILITIES)) == (set(get_args(Skill)), set(get_args(Ability)))


def test_values_fill_the_labels():
    worded = {
        Attempt("martial-arts", 2, 50).skill_modifier(20, "points"): "Martial arts skill 2",
        Attempt("beam", 0, 50).skill_modifier(0, "shifts"): "Beam, untrained",
        Modifier("ability-score", 1, "shifts", "dexterity", 55): "Dexterity 55",
        Circumstance("hard-cover", "behind-tile", name="low-cover").priced(-2, "shifts"): "Hard cover: low cover",
        Modifier("weapon", 1, "shifts", "wall"): "wall",
    }
    assert {modifier: modifier_text(modifier) for modifier in worded} == worded
