"""Text boxes over the board: the caption, the outcome banner and the unit card."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.content.schema.scenario import Battlefield
from game.grid.geometry import Square
from game.language import number, proper, tr
from game.match.titles import titled_team
from game.model.view import View
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.spectator.viewer import BattleViewer, LiveViewer
from game.ui.widgets.canvas import BODY, SMALL, TITLE, Canvas
from game.words.outcomes import outcome_reason

_WIDEST = 640
_LONG_THOUGHT = 2.0
"""Seconds."""


def result_title(field: Battlefield, names: Sequence[str], winner: int | None) -> str:
    return tr("A draw") if winner is None else tr("Victory for {team}", team=titled_team(field, names, winner))


def thinking_text(viewer: BattleViewer) -> str:
    """Empty unless a player's own bot has been at one decision for long."""
    if not isinstance(viewer, LiveViewer) or viewer.waited < _LONG_THOUGHT or (seat := viewer.awaited) is None:
        return ""
    name, seconds, limit = proper(seat.name), int(viewer.waited), viewer.match.host.seconds
    if seconds > limit or math.isinf(limit):
        return tr("{name} is thinking: {seconds} s", name=name, seconds=seconds)
    allowed = number(limit, int(limit % 1 > 0))
    return tr("{name} is thinking: {seconds} s of {limit}", name=name, seconds=seconds, limit=allowed)


def ring_square(pen: Pen, square: Square | None) -> None:
    """Marks the square that a caption names."""
    if square:
        pen.ring(middle(square), 0.8, theme.GOLD)


def draw_caption(canvas: Canvas, area: Rect, words: str) -> Rect:
    """Along the bottom of `area`."""
    size = BODY + 1
    width = min(_WIDEST, area.width - 56, canvas.width_of(words, size) + 4)
    box = Rect(0, 0, width, min(canvas.height_of(words, width, size), area.height // 2))
    box.midbottom = area.centerx, area.bottom - 20
    canvas.box(box.inflate(28, 16), theme.INK, theme.GOLD, 10)
    canvas.paragraph(words, box, size, centred=True)
    return box.inflate(28, 16)


def draw_outcome(canvas: Canvas, area: Rect, view: View, names: Sequence[str]) -> None:
    """Near the top of `area`, once the battle is over."""
    if outcome := view.outcome:
        title, reason = result_title(view.map, names, outcome.winner), outcome_reason(outcome)
        width = min(area.width - 56, max(canvas.width_of(title, TITLE, True), canvas.width_of(reason)))
        box = Rect(area.centerx - width // 2, area.top + 24, width, 38 + canvas.height_of(reason, width))
        canvas.box(box.inflate(40, 20), theme.INK, theme.side_colour(outcome.winner), 12)
        canvas.text(title, box.midtop, TITLE, bold=True, anchor="midtop", width=width)
        canvas.paragraph(reason, box.move(0, 38), BODY, theme.MUTED, centred=True)


def draw_unit_card(canvas: Canvas, area: Rect, words: str) -> Rect:
    """In the top left of `area`. The first line is its title."""
    title, _, rest = words.partition("\n")
    box = Rect(area.left + 18, area.top + 14, 220, 20 + min(canvas.height_of(rest, 220, SMALL), area.height // 2))
    canvas.panel(box.inflate(20, 14), theme.INK, theme.LINE)
    canvas.text(title, box.topleft, SMALL, bold=True, width=box.width)
    canvas.paragraph(rest, Rect(box.left, box.top + 20, box.width, box.height - 20), SMALL, theme.MUTED)
    return box.inflate(20, 14)
