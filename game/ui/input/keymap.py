"""Key bindings for named actions. The defaults are in `assets/ui/keys`, the player's in the settings."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import pygame
from pygame import Event

from game.content.io.paths import ASSETS, asset_tables
from game.content.vocabulary import Definition
from game.language import listed, tr, trc
from game.language.text import KEY, language_in_use
from game.ui.input.keyboard import has_key_named, key_name, key_names, layout_has

GLOBAL_KEYS = "window"
MACOS = sys.platform == "darwin"
_MODIFIERS = (
    ("ctrl", pygame.KMOD_CTRL | pygame.KMOD_GUI),
    ("alt", pygame.KMOD_ALT | pygame.KMOD_MODE),
    ("shift", pygame.KMOD_SHIFT),
)
_MODIFIER_KEYS = {
    pygame.K_LCTRL: "ctrl", pygame.K_RCTRL: "ctrl", pygame.K_LGUI: "ctrl", pygame.K_RGUI: "ctrl",
    pygame.K_LALT: "alt", pygame.K_RALT: "alt", pygame.K_MODE: "alt",
    pygame.K_LSHIFT: "shift", pygame.K_RSHIFT: "shift",
}  # fmt: skip
_SHIFTED_SIGNS = {
    "shift+7": "/", "shift+0": "=", "alt+8": "[", "alt+9": "]",
    "shift+:": "/", "shift+;": ".", "alt+5": "[", "alt+)": "]",
}  # fmt: skip
"""How German and French keyboards, and their kin, type these. With text input off, SDL does not say."""
_KEY_LABELS = {"return": "Enter", "escape": "Esc", "page up": "PgUp", "page down": "PgDn", "delete": "Del"}
_MAC_LABELS = {"ctrl": "Cmd", "alt": "Option", "return": "Return"}


class KeyAction(Definition):
    title: str
    keys: tuple[str, ...]
    mac: tuple[str, ...] = ()
    """Replaces `keys` on macOS."""

    @property
    def defaults(self) -> tuple[str, ...]:
        return self.mac if MACOS and self.mac else self.keys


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
    return _MODIFIER_KEYS.get(key) or _prefix(mod) + key_name(key)


def chords_of(event: Event) -> list[str]:
    """Every chord that a key event may stand for on the current layout, the best first."""
    if is_modifier(event.key):
        return [_MODIFIER_KEYS[event.key]]
    chords = [_prefix(event.mod) + name for name in key_names(event)]
    sign = _SHIFTED_SIGNS.get(chords[0])
    return [*chords, sign] if sign and not layout_has(sign) else chords


def _prefix(mod: int) -> str:
    return "".join(f"{word}+" for word, mask in _MODIFIERS if mod & mask)


def split_chord(chord: str) -> list[str]:
    """The modifiers and then the key, which may itself be a plus."""
    return re.split(r"(?<=[a-z])\+", chord)


def chord_label(chord: str) -> str:
    """A chord as the screen writes it: `Ctrl+Z`."""
    labels = _KEY_LABELS | _MAC_LABELS if MACOS else _KEY_LABELS
    # The capital of ß is two letters.
    caps = (labels.get(part, part if part == "ß" else part.title()) for part in split_chord(chord))
    return re.sub(r"\[(.)\]$", lambda pad: tr("Num {key}", key=pad[1]), "+".join(trc(KEY, cap) for cap in caps))


def _on_keyboard(chord: str) -> bool:
    key = split_chord(chord)[-1]
    return len(key) > 1 or key.isalnum() or has_key_named(key)


def _share_a_screen(group: str, other: str) -> bool:
    groups = key_groups()
    return GLOBAL_KEYS in (group, other) or other in (group, *groups[group].beside) or group in groups[other].beside


class Keymap:
    def __init__(self, own: Mapping[str, str]) -> None:
        self.own = own
        self._labels: dict[object, str] = {}

    def keys(self, group: str, action: str) -> tuple[str, ...]:
        chosen = self.own.get(f"{group}.{action}")
        if chosen is None:
            defaults = key_groups()[group].actions[action].defaults
            return tuple(chord for chord in defaults if not self._taken(group, chord)) if self.own else defaults
        return (chosen,) if chosen else ()

    def _taken(self, group: str, chord: str) -> bool:
        """Whether the player has bound it on this group's screen, perhaps before it was anything's default."""
        groups, bound = key_groups(), (name.partition(".") for name, own in self.own.items() if own == chord)
        return any(
            other in groups and action in groups[other].actions and _share_a_screen(group, other)
            for other, _, action in bound
        )

    def resolve(self, groups: Sequence[str], chords: Sequence[str]) -> str:
        """Which of a key event's chords counts: one that the player has bound, or else one that is a default."""
        bound = [chord for chord in chords if self.actions(groups, chord)]
        return next((chord for chord in bound if chord in self.own.values()), (bound or chords)[0])

    def _shown(self, group: str, action: str) -> list[str]:
        """Leaves out default signs that the layout has no key for."""
        keys = self.keys(group, action)
        return [chord for chord in keys if _on_keyboard(chord)] or list(keys)

    def actions(self, groups: Iterable[str], chord: str) -> list[str]:
        return [name for group in groups for name in key_groups()[group].actions if chord in self.keys(group, name)]

    def label(self, groups: Iterable[str], action: str) -> str:
        """The first key of an action, for hints; empty if it has none."""
        if (key := (groups := tuple(groups), action, language_in_use())) not in self._labels:
            known = (group for group in groups if action in key_groups()[group].actions)
            chords = [chord for group in known for chord in self._shown(group, action)]
            self._labels[key] = chord_label(chords[0]) if chords else ""
        return self._labels[key]

    def all_labels(self, group: str, action: str) -> str:
        return listed(map(chord_label, self._shown(group, action)), "or")

    def conflicts(self, group: str, action: str, chord: str) -> list[tuple[str, str]]:
        """The other actions that are bound to this chord on the same screen."""
        together = [name for name in key_groups() if _share_a_screen(group, name)]
        found = [(name, other) for name in together for other in self.actions([name], chord)]
        return [rival for rival in found if rival != (group, action)]

    def rebound(self, group: str, action: str, chord: str) -> dict[str, str]:
        """The player's bindings after this change. An action that had the chord gets this one's old key, if free."""
        own = {**self.own, f"{group}.{action}": chord}
        for rival in self.conflicts(group, action, chord):
            spare = (key for key in (*self.keys(*rival), *self.keys(group, action)) if key != chord)
            own[".".join(rival)] = next((key for key in spare if not Keymap(own).conflicts(*rival, key)), "")
        return own
