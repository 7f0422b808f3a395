import pytest

from game.content.errors import ContentError
from game.content.maps import parse_map
from game.content.maps.missions import area_limit
from game.content.maps.schema import Rectangle, area_squares

GRID = "grid = '''\n11......22\n11......22\n11......22\n..........\n'''\n"
AREA = "{ from = [2, 0], to = [6, 3] }"
GOAL = f'{{ kind = "zone", area = {AREA} }}'
WAYS = {
    "exit": f"exits = [{{ side = 1, area = {AREA} }}]",
    "goal": f"goals = [{GOAL}]",
    "condition": f'triggers = [{{ when = {{ enters = {AREA} }}, do = [{{ say = "Hello" }}] }}]',
    "action": f'triggers = [{{ when = {{ turn = 2 }}, do = [{{ terrain = "rubble", area = {AREA} }}] }}]',
    "added goal": f"triggers = [{{ when = {{ turn = 2 }}, do = [{{ add_goal = {GOAL} }}] }}]",
}


@pytest.mark.parametrize("way", WAYS)
def test_every_kind_of_area_counts(way, monkeypatch):
    monkeypatch.setattr(area_limit, "MAX_AREA_SQUARES", 20)
    assert parse_map(GRID + WAYS[way])
    monkeypatch.setattr(area_limit, "MAX_AREA_SQUARES", 19)
    with pytest.raises(ContentError, match=r"line 7, .*19 squares in all"):
        parse_map(GRID + WAYS[way])


def test_a_small_file_of_huge_areas_is_refused_at_the_trigger_that_passes_the_limit():
    action = '{ terrain = "rubble", area = { from = [0, 0], to = [249, 249] } },'
    with pytest.raises(ContentError, match=r"triggers\[9\]: .*2,500,000 squares"):
        parse_map(GRID + f"[[triggers]]\nwhen = {{ turn = 2 }}\ndo = [{action * 5}]\n" * 100)


@pytest.mark.parametrize(("a", "b", "c", "d"), [(0, 0, 0, 0), (255, 255, 0, 0), (7, 254, 1, 255), (255, 3, 255, 9)])
def test_a_rectangle_has_the_squares_between_its_corners(a, b, c, d):
    squares = area_squares((Rectangle.model_validate({"from": [a, b], "to": [c, d]}),))
    assert len(squares) == (abs(a - c) + 1) * (abs(b - d) + 1)
    assert (squares[0], squares[-1]) == ((min(a, c), min(b, d)), (max(a, c), max(b, d)))
