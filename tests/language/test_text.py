from game.language import tr, trn


def test_what_fills_a_place_stays_text():
    assert tr("{name} hits {other}", name="{other}", other="Bo") == "{other} hits Bo"


def test_a_place_cannot_reach_into_its_value():
    assert tr("{name.__class__} {name!r} {name}", name="Al") == "{name.__class__} {name!r} Al"


def test_the_count_picks_the_form():
    assert [trn("{count} shot", "{count} shots", count) for count in (0, 1, 2)] == ["0 shots", "1 shot", "2 shots"]
