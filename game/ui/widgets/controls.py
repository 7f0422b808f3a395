"""Controls: hit testing, hover, focus and keyboard navigation for the widgets of a scene's last frame."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import pygame
from pygame import Event, Rect, Vector2

T = TypeVar("T")
Pixel = tuple[int, int]
Callback = Callable[[], object]
OnChange = Callable[[T], object]
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
CONFIRM_KEYS = (*_ENTER_KEYS, pygame.K_SPACE)


@dataclass
class Control:
    """A part of the screen that takes input, in real pixels. With no callback it only keeps clicks off the board."""

    name: str
    """Its id, the same in every frame and language. It is numbered if it stands more than once."""
    rect: Rect
    press: Callback | None = None
    tip: str = ""
    focusable: bool = True
    typed: Callable[[Event], bool] | None = None
    """Offered keys and text while it has the focus."""
    drag: Callable[[Pixel], object] | None = None
    wheel: Callable[[int], object] | None = None
    owner: str = ""
    """The control that gets the focus when this part of it is clicked."""
    takes_text: bool = False
    label: str = ""
    """What a player would call it. Only tests read it."""
    caret: Rect | None = None
    """Where text goes in. The system's text input is on only while the focused control has one."""


def cycled(items: list[T], now: T | None, way: int) -> T:
    """The next or previous item, wrapping round. From one that is not listed, the first or the last."""
    return items[(items.index(now) + way) % len(items) if now in items else min(0, way)]


def _part_of(part: Control, whole: Control) -> bool:
    return part.tip == whole.tip and part.rect != whole.rect and whole.rect.contains(part.rect)


class Controls:
    def __init__(self) -> None:
        self.drawn: dict[str, Control] = {}
        self.focus = ""
        self.by_keyboard = False
        """The keyboard is in use, so the focus ring is shown."""
        self.hover = ""
        self.explained = ""
        """The control whose tooltip was opened from the keyboard."""
        self.pressed = ""
        self.pressed_at = (0, 0)
        self.double = False
        """The press being handled is the second of a double click."""
        self.memory: dict[str, int] = {}
        """Widget state that lasts between frames, such as how far a list is scrolled."""
        self.composition = ""
        """What an input method has typed into the focused field, and not yet committed."""
        self.main: Control | None = None
        """The primary button. Enter presses it, unless the keys have taken the focus elsewhere."""
        self._steered_to = ""
        self._before: list[str] = []

    def begin(self) -> None:
        self._before = [control.name for control in self._stops()]
        self.drawn, self.main = {}, None

    def add(self, control: Control) -> Control:
        base, twins = control.name, 1
        while control.name in self.drawn:
            twins += 1
            control.name = f"{base}#{twins}"
        self.drawn[control.name] = control
        return control

    def finish(self, pointer: Pixel | None) -> bool:
        """Updates the hover and the focus after a frame. True if that calls for a redraw."""
        before = self.hover, self.focus
        self.point(pointer)
        if self.focus and self.focus not in self.drawn:
            stops = self._stops()
            place = self._before.index(self.focus) if self.focus in self._before else 0
            self.focus = stops[min(place, len(stops) - 1)].name if stops else ""
        return before != (self.hover, self.focus)

    @property
    def focused(self) -> Control | None:
        return self.drawn.get(self.focus)

    def under(self, pixel: Pixel | None) -> list[Control]:
        """The controls under a pixel, topmost first."""
        return [control for control in reversed(self.drawn.values()) if pixel and control.rect.collidepoint(pixel)]

    def point(self, pixel: Pixel | None) -> None:
        self.hover = next((control.name for control in self.under(pixel)), "")

    def mouse_down(self, pixel: Pixel, button: int) -> bool:
        found = self.under(pixel)
        control = next((control for control in found if control.press or control.drag), None)
        if control and button == pygame.BUTTON_LEFT:
            self.by_keyboard, self.pressed, self.pressed_at = False, control.name, pixel
            self._steered_to = ""
            if control.focusable or control.owner:
                self.focus = control.owner or control.name
            self.mouse_moved(pixel)
        return bool(found)

    def mouse_moved(self, pixel: Pixel) -> None:
        self.point(pixel)
        if (control := self.drawn.get(self.pressed)) and control.drag:
            control.drag(pixel)

    def mouse_up(self, pixel: Pixel, double: bool) -> bool:
        control, self.pressed = self.drawn.get(self.pressed), ""
        if control and control.press and control.rect.collidepoint(pixel):
            self.double = double
            control.press()
            self.double = False
        return control is not None

    def wheel(self, pixel: Pixel | None, notches: int) -> bool:
        found = self.under(pixel)
        # A trackpad sends events of no notches while it moves sideways, or less than a notch.
        if notches and (turn := next((control.wheel for control in found if control.wheel), None)):
            turn(notches)
        return bool(found)

    def navigate(self, event: Event) -> bool:
        """Offers a key to the focused control, and then moves the focus by it."""
        focused = self.focused
        main = self.main.press if self.main and event.key in _ENTER_KEYS else None
        if main and self.focus != self._steered_to:
            main()
        elif focused and focused.typed and focused.typed(event):
            pass
        elif event.key == pygame.K_TAB or event.key in _ARROWS:
            if event.key == pygame.K_TAB:
                self._tab(-1 if event.mod & pygame.KMOD_SHIFT else 1)
            else:
                self._towards(*_ARROWS[event.key])
            self._steered_to = self.focus
        elif event.key in CONFIRM_KEYS and focused and focused.press:
            focused.press()
        elif main:
            main()
        else:
            return False
        self.by_keyboard = True
        return True

    def cycle_tooltip(self, way: int, first: str = "") -> None:
        """Steps through the tooltips from the top left down, beginning with those inside the control `first`."""
        panel, told = self.drawn.get(first), [control for control in self.drawn.values() if control.tip]
        told.sort(key=lambda one: (not (panel and panel.rect.colliderect(one.rect)), one.rect.top, one.rect.left))
        names = [one.name for one in told if one.rect and not any(_part_of(one, whole) for whole in told)]
        self.explained = cycled(names or [""], self.explained, way)

    def _stops(self) -> list[Control]:
        return [control for control in self.drawn.values() if control.focusable]

    def _tab(self, way: int) -> None:
        self.focus = cycled([control.name for control in self._stops()] or [self.focus], self.focus, way)

    def _towards(self, dx: int, dy: int) -> None:
        if not (focused := self.focused):
            self._tab(dx + dy)
            return
        here = focused.rect

        def distance(control: Control) -> tuple[int, int]:
            there = control.rect
            gap_x = max(0, there.left - here.right, here.left - there.right)
            gap_y = max(0, there.top - here.bottom, here.top - there.bottom)
            along, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
            return along + 8 * aside, abs(there.left - here.left) + abs(there.top - here.top)

        edge = here.move(dx * here.width // 2, dy * here.height // 2).center
        others = (control for control in self._stops() if control is not focused)
        ahead = [control for control in others if (Vector2(control.rect.center) - edge).dot((dx, dy)) > 0]
        if ahead:
            self.focus = min(ahead, key=distance).name
        elif dy and not focused.typed:
            self._tab(dy)
