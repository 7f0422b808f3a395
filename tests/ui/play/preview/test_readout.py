from pygame import Rect

from game.ui.play.preview.readout import Note, Readout, Subhead
from game.ui.play.preview.readout_layout import draw_readout
from game.ui.scene import Scene


def test_a_note_too_long_for_the_panel_shows_its_first_lines(driver):
    readout = Readout("Ash", blocks=[Subhead("Briefing"), Note("Two roads meet. " + "And so on. " * 80 + "The end.")])

    class Panel(Scene):
        def draw(self, canvas):
            draw_readout(canvas, Rect(0, 0, 240, 200), readout)

    driver.open(Panel(driver.app))
    assert driver.shows("Two roads meet.") and not driver.shows("The end.")
    driver.assert_tidy()
