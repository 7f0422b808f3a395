"""Catalogues: translation, plurals, and what happens to a faulty one."""

import pytest

from game.content.translations.catalogues import best_language, language_of, load_language
from game.language import listed, number, tr, trc, trn
from game.language.text import ENGLISH, Language, use_language

RUSSIAN = """msgid ""
msgstr ""
"Language: ru\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; "
"plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

msgid "{name} reloads"
msgstr "{name} перезаряжает"

msgctxt "ground"
msgid "Fire"
msgstr "Пожар"

msgid "{count} turn"
msgid_plural "{count} turns"
msgstr[0] "{count} ход"
msgstr[1] "{count} хода"
msgstr[2] "{count} ходов"
"""


@pytest.fixture
def speak(tmp_path):
    def speak(text, encoding="utf-8"):
        (tmp_path / "ru.po").write_bytes(text.encode(encoding))
        language, faults = load_language("ru", [tmp_path / "ru.po"])
        use_language(language)
        return faults

    yield speak
    use_language(ENGLISH)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_catalogue_translates_however_it_was_saved(speak, encoding, newline):
    assert speak(RUSSIAN.replace("\n", newline), encoding) == []
    assert tr("{name} reloads", name="Ada") == "Ada перезаряжает"
    assert (trc("ground", "Fire"), tr("Fire")) == ("Пожар", "Fire")


def test_a_count_takes_the_form_of_its_language(speak):
    speak(RUSSIAN)
    turns = [trn("{count} turn", "{count} turns", count) for count in (1, 3, 11, 21, 112, 1024)]
    assert turns == ["1 ход", "3 хода", "11 ходов", "21 ход", "112 ходов", "1024 хода"]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [("{name.__class__} {name}", "has no place"), ("{who}", "has no place"), ("Кто-то", '"{name}" is missing')],
)
def test_an_entry_with_the_wrong_places_reads_in_english_and_the_rest_stand(speak, wrong, cause):
    (fault,) = speak(RUSSIAN.replace("{name} перезаряжает", wrong))
    assert fault.place == "line 8" and cause in fault.cause
    assert (tr("{name} reloads", name="Ada"), trc("ground", "Fire")) == ("Ada reloads", "Пожар")


def test_what_fills_a_place_stays_text(speak):
    speak(RUSSIAN)
    assert tr("{name} reloads", name="{name} %s") == "{name} %s перезаряжает"


@pytest.mark.parametrize("rule", ["__import__('os')", "n/0", "n+9"])
def test_a_plural_rule_is_only_arithmetic(speak, rule):
    (fault,) = speak(RUSSIAN.replace(RUSSIAN[RUSSIAN.index("plural=(") : RUSSIAN.index(';\\n"\n\n')], f"plural={rule}"))
    assert fault.place == "Plural-Forms"
    assert trn("{count} turn", "{count} turns", 3) == "3 turns"


def test_a_fuzzy_or_half_done_entry_reads_in_english(speak):
    text = RUSSIAN.replace('msgid "{name}', '#, fuzzy\nmsgid "{name}').replace('"{count} ходов"', '""')
    assert [fault.cause for fault in speak(text)] == ["it needs 3 plural forms"]
    assert (tr("{name} reloads", name="Ada"), trn("{count} turn", "{count} turns", 1)) == ("Ada reloads", "1 turn")


def test_the_header_names_the_language_or_else_the_file_does(tmp_path):
    (tmp_path / "my-mod.po").write_text(RUSSIAN, encoding="utf-8")
    (tmp_path / "pt-br.po").write_text('msgid "Fire"\nmsgstr "Fogo"\n')
    assert [language_of(tmp_path / name) for name in ("my-mod.po", "pt-br.po")] == ["ru", "pt_BR"]


def test_a_regional_language_makes_do_with_its_parent():
    assert best_language(["C", "fr_FR", "de_AT.UTF-8"], ["en", "de", "ru"]) == "de"
    assert best_language(["fr"], ["en", "de"]) == "en"


def test_numbers_and_lists_follow_the_language(speak):
    assert (number(1677), number(-0.01, 1), listed("ABC")) == ("1,677", "0.0", "A, B and C")
    use_language(Language("de"))
    assert (number(1677.25, 2), listed("ABC", "or")) == ("1.677,25", "A, B oder C")
