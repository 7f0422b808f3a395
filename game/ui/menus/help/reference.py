"""The rules reference, which opens over any screen."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pygame import Rect

from game.content.reference import ReferenceTable
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName
from game.language import mark, tr
from game.ui import theme
from game.ui.menus.config import rulebook_titles
from game.ui.menus.help.reference_topics import Article, Topic, filter_topic, topics
from game.ui.menus.page import Page, draw_placeholder, section
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.forms import choice
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, ListItem, list_box, scroll_view
from game.ui.widgets.text_input import text_field

_MAX_TEXT_WIDTH = 780
_GUTTER = 16


class ArticleLine(NamedTuple):
    words: str
    height: int
    indent: int = 0
    heading: bool = False
    point: bool = False


class ReferenceScene(Page):
    title = mark("Rules")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        match = app.match
        self.catalogue = match.battle.scenario.catalogue if match else app.library.catalogue
        self.sought = ""
        self.controls.focus = "topics"
        self._use_rules(match.battle.rules if match else DEFAULT_RULEBOOK)

    def act(self, action: str) -> bool:
        if action == "help":
            self.back()
        return action == "help"

    @property
    def found(self) -> list[Topic]:
        return [part for topic in self.topics if (part := filter_topic(topic, self.sought))]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        left, found = section(canvas, cut_left(body, 250)), self.found
        self.chosen = max(0, min(self.chosen, len(found) - 1))
        text_field(canvas, cut_top(left, 34), "search", self.sought, self._search, hint=tr("Search"))
        list_box(canvas, left, "topics", [ListItem(topic.title) for topic in found], self.chosen, self._choose)
        room = section(canvas, body).inflate(-12, -4)
        if not found:
            draw_placeholder(canvas, room, tr("No topic mentions that."))
            return
        topic, head = found[self.chosen], cut_top(room, 34, 10)
        if isinstance(topic, ReferenceTable):
            tip = tr("The rulebook whose figures the tables give.")
            choice(canvas, cut_right(head, 170), "rulebook", rulebook_titles(), self.rules, self._use_rules, tip)
            _draw_table(canvas, room, topic)
        else:
            _draw_article(canvas, room, topic, self.sought.strip().casefold())
        canvas.text(topic.title, head.midleft, 22, bold=True, anchor="midleft", width=head.width)

    def _use_rules(self, rules: RulebookName) -> None:
        self.rules, self.topics = rules, topics(self.catalogue, rules, self.app.keymap)

    def _search(self, words: str) -> None:
        self.sought = words
        self._choose(0)

    def _choose(self, index: int) -> None:
        self.chosen = index
        self.controls.memory.pop("text", None)


def _draw_article(canvas: Canvas, room: Rect, article: Article, sought: str) -> None:
    lines: list[ArticleLine] = []
    width = min(_MAX_TEXT_WIDTH, room.width - SCROLL_BAR - 6)
    for block in article.lines:
        heading, point = block.startswith("## "), block.startswith("- ")
        indent = 18 if point else 0
        wrapped = canvas.wrap(block.removeprefix("## ").removeprefix("- "), width - indent, BODY, heading)
        lines += [ArticleLine("", 8)] if heading and lines else []
        lines += [ArticleLine(words, 23, indent, heading, point and not row) for row, words in enumerate(wrapped)]
        lines.append(ArticleLine("", 2 if heading else 6))
    for index, place in scroll_view(canvas, room, "text", [line.height for line in lines]):
        line = lines[index]
        if sought and sought in line.words.casefold():
            canvas.box(Rect(place.left - 4, place.top, width + 8, place.height), theme.HOVER, radius=4)
        if line.point:
            canvas.box(Rect(place.left + 3, place.top + 9, 5, 5), theme.ACCENT, radius=2)
        colour = theme.GOLD if line.heading else theme.TEXT
        canvas.text(line.words, (place.left + line.indent, place.top), BODY, colour, bold=line.heading)


def _columns_that_fit(canvas: Canvas, table: ReferenceTable, room: int) -> dict[int, int]:
    """Each column's width. Long ones, and then the last, are left out until the rest fit, and go on a second line."""
    widths = {
        column: max(canvas.width_of(row[column], SMALL, row is table.headings or not column) for row in rows) + _GUTTER
        for rows in [[table.headings, *table.rows]]
        for column in range(len(table.headings))
    }
    widths[0] = min(widths[0], room // 2)
    while sum(widths.values()) > room and len(widths) > 1:
        del widths[max(list(widths)[1:], key=lambda column: (widths[column] > room // 4, column))]
    spare = min(40, (room - sum(widths.values())) // len(widths))
    return {column: width + spare for column, width in widths.items()}


def _draw_table(canvas: Canvas, room: Rect, table: ReferenceTable) -> None:
    width = room.width - SCROLL_BAR - 16
    if table.note:
        footer = cut_bottom(room, canvas.height_of(table.note, room.width, SMALL))
        canvas.paragraph(table.note, footer, SMALL, theme.MUTED)
    widths = _columns_that_fit(canvas, table, width)

    def draw_cells(row: Sequence[str], place: Rect, colour: theme.Colour) -> None:
        for column, left in zip(widths, accumulate(widths.values(), initial=place.left + 8), strict=False):
            bold = row is table.headings or not column
            canvas.text(row[column], (left, place.top + 4), SMALL, colour, bold=bold, width=widths[column] - 6)

    draw_cells(table.headings, cut_top(room, 26, 0), theme.MUTED)
    left_out = [(column, heading) for column, heading in enumerate(table.headings) if column not in widths]
    rests = ["  ·  ".join(f"{name}: {row[column]}" for column, name in left_out if row[column]) for row in table.rows]
    heights = [27 + (min(120, canvas.height_of(rest, width, SMALL)) if rest else 0) for rest in rests]
    for index, place in scroll_view(canvas, room, "text", heights):
        if not index % 2:
            canvas.box(place, theme.RAISED, radius=4)
        draw_cells(table.rows[index], place, theme.TEXT)
        below = Rect(place.left + 8, place.top + 23, width, place.height - 23)
        canvas.paragraph(rests[index], below, SMALL, theme.MUTED)
