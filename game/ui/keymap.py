"""Key bindings for named actions. The defaults are in `assets/ui/keys`, the player's in the settings."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

import pygame

from game.content.io.paths import ASSETS, asset_tables
from game.content.vocabulary import Definition

GLOBAL_KEYS = "window"
_MODIFIERS = (("ctrl", pygame.KMOD_CTRL | pygame.KMOD_GUI), ("alt", pygame.KMOD_ALT), ("shift", pygame.KMOD_SHIFT))
_MODIFIER_KEYS = {
    pygame.K_LCTRL: "ctrl", pygame.K_RCTRL: "ctrl", pygame.K_LGUI: "ctrl", pygame.K_RGUI: "ctrl",
    pygame.K_LALT: "alt", pygame.K_RALT: "alt", pygame.K_LSHIFT: "shift", pygame.K_RSHIFT: "shift",
}  # fmt: skip
_KEY_LABELS = {"return": "Enter", "escape": "Esc", "page up": "PgUp", "page down": "PgDn", "delete": "Del"}


class KeyAction(Definition):
    title: str
    keys: tuple[str, ...]


class KeyGroup(Definition):
    title: str
    beside: tuple[str, ...] = ()
    actions: dict[str, KeyAction]


@cache
def key_groups() -> dict[str, KeyGroup]:
    files = sorted((ASSETS / "ui" / "keys").glob("*.toml"), key=lambda file: (file.stem != GLOBAL_KEYS, file.stem))
    return {file.stem: KeyGroup(**asset_tables(file)) for file in files}


def is_modifier(key: int) -> bool:
    return key in _MODIFIER_KEYS


def chord_of(key: int, mod: int) -> str:
    """A key press by name, such as `ctrl+z`. A modifier by itself is `ctrl`, `alt` or `shift`."""
    if is_modifier(key):
        return _MODIFIER_KEYS[key]
    name = "return" if key == pygame.K_KP_ENTER else pygame.key.name(key) or pygame.key.name(key, False).lower()
    return "".join(f"{word}+" for word, mask in _MODIFIERS if mod & mask) + name


def split_chord(chord: str) -> list[str]:
    """The modifiers and then the key, which may itself be a plus."""
    return re.split(r"(?<=[a-z])\+", chord)


def chord_label(chord: str) -> str:
    """A chord as the screen writes it: `Ctrl+Z`."""
    words = "+".join(_KEY_LABELS.get(part, part.title()) for part in split_chord(chord))
    return re.sub(r"\[(.)\]$", r"Num \1", words)


class Keymap:
    def __init__(self, own: Mapping[str, str]) -> None:
        self.own = own

    def keys(self, group: str, action: str) -> tuple[str, ...]:
        chosen = self.own.get(f"{group}.{action}")
        if chosen is None:
            return key_groups()[group].actions[action].keys
        return (chosen,) if chosen else ()

    def actions(self, groups: Iterable[str], chord: str) -> list[str]:
        return [name for group in groups for name in key_groups()[group].actions if chord in self.keys(group, name)]

    def label(self, groups: Iterable[str], action: str) -> str:
        """The first key of an action, for hints; empty if it has none."""
        chords = [c for group in groups if action in key_groups()[group].actions for c in self.keys(group, action)]
        return chord_label(chords[0]) if chords else ""

    def all_labels(self, group: str, action: str) -> str:
        return " or ".join(map(chord_label, self.keys(group, action)))

    def conflicts(self, group: str, action: str, chord: str) -> list[tuple[str, str]]:
        """The other actions that are bound to this chord on the same screen."""
        groups = key_groups()
        near = {group, GLOBAL_KEYS, *groups[group].beside}
        together = [name for name in groups if group == GLOBAL_KEYS or name in near or group in groups[name].beside]
        found = [(name, other) for name in together for other in self.actions([name], chord)]
        return [rival for rival in found if rival != (group, action)]

    def rebound(self, group: str, action: str, chord: str) -> dict[str, str]:
        """The player's bindings after this change. An action that had the chord gets this one's old key, if free."""
        own = {**self.own, f"{group}.{action}": chord}
        for rival in self.conflicts(group, action, chord):
            spare = (key for key in (*self.keys(*rival), *self.keys(group, action)) if key != chord)
            own[".".join(rival)] = next((key for key in spare if not Keymap(own).conflicts(*rival, key)), "")
        return own
