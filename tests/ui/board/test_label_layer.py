"""Label placement: nothing overlaps, and what matters most is kept."""

import random
from itertools import combinations

import pytest
from pygame import Rect, Vector2

from game.ui import theme
from game.ui.board.label_layer import Label, LabelLayer, Rank

ROOM = Rect(100, 50, 400, 300)


def label(words, at, rank=Rank.WARNING, **more):
    return Label(words, at, theme.TEXT, 11, rank, **more)


@pytest.mark.parametrize("seed", range(10))
def test_labels_cover_no_figure_and_no_other_label_and_stay_on_the_board(seed):
    chance, layer = random.Random(seed), LabelLayer(ROOM, 34)
    figures = [Rect(100 + 34 * chance.randrange(11), 50 + 34 * chance.randrange(8), 34, 34) for _ in range(25)]
    for figure in figures:
        layer.keep_clear(figure)
        for _ in range(2):
            layer.add(label("m" * chance.randint(1, 9), figure.center, chance.choice(list(Rank))))
    boxes = [placed.box for placed in layer.placed()]
    assert len(boxes) > 10
    assert all(ROOM.contains(box) and box.collidelist(figures) < 0 for box in boxes)
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))


def test_where_there_is_room_for_one_the_higher_rank_is_kept():
    layer = LabelLayer(Rect(0, 0, 60, 20), 34)
    layer.add(label("Hazel", (30, 10), Rank.NAME))
    layer.add(label("−12", (30, 10), Rank.THREAT))
    assert [placed.label.words for placed in layer.placed()] == ["−12"]


def test_like_labels_near_each_other_become_one_with_their_count():
    layer = LabelLayer(Rect(0, 0, 900, 300), 34)
    for x in (100, 134, 168, 800):
        layer.add(label("Alarm", (x, 100), merges=True))
    assert [placed.label.words for placed in layer.placed()] == ["Alarm ×3", "Alarm"]


def test_a_name_keeps_off_an_attacks_line():
    layer, figure = LabelLayer(ROOM, 34), Rect(280, 180, 34, 34)
    layer.keep_clear(figure)
    layer.add(label("Zed", figure.center, Rank.NAME))
    assert layer.placed()[0].box.top >= figure.bottom
    layer.keep_off(Vector2(figure.center), Vector2(figure.centerx, ROOM.bottom))
    assert layer.placed()[0].box.bottom <= figure.top
