"""A damaged catalogue never stops the game. Set ENFILADE_MUTATIONS for a longer run."""

import random

from game.content.translations.catalogues import switch_language
from game.language import tr, trn
from game.language.text import PLACE
from tests.content.mods.test_mutations import ROUNDS, mutated
from tests.content.translations.test_catalogues import RUSSIAN


def test_a_damaged_catalogue_is_read_in_part_or_named_in_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr("game.content.translations.catalogues.LOCALE", tmp_path / "shipped")
    path = tmp_path / "ru.po"
    for number in range(ROUNDS):
        path.write_bytes(mutated(RUSSIAN.encode(), random.Random(number)))
        faults = switch_language(["ru"], [path])
        assert all(fault.file == str(path) and fault.cause for fault in faults), number
        told = tr("{name} reloads", name="Ada"), trn("{count} turn", "{count} turns", number)
        assert "Ada" in told[0] and not PLACE.search(" ".join(told)), number
