"""The display: opening the window, and the interface scale."""

import os

import pygame

from game.ui.system.quiet_stderr import quiet_stderr
from game.ui.system.settings import Settings
from game.ui.theme import logo
from game.ui.widgets.canvas import SMALLEST
from game.ui.widgets.controls import Pixel

HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_REFERENCE_SIZE = (1440, 810)
"""In a window larger than this, the interface grows with it."""
_DESKTOP_MARGIN = (16, 120)
"""Points left free round a centred window, for its frame and title bar, and a taskbar or dock."""
_SDL_HINTS = {"SDL_WINDOWS_DPI_SCALING": "1", "SDL_IME_SHOW_UI": "1"}
"""Real pixels on a scaled Windows desktop, and the input method's own list of candidates."""


class NoDisplay(RuntimeError):
    """There is no screen to open a window on."""


def open_window(settings: Settings) -> pygame.Window:
    """Raises NoDisplay, also where SDL would silently fall back to a headless driver."""
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    try:
        with quiet_stderr():
            pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in HEADLESS_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
            raise NoDisplay("there is no display to open a window on")
        margin = (0, 0) if driver in HEADLESS_DRIVERS else _DESKTOP_MARGIN
        size, smallest = window_sizes(settings.window, pygame.display.get_desktop_sizes()[0], margin)
        window = pygame.Window("Enfilade", size, resizable=True, allow_high_dpi=True)
        window.minimum_size = smallest
        window.set_icon(logo(128))
        window.get_surface()
    except pygame.error as error:
        raise NoDisplay(f"a window cannot be opened: {error}") from error
    pygame.key.set_repeat(350, 45)
    pygame.key.stop_text_input()
    return window


def window_sizes(wanted: Pixel, desktop: Pixel, margin: Pixel = _DESKTOP_MARGIN) -> tuple[Pixel, Pixel]:
    """The size to open at, and the least allowed. On a desktop too small for the layout, the interface shrinks."""
    width, height = desktop[0] - margin[0], desktop[1] - margin[1]
    smallest = min(SMALLEST[0], width), min(SMALLEST[1], height)
    return (max(smallest[0], min(wanted[0], width)), max(smallest[1], min(wanted[1], height))), smallest


def interface_scale(pixels: tuple[int, int], density: float, percent: int) -> float:
    """Pixels per logical unit: the player's setting, capped so that the smallest layout still fits."""
    width, height = pixels
    natural = max(density, min(width / _REFERENCE_SIZE[0], height / _REFERENCE_SIZE[1]))
    return max(0.05, min(natural * percent / 100, width / SMALLEST[0], height / SMALLEST[1]))
