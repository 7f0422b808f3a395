"""The canvas: draws text, boxes and buttons in logical units, which the interface scale turns into pixels."""

from typing import Literal

from pygame import Rect, Surface

from game.ui import theme
from game.ui.theme import Anchor, Colour, Point
from game.ui.widgets.controls import Callback, Control, Controls

SMALLEST = (1024, 600)
"""A canvas is never smaller, so a layout that fits this always fits."""
BODY, SMALL, HEADING, TITLE = 15, 13, 18, 26
ButtonStyle = Literal["plain", "primary", "danger", "quiet"]

_LEAST_TEXT = 11


class Canvas:
    def __init__(self, surface: Surface, scale: float, controls: Controls) -> None:
        self.surface = surface
        self.scale = scale
        self.controls = controls
        self.rect = Rect(0, 0, round(surface.width / scale), round(surface.height / scale))
        self.toast_area = Rect(0, 56, self.rect.width, self.rect.height - 56)
        """Toasts hang from the middle of its top. A scene moves it off whatever must stay readable."""
        self.toast_line: Rect | None = None
        """A line that the scene can spare. The newest toast goes there if it fits, and so hides nothing."""

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def pixels(self, rect: Rect) -> Rect:
        scale = self.scale
        left, top = round(rect.left * scale), round(rect.top * scale)
        return Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)

    def logical(self, rect: Rect) -> Rect:
        return Rect([round(side / self.scale) for side in rect])

    def font_size(self, size: int) -> int:
        """Rounded down, so that text grows no faster than the box that it is in."""
        return max(1, int(size * self.scale))

    def width_of(self, words: str, size: int = BODY, bold: bool = False) -> int:
        return int(theme.text_width(words, self.font_size(size), bold) / self.scale) + 2

    def line_height(self, size: int = BODY) -> int:
        return int(theme.line_height(self.font_size(size)) / self.scale) + 1

    def wrap(self, words: str, width: int, size: int = BODY, bold: bool = False) -> tuple[str, ...]:
        return theme.wrap(words, self.font_size(size), max(1, self.px(width) - 1), bold)

    def height_of(self, words: str, width: int, size: int = BODY, bold: bool = False) -> int:
        """What `paragraph` needs to show all of it."""
        return len(self.wrap(words, width, size, bold)) * self.line_height(size) + 1

    def text(
        self,
        words: str,
        at: Point,
        size: int = BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        anchor: Anchor = "topleft",
        width: int | None = None,
    ) -> Rect:
        """One line. If it is wider than `width`, it is set a little smaller, and only then ends in an ellipsis."""
        room = None if width is None else self.px(width)
        font = self.font_size(size)
        if room is not None and theme.text_width(words, font, bold) > room:
            smaller = map(self.font_size, _sizes_from(size))
            font = next((each for each in smaller if theme.text_width(words, each, bold) <= room), font)
        drawn = theme.text(self.surface, words, self.pixel(at), font, colour, bold=bold, anchor=anchor, width=room)
        return self.logical(drawn)

    def paragraph(
        self,
        words: str,
        box: Rect,
        size: int = BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        centred: bool = False,
    ) -> Rect:
        """Wrapped text from the top of a box, set a little smaller if that makes it fit. Returns the part used."""
        room = self.pixels(box)
        for font in map(self.font_size, (*_sizes_from(size), size)):  # If none fits, the size that was asked for.
            if len(theme.wrap(words, font, room.width, bold)) * theme.line_height(font) <= room.height:
                break
        used = theme.paragraph(self.surface, words, room, font, colour, bold=bold, centred=centred)
        return self.logical(used)

    def caption(self, words: str, at: Point, width: int | None = None) -> Rect:
        """The small heading over a part of a panel."""
        return self.text(words.upper(), at, 12, theme.MUTED, bold=True, width=width)

    def picture(self, picture: Surface, rect: Rect) -> None:
        """Centred in `rect`, at its own size in pixels."""
        self.surface.blit(picture, picture.get_rect(center=self.pixels(rect).center))

    def box(self, rect: Rect, fill: Colour | None, border: Colour | None = None, radius: int = 8) -> None:
        theme.panel(self.surface, self.pixels(rect), fill, border, self.px(radius), max(1, self.px(1)))

    def panel(self, rect: Rect, fill: Colour = theme.PANEL, border: Colour | None = None, radius: int = 8) -> None:
        """A box that blocks clicks from what lies under it."""
        self.box(rect, fill, border, radius)
        self.tip(rect, "")

    def tip(self, rect: Rect, words: str) -> None:
        """Gives a rectangle a tooltip."""
        self.controls.add(Control(f"tip {rect}", self.pixels(rect), tip=words, focusable=False))

    def region(self, rect: Rect, label: str, press: Callback | None, tip: str = "", name: str = "") -> Control:
        """Makes a control of something that the scene draws itself. With no `name`, its place is its id."""
        return self.controls.add(Control(name or f"at {rect}", self.pixels(rect), press, tip, label=label))

    def widget(self, rect: Rect, name: str, press: Callback | None, tip: str = "") -> Control:
        """A control that shows no label of its own, such as a list or a slider."""
        return self.region(rect, name, press, tip, name)

    def hovered(self, control: Control) -> bool:
        return self.controls.hover == control.name

    def focus_ring(self, control: Control, radius: int = 8) -> None:
        if self.controls.by_keyboard and self.controls.focus == control.name:
            ring = control.rect.inflate(self.px(6), self.px(6))
            theme.panel(self.surface, ring, None, theme.TEXT, self.px(radius + 3), max(1, self.px(2)))

    def button(
        self,
        rect: Rect,
        label: str,
        press: Callback | None,
        *,
        note: str = "",
        tip: str = "",
        look: ButtonStyle = "plain",
        selected: bool = False,
        size: int = BODY,
        name: str = "",
    ) -> Control:
        """With no `press` it is greyed, and its `tip` should say why. `note` is a second line, such as its key.

        A primary button's id is `primary`, unless it is given another.
        """
        control = self.region(rect, label, press, tip, name or ("primary" if look == "primary" else ""))
        if look == "primary":
            self.controls.main = control
        fill, ink, second = _button_colours(look, press is not None, self.hovered(control))
        self.box(rect, theme.HOVER if selected and look != "primary" else fill, theme.GOLD if selected else None)
        room = rect.width - 10
        while size > SMALL - 2 and self.width_of(label, size, True) > room:
            size -= 1
        top = rect.centery - (self.line_height(size) + (self.line_height(12) if note else 0)) / 2
        self.text(label, (rect.centerx, top), size, ink, bold=True, anchor="midtop", width=room)
        if note:
            self.text(note, (rect.centerx, top + self.line_height(size)), 12, second, anchor="midtop", width=room)
        self.focus_ring(control)
        return control


def _sizes_from(size: int) -> range:
    """A size of text, and the smaller ones that a long translation may fall back on."""
    return range(size, min(size, max(_LEAST_TEXT, round(size * 0.8))) - 1, -1)


def _button_colours(look: ButtonStyle, enabled: bool, hovered: bool) -> tuple[Colour | None, Colour, Colour]:
    if not enabled:
        return None if look == "quiet" else theme.mix(theme.PANEL, theme.RAISED, 0.4), theme.FAINT, theme.FAINT
    if look == "primary":
        return theme.mix(theme.ACCENT, theme.TEXT, 0.3 if hovered else 0), theme.INK, theme.INK
    fill = theme.HOVER if hovered else None if look == "quiet" else theme.RAISED
    return fill, theme.BAD if look == "danger" else theme.TEXT, theme.MUTED
