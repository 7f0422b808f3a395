from pygame import Rect

from game.ui.theme import collect_text
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Controls
from game.ui.widgets.lists import text_view


def test_a_text_keeps_its_place_and_another_starts_at_the_top(driver):
    controls = Controls()

    def first_line(word):
        controls.begin()
        with collect_text() as lines:
            words = "\n".join(f"{word} {number}" for number in range(30))
            text_view(Canvas(driver.app.surface, 1, controls), Rect(0, 0, 200, 100), "text", words)
        return lines[0].words

    assert first_line("old") == "old 0"
    controls.drawn["text"].wheel(-1)
    assert first_line("old") == "old 3"
    assert first_line("new") == "new 0"
