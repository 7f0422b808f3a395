"""Damaged maps, drafts and service records never crash their screens. Set ENFILADE_MUTATIONS for a longer run."""

import json
import tomllib
from random import Random

import tomlkit

from game.content.errors import ContentError
from game.editor import forms
from game.editor.files import MapFile, list_drafts
from game.match.service_record import load_service_record, service_record_path
from game.ui.editor.scene import EditorScene
from game.ui.editor.start import EditorStartScene
from tests.content.maps.test_mission_mutations import ODD, ROUNDS, SAMPLE, mutated
from tests.editor.test_document import YARD
from tests.records.fuzzing import mutate, slots_of


def damaged(data, chance):
    slots = list(slots_of(data := json.loads(json.dumps(data))))
    mutate(*chance.choice(slots), slots, chance, ODD)
    text = json.dumps(data)
    return text[: chance.randrange(len(text))] if chance.random() < 0.2 else text


def test_a_damaged_mission_opens_with_every_form_and_can_be_edited_back(menu):
    tables, faulty = tomllib.loads(SAMPLE.read_text(encoding="utf-8")), 0
    for number in range(ROUNDS // 3):
        text = tomlkit.dumps(mutated(tables, Random(number)))
        editor = menu.open(EditorScene(menu.app, MapFile(text, "mutant")))
        menu.click("Mission")
        for entry in forms.entries(editor.document):
            editor.tools.entry = entry
            menu.app.draw()
        editor.tools.mirror(True)
        editor.document.undo()
        assert editor.document.text == text
        faulty += editor.result.scenario is None
        menu.app.pop()
    assert faulty


def test_a_damaged_draft_is_kept_and_either_opens_or_says_why_not(menu):
    MapFile(YARD, "yard", saved="").keep_draft()
    (path,) = list_drafts()
    draft = json.loads(path.read_text())
    for number in range(ROUNDS):
        path.write_text(text := damaged(draft, Random(number)))
        menu.open(EditorStartScene(menu.app))
        try:
            assert MapFile.recover(path).document.rows
        except ContentError as error:
            assert all(fault.file and fault.cause for fault in error.faults)
        assert path.read_text() == text
        menu.app.pop()


def test_a_damaged_service_record_is_kept_and_its_screen_names_the_map_and_the_fault(menu):
    record = {"version": 1, "maps": {"saddle": {"bot": "elite", "medals": ["victory", "swift"]}}}
    refused = set()
    for text in (json.dumps(record), *(damaged(record, Random(number)) for number in range(ROUNDS // 3))):
        service_record_path().write_text(text)
        try:
            entry, faulty = load_service_record().get("saddle"), False
        except ContentError:
            entry, faulty = None, True
        menu.app.notices.toasts.clear()
        menu.click("Medals")
        menu.scene.chosen = [each.field.name for each in menu.scene.maps].index("saddle")
        assert menu.shows(f"Saddle {entry.bot.title()} beaten" if entry else "Saddle Not yet won")
        assert any("service-record.json" in toast for toast in menu.toasts()) == faulty
        assert service_record_path().read_text() == text
        refused.add(faulty)
        menu.press("escape")
    assert refused == {False, True}
