import pytest

from game.content.io.names import canonical


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Auto  Rifle ", "auto-rifle"),
        ("KE_1500", "ke-1500"),
        ("ＴＤ–19", "td-19"),
        ("ZOE\u0308", "zoë"),
        ("МЕЧ", "меч"),
    ],
)
def test_names_match_in_any_case_spacing_or_script(typed, name):
    assert canonical(typed) == name
