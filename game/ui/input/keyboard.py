"""Keyboard layouts: the names that a pressed key goes by, and which signs the layout has."""

import string

import pygame
from pygame import Event

_US_KEYS = {
    **dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\\\;'`,./", pygame.KSCAN_MINUS)),
}
"""By scancode, which is a key's position."""
# This wrapper looks a key code up in the current layout, so over a range it gives the scancode.
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def layout_has(character: str) -> bool:
    """Whether a key of the current layout types this without Shift or AltGr."""
    return bool(_SCANCODES[ord(character)])


def has_key_named(name: str) -> bool:
    """Whether some key of the current layout goes first by this one-character name."""
    return (
        layout_has(name) and key_names(Event(pygame.KEYDOWN, key=ord(name), scancode=_SCANCODES[ord(name)]))[0] == name
    )


def key_name(key: int) -> str:
    return "return" if key == pygame.K_KP_ENTER else pygame.key.name(key) or pygame.key.name(key, False).lower()


def key_names(event: Event) -> list[str]:
    """What the key types and, where that would leave a binding out of reach, what it types on a US keyboard.

    The better name for a new binding comes first.
    """
    scancode = event.dict.get("scancode", 0)
    typed, us = key_name(event.key) if event.key else "", _US_KEYS.get(scancode, "")
    if not typed or not us:
        return [typed or us or f"key {scancode}"]
    if layout_has(us):
        return [typed] if typed.isascii() else [typed, us]
    return [us, typed] if us.isalnum() else [typed, us]


def latin_key(event: Event) -> int:
    """The key code for fixed shortcuts such as Ctrl+C, also on a layout without Latin letters."""
    return next((ord(name) for name in key_names(event) if len(name) == 1 and name.isascii()), int(event.key))
