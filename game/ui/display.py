"""The display: opening the window, and the interface scale."""

import os

import pygame

from game.ui.quiet_stderr import quiet_stderr
from game.ui.settings import Settings
from game.ui.theme import logo
from game.ui.widgets.canvas import SMALLEST

HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_REFERENCE_SIZE = (1440, 810)
"""In a window larger than this, the interface grows with it."""


class NoDisplay(RuntimeError):
    """There is no screen to open a window on."""


def open_window(settings: Settings) -> pygame.Window:
    """Raises NoDisplay, also where SDL would silently fall back to a headless driver."""
    try:
        with quiet_stderr():
            pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in HEADLESS_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
            raise NoDisplay("there is no display to open a window on")
        desktop = pygame.display.get_desktop_sizes()[0]
        size = [max(low, min(side, high)) for low, side, high in zip(SMALLEST, settings.window, desktop, strict=True)]
        window = pygame.Window("Enfilade", size, resizable=True, allow_high_dpi=True)
        window.minimum_size = SMALLEST
        window.set_icon(logo(128))
        window.get_surface()
    except pygame.error as error:
        raise NoDisplay(f"a window cannot be opened: {error}") from error
    pygame.key.set_repeat(350, 45)
    return window


def interface_scale(pixels: tuple[int, int], density: float, percent: int) -> float:
    """Pixels per logical unit: the player's setting, capped so that the smallest layout still fits."""
    width, height = pixels
    natural = max(density, min(width / _REFERENCE_SIZE[0], height / _REFERENCE_SIZE[1]))
    return max(0.05, min(natural * percent / 100, width / SMALLEST[0], height / SMALLEST[1]))
