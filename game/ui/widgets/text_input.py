"""A one-line text field, for plain text in any script that the theme can draw."""

import unicodedata
from contextlib import suppress

import pygame
from pygame import Event, Rect

from game.ui import theme
from game.ui.input.keyboard import latin_key
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.controls import Callback, OnChange, Pixel

_PASSED_ON = (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN, pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)
_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_SHORTCUTS = (pygame.K_a, pygame.K_c, pygame.K_v, pygame.K_x)


def _is_shortcut(mod: int) -> bool:
    # AltGr, which types letters on many keyboards, arrives as Ctrl with Alt.
    return bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not mod & pygame.KMOD_ALT


def is_passed_on(event: Event) -> bool:
    """Whether a key is the screen's, and not the field's."""
    key = latin_key(event)
    if _is_shortcut(event.mod) and pygame.K_a <= key <= pygame.K_z:
        return key not in _SHORTCUTS
    return key in _PASSED_ON or pygame.K_F1 <= key <= pygame.K_F12


class TextBuffer:
    """The text, the caret, and the other end of the selection. All is selected at first, to be typed over."""

    def __init__(self, text: str, longest: int, multiline: bool = False) -> None:
        self.text, self.longest, self._allowed = text, longest, "\n" if multiline else ""
        self.caret, self.anchor = len(text), 0

    @property
    def selection(self) -> slice:
        return slice(*sorted((self.caret, self.anchor)))

    def insert(self, words: str) -> None:
        words = "".join(each for each in words if each in self._allowed or unicodedata.category(each) not in _CONTROLS)
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        before += words[: max(0, self.longest - len(before) - len(after))]
        self.text, self.caret, self.anchor = before + after, len(before), len(before)

    def move(self, place: int, selecting: bool) -> None:
        self.caret = max(0, min(len(self.text), place))
        if not selecting:
            self.anchor = self.caret

    def key(self, key: int, mod: int) -> None:
        way = -1 if key in (pygame.K_LEFT, pygame.K_BACKSPACE, pygame.K_HOME) else 1
        selecting, selected = bool(mod & pygame.KMOD_SHIFT), self.caret != self.anchor
        if _is_shortcut(mod):
            self._shortcut(key)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.move(self.caret + (0 if selected else way), selecting=True)
            self.insert("")
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            edge = self.selection.start if way < 0 else self.selection.stop
            self.move(edge if selected and not selecting else self.caret + way, selecting)
        elif key in (pygame.K_HOME, pygame.K_END):
            self.move(way * len(self.text), selecting)

    def _shortcut(self, key: int) -> None:
        with suppress(pygame.error):  # Not every system has a clipboard.
            if key == pygame.K_a:
                self.caret, self.anchor = len(self.text), 0
            elif key == pygame.K_v:
                self.insert(pygame.scrap.get_text())
            elif key in (pygame.K_c, pygame.K_x) and self.caret != self.anchor:
                pygame.scrap.put_text(self.text[self.selection])
                if key == pygame.K_x:
                    self.insert("")


def text_field(
    canvas: Canvas,
    rect: Rect,
    name: str,
    text: str,
    change: OnChange[str],
    *,
    longest: int = 40,
    hint: str = "",
    tip: str = "",
    enter: Callback | None = None,
) -> None:
    """`change` gets each edit, and may refuse it by keeping the old text."""
    control = canvas.widget(rect, name, None, tip)
    memory, focused = canvas.controls.memory, canvas.controls.focus == control.name
    typing = TextBuffer(text, longest)
    if not focused:
        memory.pop(f"{control.name} caret", None)
    elif f"{control.name} caret" in memory:
        typing.move(memory[f"{control.name} anchor"], selecting=False)
        typing.move(memory[f"{control.name} caret"], selecting=True)
    canvas.box(rect, theme.INK, theme.ACCENT if focused else theme.FAINT if canvas.hovered(control) else theme.LINE)
    room = canvas.pixels(rect.inflate(-20, -10))
    if focused and canvas.controls.composition:
        edges, control.caret = {}, _draw_composition(canvas, room, typing, canvas.controls.composition)
    else:
        edges = _draw_buffer(canvas, room, typing, hint, focused)
        control.caret = room.move_to(left=edges.get(typing.caret, room.left), width=1)

    def keep() -> None:
        memory[f"{control.name} caret"], memory[f"{control.name} anchor"] = typing.caret, typing.anchor
        if typing.text != text:
            change(typing.text)

    def typed(event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            typing.insert(event.text)
        elif enter and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            enter()
        elif is_passed_on(event):
            return False
        else:
            typing.key(latin_key(event), event.mod)
        keep()
        return True

    def point(pixel: Pixel) -> None:
        if edges:
            start = canvas.controls.pressed_at[0]
            typing.move(min(edges, key=lambda place: abs(edges[place] - start)), selecting=False)
            typing.move(min(edges, key=lambda place: abs(edges[place] - pixel[0])), selecting=True)
            keep()

    control.typed, control.drag, control.takes_text = typed, point, True


def _draw_composition(canvas: Canvas, room: Rect, typing: TextBuffer, composition: str) -> Rect:
    """Draws the text with the composition, underlined, in place of the selection. Returns where that is."""
    shown = TextBuffer(typing.text, len(typing.text) + len(composition))
    shown.caret, shown.anchor = typing.caret, typing.anchor
    shown.insert(composition)
    edges = _draw_buffer(canvas, room, shown, "", focused=True)
    left, right = edges.get(typing.selection.start, room.left), edges.get(shown.caret, room.right)
    canvas.surface.fill(theme.ACCENT, (left, room.bottom - canvas.px(2), right - left, max(1, canvas.px(2))))
    return Rect(left, room.top, right - left, room.height)


def _draw_buffer(canvas: Canvas, room: Rect, typing: TextBuffer, hint: str, focused: bool) -> dict[int, int]:
    """Returns where each gap between letters is on screen."""
    size, text = canvas.font_size(BODY), typing.text
    if not focused or not text:
        colour = theme.TEXT if text else theme.FAINT
        theme.text(canvas.surface, text or hint, room.midleft, size, colour, anchor="midleft", width=room.width)
    if not focused:
        return {}
    first = 0
    while first < typing.caret and theme.text_width(text[first : typing.caret], size) > room.width:
        first += 1
    edges = {end: room.left + theme.text_width(text[first:end], size) for end in range(first, len(text) + 1)}
    edges = {end: x for end, x in edges.items() if x <= room.right or end == first}
    left, right = (edges[max(first, min(end, max(edges)))] for end in sorted((typing.caret, typing.anchor)))
    canvas.surface.fill(theme.mix(theme.INK, theme.ACCENT, 0.4), (left, room.top, right - left, room.height))
    theme.text(canvas.surface, text[first : max(edges)], room.midleft, size, anchor="midleft")
    canvas.surface.fill(theme.TEXT, (edges.get(typing.caret, room.right), room.top, max(1, canvas.px(1)), room.height))
    return edges
