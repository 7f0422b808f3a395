"""A generated mission is stored in English, and reads in the language in use."""

import re

import pytest
import tomlkit

from game.content.errors import ContentError
from game.content.library import Library, stock_catalogue
from game.content.maps import parse_map
from game.content.maps.generator import GOALS, Request, generate_map
from game.content.schema.goal_forms import GOAL_FORMS
from game.content.schema.scenario import Scenario
from game.editor.document import MapDocument
from game.editor.forms import blank_map
from game.language import proper, tr
from game.language.text import Language, use_language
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
        shown = [*map(tr, [*shown, *re.findall(r'(?:say|text) = "(.*?)"', text.partition("[[phrases]]")[0])])]
        shown += [proper(unit.name) for squad in scenario.squads for unit in squad.units]
        shown += [proper(side.name) for side in field.sides]
        assert [words for words in shown if re.search("[A-Za-z]{2}", words)] == []


def test_an_authors_sentence_of_the_same_shape_stays_as_it_is():
    use_language(accented_language())
    for words in ("Hold the teapot", "Hold Alt for tea"):
        assert tr(words) == words
    assert proper("Hold Fast") == "Hold Fast"


def phrased(text, **values):
    return blank_map() + tomlkit.dumps({"phrases": [{"parts": [{"text": text, "values": values}]}]})


def test_a_mods_own_sentences_and_values_are_translated():
    parse_map(phrased("Burn {site} by {hour}", site="the mill", hour="noon"))
    use_language(Language("de", {"Burn {site} by {hour}": "Bis {hour}: {site} anzünden", "the mill": "die Mühle"}))
    assert tr("Burn the mill by noon") == "Bis noon: die Mühle anzünden"


def test_a_saved_battle_brings_its_phrases(monkeypatch):
    stored = parse_map(generate_map(Request("town", 0, "rescue"))).model_dump_json()
    monkeypatch.setattr("game.language.text._phrases", {})
    use_language(accented_language())
    assert not re.search("[A-Za-z]{2}", tr(Scenario.model_validate_json(stored).field.briefing))


def test_a_phrase_that_holds_itself_reads_as_it_is():
    parse_map(phrased("{again}", again="Once more"))
    use_language(accented_language())
    assert tr("Once more") == "Once more"


def test_a_phrase_cannot_outgrow_a_briefing():
    with pytest.raises(ContentError, match=r"phrases\[1\].*more than 4000"):
        parse_map(phrased("{a}" * 100, a="x" * 100))


def test_the_editor_keeps_the_phrases():
    document = MapDocument(generate_map(Request("town", 0, "rescue")))
    before = parse_map(document.text).phrases
    document.set(("turn_limit",), 30)
    assert parse_map(document.text).phrases == before != ()


@pytest.mark.parametrize("form", GOAL_FORMS.values(), ids=list(GOAL_FORMS))
def test_a_goal_that_gives_no_title_has_a_translated_one(form):
    use_language(accented_language())
    assert not any(re.search("[A-Za-z]{2}", tr(form.title_for(targets))) for targets in ([], ["Z"]))
