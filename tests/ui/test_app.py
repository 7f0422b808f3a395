import os

import pygame
import pytest
from pygame import Rect

from game.ui.app import App
from game.ui.scene import Scene
from game.ui.system.display import NoDisplay, interface_scale, open_window
from game.ui.system.settings import Settings, load_settings
from game.ui.widgets.canvas import SMALLEST
from tests.ui.driver import LAYOUTS


class Plain(Scene):
    """A button that asks a question, in a corner of a board that notes its clicks."""

    def __init__(self, app):
        super().__init__(app)
        self.agreed, self.clicks, self.closed = 0, [], False

    def draw(self, canvas):
        canvas.button(Rect(900, 500, 100, 40), "Ask", self.ask, tip="A tip")

    def ask(self):
        self.app.confirm("Sure?", "Words", "Yes", lambda: setattr(self, "agreed", self.agreed + 1))

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.clicks.append(event.pos)

    def close(self):
        self.closed = True


@pytest.fixture
def plain(driver):
    return driver.open(Plain(driver.app))


def test_an_idle_window_draws_nothing_until_there_is_input(driver, plain):
    driver.step(2)
    assert not any(driver.app.step() for _ in range(20))
    pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
    assert driver.app.step()


def test_a_click_goes_to_the_control_drawn_under_it_and_otherwise_to_the_scene(driver, plain):
    for size, scale in LAYOUTS:
        driver.resize(size, scale)
        (label,) = driver.texts()
        driver.click_at(label.rect.center)
        driver.click("Yes")
        driver.click_at((5, 7))
    assert plain.agreed == len(LAYOUTS) and plain.clicks == [(5, 7)] * len(LAYOUTS)


def test_on_a_dense_screen_the_pointer_is_given_in_real_pixels(driver, plain, monkeypatch):
    monkeypatch.setattr(App, "density", 2.0)
    driver.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(30, 40), button=1))
    assert plain.clicks == [(60, 80)]


def test_a_press_that_slides_off_a_button_does_nothing(driver, plain):
    driver.drag(driver.control("Ask").rect.center, (0, 0))
    assert driver.scene is plain


def test_a_key_held_down_does_not_answer_the_question_that_it_raised(driver, plain):
    driver.press("tab")
    driver.hold("return")
    driver.hold("return")
    assert driver.shows("Sure?") and not plain.agreed
    driver.release("return")
    driver.press("return")
    assert plain.agreed == 1


def test_keys_that_arrive_in_one_frame_each_meet_the_screen_that_the_last_left(driver, plain):
    presses = ["tab", "return", "left", "return"]
    driver.post(*(driver.key_event(kind, key) for key in presses for kind in (pygame.KEYDOWN, pygame.KEYUP)))
    assert driver.scene is plain and not plain.agreed


def test_a_tooltip_waits_for_the_pointer_to_rest_and_also_serves_the_keyboard(driver, plain):
    driver.move(driver.control("Ask").rect.center)
    assert driver.app.notices.tip == "" and driver.hover("Ask") == "A tip"
    driver.move((0, 0))
    assert driver.app.notices.tip == ""
    driver.press("tab")
    driver.step(2, seconds=0.5)
    assert driver.app.notices.tip == "A tip"


def test_a_toast_passes(driver, plain):
    before = driver.pixels()
    driver.app.toast("Hello")
    driver.step()
    assert driver.pixels() != before
    driver.step(seconds=20)
    assert driver.pixels() == before


def test_any_key_hurries_a_toast_unless_it_is_bad_news(driver, plain):
    driver.app.toast("A long briefing. " * 9)
    driver.app.toast("Not saved.", bad=True)
    driver.press("x")
    driver.step(seconds=2)
    assert driver.toasts() == ["Not saved."]


def test_a_message_of_any_length_fits_the_window(driver, plain):
    driver.app.tell("Faults", "\n".join(f"fault {number} " * 20 for number in range(60)))
    driver.assert_tidy_everywhere()
    driver.tab_to("Message")
    driver.press("end")
    assert driver.shows("fault 59")


def test_under_the_last_scene_lies_the_main_menu(driver, plain):
    driver.press("escape")
    assert plain.closed and "Quick battle" in driver.labels()


def test_closing_the_window_stops_the_loop_and_remembers_its_size(driver, plain):
    driver.resize((1100, 700))
    pygame.event.post(pygame.Event(pygame.QUIT))
    driver.app.run()
    assert load_settings()[0].window == (1100, 700)


def test_options_that_cannot_be_saved_still_hold_and_say_so(driver, plain, data_folder):
    data_folder.write_text("a file, where the folder should be")
    driver.app.change_settings(volume=5)
    assert driver.app.settings.volume == 5 and "cannot be saved" in driver.toasts()[0]


@pytest.mark.parametrize("pixels", [(300, 200), SMALLEST, (1280, 720), (3840, 2160), (1080, 1920), (5120, 720)])
@pytest.mark.parametrize("density", [1, 2])
def test_the_interface_never_grows_past_the_smallest_layout(pixels, density):
    scale = interface_scale(pixels, density, 200)
    assert round(pixels[0] / scale) >= SMALLEST[0] and round(pixels[1] / scale) >= SMALLEST[1]


def test_an_unseen_window_that_nobody_asked_for_is_no_display(driver, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(NoDisplay):
        open_window(Settings())


def test_what_the_display_libraries_mutter_stays_out_of_the_terminal(driver, monkeypatch, capfd):
    def muttering():
        os.write(2, b"XDG_RUNTIME_DIR is not set")
        raise pygame.error("no video device")

    monkeypatch.setattr(pygame.display, "init", muttering)
    with pytest.raises(NoDisplay, match="no video device"):
        open_window(Settings())
    os.write(2, b"our own message")
    assert capfd.readouterr().err == "our own message"


def test_the_layout_check_finds_each_kind_of_fault(driver):
    class Untidy(Scene):
        def draw(self, canvas):
            canvas.text("one", (10, 10))
            canvas.text("other", (20, 12))
            canvas.text("outside", (-9, 100))
            canvas.text("much too long", (10, 200), width=50)

    driver.open(Untidy(driver.app))
    assert [fault.split()[0] for fault in driver.layout_faults()] == ["clipped:", "shortened:", "'one'"]
