import pygame
import pytest
from pygame import Event, Rect

from game.ui.scene import Scene
from game.ui.widgets.forms import stepper
from game.ui.widgets.text_input import text_field


class Form(Scene):
    name = ""

    def __init__(self, app):
        super().__init__(app)
        self.turns = []

    def draw(self, canvas):
        stepper(canvas, Rect(20, 20, 200, 36), "Count", 5, range(10), self.turns.append)
        text_field(canvas, Rect(20, 80, 200, 36), "Name", self.name, lambda name: setattr(self, "name", name))


@pytest.fixture
def switches(monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    return calls


def test_text_input_is_on_only_in_a_field(switches, driver):
    driver.open(Form(driver.app))
    driver.click("Count: more")
    assert switches == ["off"]
    driver.click("Name")
    assert switches == ["off", "on"]
    driver.open(Form(driver.app))
    assert switches == ["off", "on", "off"]


def test_a_composition_is_shown_and_keeps_its_keys_until_it_is_committed(driver):
    form = driver.open(Form(driver.app))
    driver.fill("Name", "ab")
    driver.press("left")
    driver.post(Event(pygame.TEXTEDITING, text="にほ", start=2, length=0))
    driver.press("backspace", "escape")
    assert (driver.scene, form.name) == (form, "ab")
    assert "aにほb" in driver.words()
    driver.type("日本")
    assert form.name == "a日本b"
    assert "a日本b" in driver.words()


def test_leaving_a_field_drops_its_composition(driver):
    driver.open(Form(driver.app))
    driver.click("Name")
    driver.post(Event(pygame.TEXTEDITING, text="に", start=1, length=0))
    driver.click("Count: more")
    driver.press("tab")
    assert (driver.scene.controls.focus, driver.shows("に")) == ("Name", False)


def test_a_wheel_event_of_no_notches_turns_nothing(driver):
    form = driver.open(Form(driver.app))
    driver.move(driver.control("Count").rect.center)
    driver.wheel(0)
    driver.wheel(1)
    assert form.turns == [6]
