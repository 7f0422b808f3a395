"""The template and the shipped catalogues keep up with the game. docs/contributing.md says how to update them."""

import ast
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import game
from game.content.translations.catalogues import LOCALE, TEMPLATE, load_language, translated_share
from tests.ui.accented import accented_language


def test_the_template_lists_the_sentences_of_today():
    with open(TEMPLATE, "rb") as stream:
        messages = [message for message in read_po(stream) if message.id]
    listed = {
        each.id[0] if each.pluralizable else (each.context, each.id) if each.context else each.id for each in messages
    }
    found = accented_language()
    assert listed == {*found.sentences, *found.plurals}


def test_extraction_misses_no_literal():
    """Babel reads tokens, and loses some calls that hold others."""
    found, missed = accented_language(), []
    for path in Path(game.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and (call := getattr(node.func, "id", "")) in ("tr", "mark", "trn"):
                first = node.args[0]
                choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                known = found.plurals if call == "trn" else found.sentences
                missed += [each.value for each in choices if isinstance(each, ast.Constant) and each.value not in known]
                missed += [ast.unparse(each) for each in choices if isinstance(each, ast.JoinedStr)]
    assert missed == []


@pytest.mark.parametrize("name", ["de", "ru"])
def test_a_shipped_language_is_sound_and_nearly_whole(name):
    """A new sentence reads in English until it is translated, so a few may wait."""
    language, faults = load_language(name, [LOCALE / f"{name}.po"])
    assert faults == []
    assert translated_share(language) > 0.98
