"""The outcome banner over a finished battle: victory, defeat or a draw."""

from collections.abc import Sequence

from pygame import Rect

from game.language import listed, proper, tr
from game.match import Seat
from game.model.view import View
from game.ui import theme
from game.ui.widgets.canvas import BODY, TITLE, Canvas
from game.ui.widgets.layout import cut_top
from game.words.outcomes import reason_text


def draw_outcome(canvas: Canvas, board: Rect, view: View, seats: Sequence[Seat], hotseat: bool) -> None:
    if view.outcome is None:
        return
    winner, reason = view.outcome.winner, reason_text(view.map, view.outcome)
    if winner is None:
        title, colour = tr("A draw"), theme.TEXT
    elif hotseat and len({view.team_of(side) for side, seat in enumerate(seats) if not seat.bot}) != 1:
        names = [proper(seats[side].name) for side in view.allies_of(winner)]
        title = tr("{names} win", names=listed(names)) if names[1:] else tr("{name} wins", name=names[0])
        colour = theme.side_colour(winner)
    else:
        title, colour = (tr("Defeat"), theme.BAD) if view.hostile(winner, view.side) else (tr("Victory"), theme.GOLD)
    width = min(440, board.width - 32)
    height = 72 + canvas.height_of(reason, width - 32)
    banner = Rect(0, 0, width, height).move_to(midtop=(board.centerx, board.top + 24))
    canvas.panel(banner, theme.PANEL, colour, 12)
    room = banner.inflate(-32, -20)
    canvas.text(title, cut_top(room, 42, 2).center, TITLE, colour, bold=True, anchor="center", width=room.width)
    canvas.paragraph(reason, room, BODY, theme.TEXT, centred=True)
