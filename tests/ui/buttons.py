"""The buttons that a screen draws, and what Enter does with them."""

import re
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from game.language import tr
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Control

_IN_A_ROW = re.compile(r"^(gear|build|buy|repair|sell) |: remove$")
"""The ids of the small buttons that each row of a list has. The row says what they are for."""


class Button(NamedTuple):
    control: Control
    primary: bool


@contextmanager
def noting_buttons(driver):
    """Lists those that the top scene draws meanwhile."""
    drawn, draw = [], Canvas.button

    def noting(canvas, *given, look="plain", **named):
        control = draw(canvas, *given, look=look, **named)
        if canvas.controls is driver.scene.controls:
            drawn.append(Button(control, look == "primary"))
        return control

    with patch.object(Canvas, "button", noting):
        yield drawn


def twin_labels(buttons):
    """A dialog keeps the labels that it was opened with, so they are put into the language in use."""
    counts = Counter(tr(button.control.label) for button in buttons if not _IN_A_ROW.search(button.control.name))
    return [label for label, count in counts.items() if label and count > 1]


def enter_presses(driver):
    """Presses Enter. True if that calls the main button, which is kept from doing anything."""
    pressed, draw = [], Canvas.button

    def disarmed(canvas, rect, label, press, *, look="plain", **named):
        spy = (lambda: pressed.append(label)) if press and look == "primary" else press
        return draw(canvas, rect, label, spy, look=look, **named)

    with patch.object(Canvas, "button", disarmed):
        driver.app.draw()
        driver.press("return")
    driver.app.draw()
    return bool(pressed)
