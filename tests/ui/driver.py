"""The test driver: every input is a real event on the pygame queue."""

from itertools import combinations

import pygame
from pygame import Event

from game.ui.app import App
from game.ui.input.keymap import key_groups, split_chord
from game.ui.theme import collect_text

LAYOUTS = [((1024, 600), 100), ((1280, 720), 75), ((1280, 720), 200), ((1920, 1080), 100), ((1100, 1000), 125)]
"""Window sizes with interface scales: the smallest, the usual ones, the cap, and a tall one."""
_MODIFIERS = {
    "ctrl": (pygame.KMOD_LCTRL, pygame.K_LCTRL),
    "alt": (pygame.KMOD_LALT, pygame.K_LALT),
    "shift": (pygame.KMOD_LSHIFT, pygame.K_LSHIFT),
}


def _spoken(name):
    return name.lower().replace("_", " ").replace("-", " ")


class Driver:
    def __init__(self, app: App) -> None:
        self.app = app
        pygame.event.clear()

    @property
    def scene(self):
        return self.app.scene

    def open(self, scene):
        self.app.push(scene)
        self.step()
        return scene

    def step(self, frames=1, seconds=1 / 60):
        for _ in range(frames):
            self.app.step(seconds)

    def until(self, done, frames=3000, seconds=0.1):
        """Lets time pass until `done()`."""
        for _ in range(frames):
            if done():
                return
            self.app.step(seconds)
        raise AssertionError(f"still waiting in {type(self.scene).__name__}, which shows {self.words()}")

    def settle(self):
        self.until(lambda: not self.scene.busy)

    def post(self, *events):
        for event in events:
            pygame.event.post(event)
        self.step()

    def _point(self, pixel):
        return round(pixel[0] / self.app.density), round(pixel[1] / self.app.density)

    def move(self, pixel, buttons=(0, 0, 0)):
        (x, y), (was_x, was_y) = self._point(pixel), self._point(self.app.pointer or (0, 0))
        self.post(Event(pygame.MOUSEMOTION, pos=(x, y), rel=(x - was_x, y - was_y), buttons=buttons))

    def click_at(self, pixel, button=pygame.BUTTON_LEFT):
        self.move(pixel)
        at = self._point(pixel)
        self.post(*(Event(kind, pos=at, button=button) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)))

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.move(start)
        self.post(Event(pygame.MOUSEBUTTONDOWN, pos=self._point(start), button=button))
        self.move(end, tuple(int(button == which) for which in (1, 2, 3)))
        self.post(Event(pygame.MOUSEBUTTONUP, pos=self._point(end), button=button))

    def wheel(self, notches):
        self.post(Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches), flipped=False))

    def labels(self):
        return [control.label for control in self.scene.controls.drawn.values() if control.label]

    def control(self, label):
        """By its id or its label. An id may be written as a player reads it: `Open table` for `open_table`."""
        drawn = self.scene.controls.drawn
        found = drawn.get(label) or next((control for control in drawn.values() if control.label == label), None)
        found = found or next((control for name, control in drawn.items() if _spoken(name) == _spoken(label)), None)
        assert found, f"{type(self.scene).__name__} has no {label!r}, only {self.labels()}"
        return found

    def click(self, *labels):
        for label in labels:
            self.click_at(self.control(label).rect.center)

    def hover(self, label):
        """Rests on a control, and returns its tooltip."""
        self.move(self.control(label).rect.center)
        self.step(2, seconds=0.5)
        return self.app.notices.tip

    def key_event(self, kind, chord):
        *held, name = split_chord(chord)
        key = _MODIFIERS[name][1] if name in _MODIFIERS else pygame.key.key_code(name)
        return Event(kind, key=key, mod=sum(_MODIFIERS[word][0] for word in held), unicode="", scancode=0)

    def press(self, *chords):
        """Keys by name, such as `return` or `ctrl+z`."""
        for chord in chords:
            self.post(self.key_event(pygame.KEYDOWN, chord), self.key_event(pygame.KEYUP, chord))

    def hold(self, chord):
        self.post(self.key_event(pygame.KEYDOWN, chord))

    def release(self, chord):
        self.post(self.key_event(pygame.KEYUP, chord))

    def act(self, action):
        """Presses the key that an action of this scene is bound to."""
        group = next(group for group in (*self.scene.keys, "window") if action in key_groups()[group].actions)
        self.press(self.app.keymap.keys(group, action)[0])

    def tab_to(self, label):
        for _ in range(len(self.scene.controls.drawn) + 1):
            if self.scene.controls.focused is self.control(label):
                return
            self.press("tab")
        raise AssertionError(f"Tab never reaches {label!r}")

    def type(self, text):
        self.post(*(Event(pygame.TEXTINPUT, text=letter) for letter in text))

    def fill(self, label, text):
        self.click(label)
        self.press("ctrl+a", "backspace")
        self.type(text)

    def resize(self, size, scale=None):
        self.app.window.size = size
        if scale:
            self.app.change_settings(interface_scale=scale)
        self.post(Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))

    def close_window(self):
        self.post(Event(pygame.QUIT))

    def texts(self):
        """Each line of the top scene. Tooltips and toasts are left out."""
        with collect_text() as drawn:
            self.app.draw()
        return drawn

    def words(self):
        return [text.words for text in self.texts()]

    def shows(self, words):
        """Also where they run over several lines."""
        return words in " ".join(self.words())

    def toasts(self):
        return [toast.words for toast in self.app.notices.toasts]

    def pixels(self):
        return pygame.image.tobytes(self.app.surface, "RGB")

    def screenshot(self, path):
        self.app.draw()
        pygame.image.save(self.app.surface, path)

    def layout_faults(self, ellipses=False):
        """Text that is cut by an edge, lies over other text, or (unless `ellipses`) had to be shortened."""
        texts, window = self.texts(), self.app.surface.get_rect()
        faults = [f"clipped: {t.words!r}" for t in texts if not t.clip.clip(window).contains(t.rect)]
        faults += [f"shortened: {t.words!r}" for t in texts if t.shortened and not ellipses]
        # The top and bottom of a line's box are leading, with no ink in them.
        inked = [(text.words, text.rect.inflate(0, -text.rect.height // 4)) for text in texts]
        faults += [f"{a!r} overlaps {b!r}" for (a, one), (b, other) in combinations(inked, 2) if one.colliderect(other)]
        controls = [control for control in self.scene.controls.drawn.values() if control.label]
        return faults + [f"off screen: {c.label!r}" for c in controls if not window.contains(c.rect)]

    def assert_tidy(self, ellipses=False):
        faults = self.layout_faults(ellipses)
        assert not faults, f"{type(self.scene).__name__} at {self.app.surface.size} × {self.app.scale:.2f}: {faults}"

    def assert_tidy_everywhere(self, ellipses=False):
        size, scale = self.app.window.size, self.app.settings.interface_scale
        for layout in LAYOUTS:
            self.resize(*layout)
            self.assert_tidy(ellipses)
        self.resize(size, scale)
