"""The mission's panels over the board: the list of goals with their progress, and the latest messages."""

from pygame import Rect

from game.model.mission import Announced
from game.model.view import View
from game.tactics.goals import GoalStatus, goal_statuses, is_classic
from game.ui import theme
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import cut_left, cut_right, cut_top
from game.words.goals import goal_text, progress_text
from game.words.missions import news_text

_MARGIN = 8
_ROW = 20
_WIDEST = 300
_MAX_MESSAGES = 4
_FOLDED = "goals folded"
_COLOURS = {"waiting": theme.MUTED, "active": theme.TEXT, "met": theme.GOOD, "failed": theme.BAD}


def draw_mission(canvas: Canvas, board: Rect, view: View) -> None:
    statuses = goal_statuses(view)
    if len({status.key for status in statuses}) > 1 or not all(is_classic(view, each.goal) for each in statuses):
        _draw_goals(canvas, board, view, statuses)
    if view.outcome is None:
        _draw_messages(canvas, board, view)


def _title(status: GoalStatus) -> str:
    return status.goal.title + (" (optional)" if status.goal.required is False else "")


def _draw_goals(canvas: Canvas, board: Rect, view: View, statuses: list[GoalStatus]) -> None:
    memory = canvas.controls.memory
    folded, room = memory.get(_FOLDED, 0), max(1, board.height // 2 // _ROW)
    if len(statuses) > room:
        statuses = sorted(statuses, key=lambda status: status.state != "active")
    rows = [] if folded else statuses[:room]
    widths = (canvas.width_of(_title(row), SMALL) + canvas.width_of(progress_text(row), SMALL) + 52 for row in rows)
    panel = Rect(board.left + _MARGIN, board.top + _MARGIN, min(_WIDEST, max([96, *widths])), _ROW * len(rows) + 28)
    # The corner away from the side's start, so as not to cover its squad.
    if view.side is not None and 2 * view.map.sides[view.side].starts[0][0] < view.terrain.width:
        panel.right = board.right - _MARGIN
    if view.outcome:
        panel.bottom = board.bottom - _MARGIN
    canvas.panel(panel, theme.PANEL, theme.LINE)
    inner = panel.inflate(-20, -10)
    heading = cut_top(inner, 18, 0)
    canvas.caption("Goals", heading.topleft)
    canvas.text("+" if folded else "–", heading.midright, BODY, theme.MUTED, anchor="midright")
    tip = "Show the goals." if folded else "Fold the list away."
    canvas.region(heading, "Goals", lambda: memory.update({_FOLDED: 1 - folded}), tip).focusable = False
    for status in rows:
        row, colour = cut_top(inner, _ROW, 0), _COLOURS[status.state]
        canvas.tip(row, goal_text(view, status.goal))
        theme.side_mark(canvas.surface, status.team, canvas.pixel(cut_left(row, 10, 6).center), canvas.px(4))
        words = progress_text(status)
        figure = cut_right(row, canvas.width_of(words, SMALL) + 2, 6)
        canvas.text(
            words, figure.midright, SMALL, theme.GOLD if status.state == "active" else colour, anchor="midright"
        )
        canvas.text(_title(status), row.midleft, SMALL, colour, anchor="midleft", width=row.width)


def _draw_messages(canvas: Canvas, board: Rect, view: View) -> None:
    """A message stays through the next turn, so that it is still there when the player gives orders."""
    memory, key, news = canvas.controls.memory, f"messages read {view.side}", view.mission.news
    unread = news[memory.get(key, 0) :] if memory.get(key, 0) <= len(news) else news
    fresh = [each for each in unread if view.turn <= each.turn + (-1 if isinstance(each, Announced) else 1)]
    if not fresh:
        return
    lines, width = [news_text(view, each) for each in fresh[-_MAX_MESSAGES:]], min(520, board.width - 2 * _MARGIN)
    width = min(width, max(canvas.width_of(line, BODY) for line in lines) + 56)
    heights = [canvas.height_of(line, width - 48, BODY) for line in lines]
    box = Rect(0, 0, width, min(board.height // 2, sum(heights) + 4 * len(lines) + 16))
    box.midbottom = board.centerx, board.bottom - _MARGIN
    canvas.panel(box, theme.BACKDROP, theme.GOLD)
    tip = "Click to put this away. The log keeps it."
    canvas.region(box, "Messages", lambda: memory.update({key: len(news)}), tip).focusable = False
    canvas.text("×", (box.right - 14, box.top + 18), BODY, theme.MUTED, anchor="center")
    inner = Rect(box.left + 14, box.top + 10, width - 48, box.height - 16)
    for line, height in zip(lines, heights, strict=True):
        if inner.height > 0:
            canvas.paragraph(line, cut_top(inner, min(height, inner.height), 4), BODY)
