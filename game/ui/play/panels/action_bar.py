"""The action bar below the board: tool buttons, their settings, hints, and the menu of all actions."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from pygame import Rect

from game.language import tr
from game.ui import theme
from game.ui.board.sprites.talents import talent_icon
from game.ui.dialog import dialog_frame
from game.ui.play.selection import Selection
from game.ui.play.tools.base import Priority
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top

_NARROWEST, _MOST_SPARE = 54, 44
_SLOT, _SPARE_SLOT, _ICON_SLOT = 60, 100, 48
_GAP = 5
_MOST_ROWS = 7


class ActionButton(NamedTuple):
    label: str
    press: Callable[[], object] | None
    key: str = ""
    tip: str = ""
    selected: bool = False
    standing: int = Priority.CHIEF - 1
    """Its priority. By default it is never dropped from the bar."""
    action: str = ""
    """The key action that does the same. It names the control, so that a lesson can point at it."""
    icon: str = ""
    """A talent's, which stands for its label on the bar. Such a button stays there while it is greyed."""


def draw_action_bar(canvas: Canvas, rect: Rect, commands: Sequence[ActionButton]) -> None:
    """Draws a row of buttons, dropping those of lowest priority until the rest fit."""
    widths = {
        place: max(_NARROWEST, canvas.width_of(each.label, 14, True) + 16, canvas.width_of(each.key, 12) + 12)
        for place, each in enumerate(commands)
        if each.standing < Priority.RARE
    }
    while sum(widths.values()) + _GAP * (len(widths) - 1) > rect.width:
        del widths[max(widths, key=lambda place: (commands[place].standing, place))]
    spare = min(_MOST_SPARE, (rect.width + _GAP - sum(widths.values())) // len(widths) - _GAP)
    for place, width in widths.items():
        _draw_button(canvas, cut_left(rect, width + spare, _GAP), commands[place])


def draw_order_bar(
    canvas: Canvas, rect: Rect, usual: Sequence[ActionButton], others: Sequence[ActionButton], more: ActionButton
) -> None:
    """The `usual` orders and More have slots of their own. The best `others` share the rest."""
    places = [(more, cut_right(rect, _slot_for(canvas, more), _GAP))]
    widths = [_slot_for(canvas, button) for button in usual]
    fixed = sum(end <= rect.width - _SPARE_SLOT for end in accumulate(width + _GAP for width in widths))
    places[:0] = [(button, cut_left(rect, width, _GAP)) for button, width in zip(usual[:fixed], widths, strict=False)]
    talents = [each for each in others if each.icon][: (rect.width + _GAP) // (_ICON_SLOT + _GAP)]
    places[-1:-1] = [(button, cut_left(rect, _ICON_SLOT, _GAP)) for button in talents]
    waiting = [each for each in (*usual[fixed:], *others) if each.press and not each.icon]
    waiting = [each for each in waiting if each.standing < Priority.RARE]
    ranked = sorted((each for each in waiting if _slot_for(canvas, each) <= rect.width), key=lambda each: each.standing)
    count = max(1, (rect.width + _GAP) // (_SPARE_SLOT + _GAP))
    while count > 1 and any(_slot_for(canvas, each) > (rect.width + _GAP) // count - _GAP for each in ranked[:count]):
        count -= 1
    slots, shown = columns(rect, *[1] * count, gap=_GAP) if ranked else [], ranked[:count]
    places[-1:-1] = zip((each for each in waiting if each in shown), slots, strict=False)
    for each, box in places:
        (_draw_icon_button if each.icon else _draw_button)(canvas, box, each)


def _slot_for(canvas: Canvas, button: ActionButton) -> int:
    """The narrowest slot that shows its whole label."""
    return max(_SLOT, canvas.width_of(button.label, 11, True) + 12)


def _draw_button(canvas: Canvas, box: Rect, each: ActionButton) -> None:
    canvas.button(
        box, each.label, each.press, note=each.key, tip=each.tip, selected=each.selected, size=14, name=each.action
    )


def _draw_icon_button(canvas: Canvas, box: Rect, each: ActionButton) -> None:
    control = canvas.region(box, each.label, each.press, each.tip, each.action)
    lit = each.selected or (each.press and canvas.hovered(control))
    canvas.box(box, theme.HOVER if lit else theme.RAISED if each.press else theme.PANEL, theme.GOLD if lit else None)
    picture = talent_icon(each.icon, canvas.px(box.height - 19), theme.GOLD if each.press else theme.FAINT)
    canvas.surface.blit(picture, picture.get_rect(midtop=canvas.pixel((box.centerx, box.top + 2))))
    ink = theme.TEXT if each.press else theme.MUTED
    canvas.text(each.key, (box.centerx, box.bottom - 10), 11, ink, anchor="center", width=box.width - 2)
    canvas.focus_ring(control)


def draw_small_buttons(canvas: Canvas, rect: Rect, commands: Sequence[ActionButton]) -> None:
    for command, place in zip(commands, columns(rect, *[1] * len(commands), gap=_GAP), strict=True):
        tip = f"{command.tip} ({command.key})" if command.key else command.tip
        canvas.button(
            place, command.label, command.press, tip=tip, selected=command.selected, size=12, name=command.action
        )


def draw_settings(
    canvas: Canvas, rect: Rect, desk: Selection, key_of: Callable[[str], str], turn: Callable[[str, int], object]
) -> None:
    """A chip for each setting of the active tool. Where room is short, the keys go first and then the labels."""
    tool, settings = desk.tool, desk.settings
    if tool is None or not settings:
        return
    chips = [
        [(s.label, theme.MUTED), (s.options[tool.value(s)], theme.TEXT), (key_of(s.key), theme.FAINT)] for s in settings
    ]
    for first, last in ((0, 3), (0, 2), (1, 2)):
        widths = [sum(canvas.width_of(words, 12) + 5 for words, _ in chip[first:last]) + 13 for chip in chips]
        if sum(widths) + _GAP * (len(chips) - 1) <= rect.width:
            break
    squeeze = min(1.0, (rect.width - _GAP * (len(chips) - 1)) / sum(widths))
    for setting, chip, width in zip(settings, chips, widths, strict=True):
        place = cut_left(rect, int(width * squeeze), _GAP)
        options = ", ".join(setting.options.values())
        tip = f"{setting.label}: {setting.tip}\n" + tr(
            "Click, wheel or {key}: {options}.", key=key_of(setting.key), options=options
        )
        control = canvas.region(place, setting.label, partial(turn, setting.key, 1), tip, setting.key)
        control.wheel = partial(lambda key, notches: turn(key, 1 if notches > 0 else -1), setting.key)
        changed = tool.value(setting) != next(iter(setting.options))
        fill = theme.HOVER if canvas.hovered(control) else theme.PANEL
        canvas.box(place, fill, theme.GOLD if changed else theme.LINE, place.height // 2)
        left = place.left + 10
        for words, colour in chip[first:last]:
            box = canvas.text(words, (left, place.centery), 12, colour, anchor="midleft", width=place.right - left - 4)
            left = box.right + 6


def draw_hint(canvas: Canvas, rect: Rect, hints: Sequence[str]) -> None:
    """As many of the hints as fit, in order."""
    hints = list(hints)
    while len(hints) > 1 and canvas.width_of("  ·  ".join(hints), SMALL) > rect.width:
        hints.pop()
    canvas.text("  ·  ".join(hints), rect.midleft, SMALL, theme.MUTED, anchor="midleft", width=rect.width)


class ActionMenu(Scene):
    """A pop-up menu of action buttons. Pressing one closes the menu and runs its action."""

    overlay = True

    def __init__(self, app: SceneManager, title: str, commands: Sequence[ActionButton]) -> None:
        super().__init__(app)
        self.title, self.commands = title, commands
        self.controls.focus = commands[0].action

    def draw(self, canvas: Canvas) -> None:
        across = max(min(4, len(self.commands)), -(-len(self.commands) // _MOST_ROWS))
        rows = [self.commands[first : first + across] for first in range(0, len(self.commands), across)]
        room = dialog_frame(canvas, self.title, max(420, 150 * across), 50 * len(rows) + 96)
        told = ""
        for row in rows:
            for command, place in zip(row, columns(cut_top(room, 45, _GAP), *[1] * across, gap=_GAP), strict=False):
                press = command.press and partial(self._do, command.press)
                control = canvas.button(place, command.label, press, note=command.key, size=14, name=command.action)
                pointed = self.controls.focus if self.controls.by_keyboard else self.controls.hover
                told = command.tip if control.name == pointed else told
        canvas.button(
            cut_bottom(room, 36, 4).move_to(width=120, right=room.right), tr("Cancel"), self.back, name="cancel"
        )
        canvas.paragraph(told, room.move(0, 6), SMALL, theme.MUTED)

    def _do(self, press: Callable[[], object]) -> None:
        self.app.pop()
        press()
