"""The recap card beside the board. It opens with each prompt that has news, and goes with the first order."""

from collections.abc import Callable
from dataclasses import replace

from pygame import Rect

from game.language import tr
from game.ui import theme
from game.ui.battle_log import LogLine
from game.ui.board.animation.animator import Animator
from game.ui.hud.log_panel import INDENT, draw_line, line_height
from game.ui.play.orders.draft import OrderDraft
from game.ui.recap import Recap, build_recap
from game.ui.review.access import Review
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view
from game.words.log.recap import HEADINGS

_FRAME, _LEAST_READOUT, _LEAST_LINES = 60, 150, 60


class RecapCard:
    def __init__(self, animator: Animator, draft: OrderDraft, automatic: bool) -> None:
        self.recap: Recap = build_recap(animator.journal, animator.view, animator.log, animator.position)
        self.rows: list[LogLine] = []
        for part, lines in self.recap._asdict().items():
            self.rows += [LogLine(tr(HEADINGS[part]), weight="heading"), *lines] if lines else []
        # Where each click is played at once, the player has just watched what their own shot did.
        news = any(self.recap._replace(theirs=[]) if draft.prompt.by_unit else self.recap)
        self.open = automatic and news
        self._draft, self._position = draft, (animator.view.side, animator.position)
        self._seen: object = list(draft.orders), None
        self._fresh, self._hidden = True, False
        self._pointer: object = None
        """Where the player was pointing when the card opened, until they point elsewhere."""

    def toggle(self) -> None:
        self.open = self._fresh = self._hidden or not self.open
        self._hidden = False

    def is_open(self, armed: object) -> bool:
        """Giving an order, or picking up a tool, puts the card away."""
        before, self._seen = self._seen, (list(self._draft.orders), armed)
        self.open &= before == self._seen
        return self.open

    def gives_way(self, pointer: object) -> bool:
        """A pointer that merely rests on the board does not hide a card that has just opened."""
        self._pointer = pointer if self._fresh or pointer == self._pointer else None
        self._fresh = False
        return self._pointer is None

    def draw(self, canvas: Canvas, column: Rect, review: Review, key: Callable[[str], str], preview: int) -> None:
        """Cuts its place off the bottom of the column. It shrinks or hides to leave a `preview` that height."""
        text_width = column.width - 20 - SCROLL_BAR - INDENT
        most = max(column.height // 2, column.height - _LEAST_READOUT) - _FRAME
        most = min(most, column.height - preview - 6 - _FRAME)
        self._hidden = preview > 0 and most < _LEAST_LINES
        if self._hidden:
            return
        rows = [part for row in self.rows for part in _split(canvas, row, text_width, most)]
        heights = [line_height(canvas, row, text_width) for row in rows]
        card = cut_bottom(column, min(most, sum(heights) or 40) + _FRAME, 6)
        canvas.panel(card, theme.PANEL, theme.GOLD)
        room = card.inflate(-20, -14)
        canvas.text(tr("Since your last orders"), cut_top(room, 20, 0).topleft, 15, theme.GOLD, bold=True)
        rewatch, close = columns(cut_bottom(room, 22, 4), 1, 1)
        canvas.button(rewatch, tr("Rewatch ({key})", key=key("rewatch")), review.rewatch, size=12, name="rewatch")
        tip = tr("{key} brings it back.", key=key("recap"))
        canvas.button(close, tr("Close (Esc)"), self.toggle, size=12, tip=tip, name="close_recap")
        if not self.rows:
            canvas.paragraph(tr("Nobody was seen to be hurt, and no order failed."), room, SMALL)
        for index, place in scroll_view(canvas, room, "recap lines", heights, about=self._position):
            row, place.width = rows[index], text_width + INDENT
            draw_line(canvas, row, place, f"Recap {index}", show=None if row.weight == "heading" else review.show)


def _split(canvas: Canvas, row: LogLine, width: int, room: int) -> list[LogLine]:
    """The card shows whole rows only, so one that would leave much of it empty becomes a row for each line."""
    if row.weight == "heading" or line_height(canvas, row, width) <= room // 2:
        return [row]
    first, *rest = canvas.wrap(row.text, width, SMALL, row.weight == "major")
    return [replace(row, text=first), *(replace(row, text=line, side=None) for line in rest)]
