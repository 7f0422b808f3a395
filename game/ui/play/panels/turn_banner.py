"""The banner above the squad list: whose turn it is, and their clock."""

from pygame import Rect

from game.language import proper, tr
from game.match import Match
from game.ui import theme
from game.ui.menus.config import MENU_CONFIG, clock_text
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.layout import cut_left, cut_right, cut_top


def draw_turn_banner(canvas: Canvas, column: Rect, match: Match, side: int, asked: bool, seconds: int | None) -> None:
    """Cuts its place off the top of the column. A lone player with no clock needs none."""
    lent = side in match.session.lent
    if len(match.owners) < 2 and seconds is None and not lent:
        return
    banner, colour = cut_top(column, 46, 6), theme.side_colour(side)
    name, army = proper(match.seats[side].name), proper(match.battle.scenario.field.sides[side].name)
    canvas.panel(banner, theme.mix(theme.PANEL, colour, 0.25) if asked else theme.PANEL, colour)
    room = banner.inflate(-16, -8)
    theme.side_mark(canvas.surface, side, canvas.pixel(cut_left(room, 14, 6).center), canvas.px(6))
    state = (
        tr("A bot is playing")
        if lent
        else tr("Your turn: {army}", army=army)
        if asked
        else tr("Watching: {army}", army=army)
    )
    canvas.tip(banner, f"{name}. {state}.")
    top = cut_top(room, 20, 0)
    if asked and seconds is not None:
        low, place = seconds <= MENU_CONFIG.table.overtime, cut_right(top, 46, 2)
        words, ink = clock_text(seconds) + ("!" if low else ""), theme.BAD if low else theme.GOLD
        canvas.text(words, place.midright, BODY, ink, bold=True, anchor="midright")
    canvas.text(name, top.midleft, BODY, bold=True, anchor="midleft", width=top.width)
    canvas.text(state, room.midleft, 12, theme.TEXT if asked else theme.MUTED, anchor="midleft", width=room.width)
