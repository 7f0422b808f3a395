from functools import partial

import pytest
from pygame import Rect

from game.ui.scene import Scene
from game.ui.widgets.forms import choice, slider, stepper, toggle
from game.ui.widgets.lists import ListItem, list_box
from game.ui.widgets.text_input import text_field


class Form(Scene):
    name, colour, count, volume, lit, row, opened = "Ash", "red", 3, 50, False, 0, None

    def draw(self, canvas):
        def bound(name):
            return getattr(self, name), partial(setattr, self, name)

        text_field(canvas, Rect(10, 10, 200, 34), "Name", *bound("name"), longest=60)
        choice(canvas, Rect(10, 60, 200, 34), "Colour", {"red": "Red", "blue": "Blue"}, *bound("colour"))
        stepper(canvas, Rect(10, 110, 200, 34), "Count", self.count, range(9), bound("count")[1])
        slider(canvas, Rect(10, 160, 200, 34), "Volume", self.volume, range(0, 101, 5), bound("volume")[1])
        toggle(canvas, Rect(10, 210, 200, 34), "Lit", *bound("lit"))
        rows = [ListItem(f"Row {number}") for number in range(40)]
        list_box(canvas, Rect(300, 10, 200, 240), "Rows", rows, *bound("row"), lambda: bound("opened")[1](self.row))


@pytest.fixture
def form(driver):
    return driver.open(Form(driver.app))


def test_every_control_works_by_keyboard(driver, form):
    driver.press("tab")
    driver.type("Zoë")
    driver.press("down", "right", "down", "shift+right", "right", "down", "left", "down", "space", "right", "end")
    assert (form.name, form.colour, form.count, form.volume, form.lit, form.row) == ("Zoë", "blue", 8, 45, True, 39)
    assert "Row 39" in driver.words()
    driver.press("return")
    assert form.opened == 39


def test_every_control_works_by_mouse(driver, form):
    driver.click("Colour", "Count: less", "Lit", "Row 2")
    driver.drag(driver.control("Volume").rect.center, (900, 0))
    assert (form.colour, form.count, form.volume, form.lit, form.row, form.opened) == ("blue", 2, 100, True, 2, None)
    driver.click("Row 4", "Row 4")
    assert form.opened == 4


def test_the_wheel_and_the_bar_scroll_a_list_without_choosing(driver, form):
    driver.move(driver.control("Rows").rect.center)
    driver.wheel(-2)
    assert "Row 6" in driver.words() and "Row 5" not in driver.words()
    bar = driver.control("Rows: scroll").rect
    driver.drag(bar.center, bar.midbottom)
    assert "Row 39" in driver.words() and form.row == 0


def test_a_field_edits_at_its_caret(driver, form):
    driver.click("Name")
    driver.press("home", "right", "delete")
    driver.type("rc")
    driver.press("shift+end", "backspace")
    assert form.name == "Arc"


@pytest.mark.parametrize("name", ["<img src=x>", "Zoë & {0} %s", "東京"])
def test_a_name_is_shown_as_typed(driver, form, name):
    driver.fill("Name", name)
    assert form.name == name and name in driver.words()


def test_a_field_refuses_control_characters_and_keeps_long_text_inside_itself(driver, form):
    driver.fill("Name", "a\x1b\n\ud800" + "W" * 80)
    assert form.name == "a" + "W" * 59
    assert driver.control("Name").rect.contains(driver.texts()[0].rect)
