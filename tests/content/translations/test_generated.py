"""A generated mission is stored in English, and reads in the language in use."""

import re

import pytest

from game.content.library import Library, stock_catalogue
from game.content.maps import parse_map
from game.content.maps.generator import GOALS, Request, generate_map
from game.language import proper, tr
from game.language.text import use_language
from tests.ui.accented import accented_language


@pytest.mark.parametrize("goal", GOALS)
def test_all_the_text_of_a_generated_mission_is_translated(goal):
    library = Library(stock_catalogue())
    english = [generate_map(Request("town", seed, goal), library) for seed in range(2)]
    use_language(accented_language())
    assert generate_map(Request("town", 0, goal), library) == english[0]
    for text in english:
        scenario = parse_map(text, "generated", library)
        field = scenario.field
        shown = [field.title, field.briefing, *(each.title for each in scenario.goals.values())]
        shown = [*map(tr, [*shown, *re.findall(r'(?:say|text) = "(.*?)"', text)])]
        shown += [proper(unit.name) for squad in scenario.squads for unit in squad.units]
        shown += [proper(side.name) for side in field.sides]
        assert [words for words in shown if re.search("[A-Za-z]{2}", words)] == []


def test_an_authors_sentence_of_the_same_shape_stays_as_it_is():
    use_language(accented_language())
    for words in ("Hold the teapot", "Hold Alt for tea"):
        assert tr(words) == words
    assert proper("Hold Fast") == "Hold Fast"
    assert "Hold" not in tr("Hold the cottage")
