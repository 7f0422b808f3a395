import pytest

from game.content.errors import ContentError
from game.content.io.validation import validate
from game.content.schema.catalogue import Squad


def test_validation_lists_every_fault_with_its_place():
    unit = {"name": "A", "strenght": 4, "luck": "high", "stamina": 16**5000, "skills": {"beem": 1}}
    with pytest.raises(ContentError) as caught:
        validate(Squad, {"name": "s", "units": [unit]}, "f")
    assert sorted(map(str, caught.value.faults)) == [
        "f: title: this is missing",
        'f: units[1].luck: must be a whole number, not "high"',
        'f: units[1].skills.beem: "beem" is not known here; did you mean "beam"?',
        "f: units[1].stamina: must be at most 100, not a huge number",
        'f: units[1].strenght: unknown key "strenght"; did you mean "strength"?',
    ]


def test_a_fault_never_passes_on_a_terminal_escape():
    with pytest.raises(ContentError) as caught:
        validate(Squad, {"\x1b[2J": 1, "units": "\x1b[2J"}, "f")
    assert "\x1b" not in str(caught.value)
    assert "\\x1b[2J" in str(caught.value)


def test_a_flood_of_faults_is_cut_short():
    with pytest.raises(ContentError) as caught:
        validate(Squad, {f"key{number}": 1 for number in range(500)}, "f")
    assert len(caught.value.faults) == 101
