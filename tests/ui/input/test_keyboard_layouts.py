"""The rules for default keys. Every file in `assets/ui/keys` is held to them."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path

import pygame
import pytest
from pygame import Event

from game.ui.input import keyboard, keymap
from game.ui.input.keymap import GLOBAL_KEYS, Keymap, chord_label, chords_of, key_groups, split_chord
from game.ui.menus.options import RebindScene
from game.ui.widgets.text_input import TextBuffer

SAMPLE = tomllib.loads((Path(__file__).parent / "samples" / "layouts.toml").read_text(encoding="utf-8"))
ACTIONS = [(name, action) for name, group in key_groups().items() for action in group.actions]
MODS = {"ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_RALT, "shift": pygame.KMOD_LSHIFT}
SYSTEM_KEYS = {
    False: r"alt\+(shift\+)?(tab|f\d+|space|escape)|ctrl\+(shift\+)?escape|ctrl\+alt\+.+",
    True: r"(.+\+)?f\d+|ctrl\+(alt\+)?(shift\+)?(q|w|h|m|tab|space|escape|`|,)|ctrl\+shift\+[345/]|ctrl\+alt\+d",
}
"""By whether it is macOS, where `ctrl` is Cmd."""


class Layout:
    def __init__(self, name, monkeypatch):
        self.keys = dict(zip(SAMPLE["scancodes"], SAMPLE["layouts"][name], strict=True))
        scancodes = defaultdict(int, {ord(key): scancode for scancode, key in reversed(self.keys.items())})
        monkeypatch.setattr(keyboard, "_SCANCODES", scancodes)

    def event(self, scancode, *held):
        key = ord(self.keys[scancode]) if self.keys[scancode] != " " else 1 << 30
        return Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=sum(MODS[word] for word in held))

    def typing(self, character, *held):
        return self.event(next(scancode for scancode, key in self.keys.items() if key == character), *held)


def actions(event, *groups, own=None):
    bindings, groups = Keymap(own or {}), (*groups, GLOBAL_KEYS)
    return bindings.actions(groups, bindings.resolve(groups, chords_of(event)))


@pytest.fixture(params=[False, True], ids=["pc", "mac"])
def mac(request, monkeypatch):
    monkeypatch.setattr(keymap, "MACOS", request.param)
    return request.param


def test_every_default_that_is_shown_works_on_every_layout(driver, monkeypatch, mac):
    bindings, dead = Keymap({}), []
    for name in SAMPLE["layouts"]:
        layout = Layout(name, monkeypatch)
        for group, action in ACTIONS:
            chords = {chord_label(chord): chord for chord in bindings.keys(group, action)}
            for label in filter(None, re.split(r"(?<=[^ ]), | or ", bindings.all_labels(group, action))):
                *held, key = split_chord(chords[label])
                if len(key) > 1:
                    continue  # Named keys are the same on all layouts.
                # A keyboard for another script has the US letters printed on it as well.
                native = key in layout.keys.values() or not key.isalnum()
                places = layout.keys.items() if native else zip(layout.keys, SAMPLE["layouts"]["us"], strict=True)
                events = [layout.event(scancode, *held) for scancode, marked in places if marked == key]
                if not any(action in actions(event, group, *key_groups()[group].beside) for event in events):
                    dead.append((name, action, label))
    assert dead == [], "an action with a sign also needs a letter, a digit or a named key"


def test_no_default_is_a_system_key_or_clashes(mac):
    bindings = Keymap({})
    defaults = [(*action, chord) for action in ACTIONS for chord in bindings.keys(*action)]
    assert [default for default in defaults if re.fullmatch(SYSTEM_KEYS[mac], default[2])] == []
    assert [default for default in defaults if bindings.conflicts(*default)] == []


@pytest.mark.parametrize(
    ("name", "press", "group", "action"),
    [
        ("ru", ["р"], "play", "hold"),
        ("ru", ["я", "ctrl"], "play", "undo"),
        ("ru", ["ъ"], "watch", "next-turn"),
        ("de", ["z", "ctrl"], "play", "undo"),
        ("de", ["7", "shift"], "play", "more"),
        ("de", ["9", "alt"], "watch", "next-turn"),
        ("de", ["+"], "watch", "zoom-in"),
        ("fr", ["a"], "play", "aim"),
        ("fr", [":", "shift"], "play", "more"),
        ("fr", [";", "shift"], "watch", "step"),
        ("fr", [","], "play", None),
        ("il", ["/"], "play", "manner"),
        ("us", ["7", "shift"], "play", None),
    ],
)
def test_worked_presses(driver, monkeypatch, name, press, group, action):
    assert actions(Layout(name, monkeypatch).typing(*press), group, "camera") == ([action] if action else [])


@pytest.mark.parametrize("name", ["ru", "de"])
def test_any_key_can_be_bound(menu, monkeypatch, name):
    layout = Layout(name, monkeypatch)
    for scancode in layout.keys:
        scene = RebindScene(menu.app, "play", "hold")
        menu.app.push(scene)
        scene._catch(layout.event(scancode))
        assert actions(layout.event(scancode), "play", "camera", own=menu.app.settings.keys) == ["hold"]


def test_a_key_with_no_name_can_be_bound(menu):
    menu.open(RebindScene(menu.app, "play", "hold"))
    menu.post(Event(pygame.KEYDOWN, key=0, scancode=135, mod=0))
    assert menu.app.keymap.label(["play"], "hold") == "Key 135"


def test_stored_bindings_beat_positions_and_newer_defaults(driver, monkeypatch):
    assert actions(Layout("ru", monkeypatch).typing("р"), "play", own={"play.fire": "р"}) == ["fire"]
    assert actions(Layout("us", monkeypatch).typing("e"), "watch", own={"watch.fog": "e", "gone.x": "e"}) == ["fog"]


def test_select_all_works_in_a_field_on_a_russian_layout(driver, monkeypatch):
    text, event = TextBuffer("abc", 9), Layout("ru", monkeypatch).typing("ф", "ctrl")
    text.move(1, selecting=False)
    text.key(keyboard.latin_key(event), event.mod)
    assert text.selection == slice(0, 3)


def test_labels_on_macos(monkeypatch):
    monkeypatch.setattr(keymap, "MACOS", True)
    labels = [Keymap({}).label(["play", GLOBAL_KEYS], action) for action in ("undo", "full-screen", "help")]
    assert labels == ["Cmd+Z", "Option+Return", "Cmd+I"]
