"""Text boxes over the board: the caption, the outcome banner and the unit card."""

from pygame import Rect

from game.model.view import View
from game.ui import theme
from game.ui.widgets.canvas import BODY, SMALL, TITLE, Canvas
from game.words.outcomes import outcome_reason, outcome_title

_WIDEST = 640


def draw_caption(canvas: Canvas, area: Rect, words: str, size: int = BODY + 1) -> Rect:
    """Along the bottom of `area`."""
    width = min(_WIDEST, area.width - 56, canvas.width_of(words, size) + 4)
    box = Rect(0, 0, width, min(canvas.height_of(words, width, size), area.height // 2))
    box.midbottom = area.centerx, area.bottom - 20
    canvas.box(box.inflate(28, 16), theme.INK, theme.GOLD, 10)
    canvas.paragraph(words, box, size, centred=True)
    return box.inflate(28, 16)


def draw_outcome(canvas: Canvas, area: Rect, view: View) -> None:
    """Near the top of `area`, once the battle is over."""
    if outcome := view.outcome:
        title, reason = outcome_title(view.map, outcome), outcome_reason(outcome)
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
