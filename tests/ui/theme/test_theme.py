from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect, Surface

from game.ui import theme

# Approximately how linear RGB looks without the long, middle and short cones.
BLINDNESS = {
    "none": np.eye(3),
    "protanopia": [[0.11, 0.89, 0], [0.11, 0.89, 0], [0, 0, 1]],
    "deuteranopia": [[0.29, 0.71, 0], [0.29, 0.71, 0], [-0.02, 0.02, 1]],
    "tritanopia": [[1, 0.14, -0.14], [0, 0.86, 0.14], [0, 0.86, 0.14]],
}
ANY_TEXT = st.text(st.characters(), max_size=40) | st.sampled_from(
    ["\0", "\ud800", "\u200b", "a\nb", "שלום עולם", "日本語"]
)


@pytest.mark.parametrize("kind", BLINDNESS)
def test_side_colours_differ_for_the_colour_blind(kind):
    linear = (np.array(theme.SIDE_COLOURS) / 255) ** 2.2
    seen = np.clip(linear @ np.transpose(BLINDNESS[kind]), 0, 1) ** (1 / 2.2) * 255
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 60


def test_each_side_has_a_shape_of_its_own():
    assert len({tuple(theme.side_outline(side, (0, 0), 10)) for side in range(4)}) == 4


@given(ANY_TEXT, st.integers(0, 200))
def test_any_text_is_drawn_within_its_width(words, width):
    assert theme.text(Surface((300, 40)), words, (0, 0), 14, width=width).width <= width


@given(ANY_TEXT, st.integers(40, 200))
def test_wrapping_keeps_every_letter(words, width):
    lines = theme.wrap(words, 14, width)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "").replace("\n", "")
    assert all(theme.text_width(line, 14) <= width or len(line) == 1 for line in lines)


def test_a_paragraph_that_runs_out_of_room_ends_in_an_ellipsis():
    box = Rect(5, 5, 120, 45)
    with theme.collect_text() as drawn:
        theme.paragraph(Surface((200, 200)), "one two three four five six " * 5, box, 14)
    assert [line.shortened for line in drawn] == [False, True]
    assert drawn[-1].words.endswith("…")
    assert all(box.contains(line.rect) for line in drawn)


def test_a_panel_that_hangs_off_the_surface_keeps_its_far_edge():
    surface = Surface((40, 40))
    theme.panel(surface, Rect(-380, -380, 400, 400), theme.TEXT, radius=2)
    assert surface.get_at((10, 10))[:3] == theme.TEXT
    assert surface.get_at((25, 10))[:3] == (0, 0, 0)
