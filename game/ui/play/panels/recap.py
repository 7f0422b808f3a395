"""The recap card over the board. It opens with each prompt that has news, and goes with the first order."""

from collections.abc import Callable

from pygame import Rect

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

_WIDTH, _MARGIN, _FRAME = 400, 8, 86
_HEADINGS = "Your side", "The enemy", "Orders that did not happen", "Goals"


class RecapCard:
    def __init__(self, animator: Animator, draft: OrderDraft, automatic: bool) -> None:
        self.recap: Recap = build_recap(animator.journal, animator.view, animator.log, animator.position)
        self.rows: list[LogLine] = []
        for heading, lines in zip(_HEADINGS, self.recap, strict=True):
            self.rows += [LogLine(heading, weight="heading"), *lines] if lines else []
        # Where each click is played at once, the player has just watched what their own shot did.
        news = self.recap.ours or self.recap.orders or self.recap.goals if draft.prompt.by_unit else self.rows
        self.open = automatic and bool(news)
        self._draft = draft
        self._seen: object = list(draft.orders), None

    def toggle(self) -> None:
        self.open = not self.open

    def draw(self, canvas: Canvas, board: Rect, review: Review, key: Callable[[str], str], armed: object) -> None:
        """Giving an order, or picking up a tool, puts the card away."""
        before, self._seen = self._seen, (list(self._draft.orders), armed)
        self.open &= before == self._seen
        if not self.open:
            return
        width = min(_WIDTH, board.width - 2 * _MARGIN)
        text_width, most = width - 24 - SCROLL_BAR - INDENT, board.height - 2 * _MARGIN - _FRAME
        heights = [min(most, line_height(canvas, row, text_width)) for row in self.rows]
        card = Rect(board.right - _MARGIN - width, board.top + _MARGIN, width, min(most, sum(heights) or 24) + _FRAME)
        canvas.panel(card, theme.PANEL, theme.GOLD)
        room = card.inflate(-24, -20)
        canvas.text("Since your last orders", cut_top(room, 22, 4).topleft, 15, theme.GOLD, bold=True)
        rewatch, close = columns(cut_bottom(room, 30, 10), 1, 1)
        canvas.button(rewatch, f"Rewatch ({key('rewatch')})", review.rewatch, size=SMALL, name="rewatch")
        canvas.button(
            close, "Close (Esc)", self.toggle, size=SMALL, tip=f"{key('recap')} brings it back.", name="recap"
        )
        if not self.rows:
            canvas.text("Nobody was seen to be hurt, and no order failed.", room.topleft, SMALL, width=room.width)
        for index, place in scroll_view(canvas, room, "recap", heights):
            row, place.width = self.rows[index], text_width + INDENT
            draw_line(canvas, row, place, f"Recap {index}", show=None if row.weight == "heading" else review.show)
