"""The mission's latest messages, in the column beside the board."""

from pygame import Rect

from game.language import tr
from game.model.mission import Announced
from game.model.view import View
from game.ui import theme
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import cut_bottom
from game.ui.widgets.lists import SCROLL_BAR, scroll_view
from game.words.log.missions import news_text

_MAX_MESSAGES = 4


def draw_messages(canvas: Canvas, column: Rect, view: View) -> None:
    """Cuts its place off the bottom of the column. The newest comes first.

    A message stays through the next turn, so that it is still there when the player gives orders.
    """
    memory, key, news = canvas.controls.memory, f"messages read {view.side}", view.mission.news
    unread = news[memory.get(key, 0) :] if memory.get(key, 0) <= len(news) else news
    fresh = [each for each in unread if view.turn <= each.turn + (-1 if isinstance(each, Announced) else 1)]
    if not fresh or view.outcome:
        return
    lines, heights = list[str](), list[int]()
    for each in reversed(fresh[-_MAX_MESSAGES:]):
        wrapped = canvas.wrap(news_text(view, each), column.width - 28 - SCROLL_BAR, SMALL)
        lines += wrapped
        heights += [canvas.line_height(SMALL) + 5 * (line == len(wrapped) - 1) for line in range(len(wrapped))]
    box = cut_bottom(column, min(column.height // 3, sum(heights) + 12), 6)
    canvas.panel(box, theme.BACKDROP, theme.GOLD)
    inner = Rect(box.left + 10, box.top + 8, box.width - 28, box.height - 12)
    for index, place in scroll_view(canvas, inner, "message lines", heights, about=(view.side, len(news))):
        canvas.text(lines[index], place.topleft, SMALL)
    cross, tip = Rect(box.right - 22, box.top, 22, 30), tr("Put this away. The log keeps it.")
    canvas.region(cross, tr("Messages"), lambda: memory.update({key: len(news)}), tip, "messages").focusable = False
    canvas.text("×", cross.center, BODY, theme.MUTED, anchor="center")
