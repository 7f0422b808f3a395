"""The history tab: every battle with its replay, and the story so far."""

from collections.abc import Sequence

from pygame import Rect

from game.language import mark, tr
from game.ui import theme
from game.ui.campaign.debrief import draw_debrief, go_back_buttons, record_buttons
from game.ui.campaign.tabs.roster import LIST_WIDTH
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.words.labels import contract_title, paragraphs, record_text
from game.ui.campaign.words.story import page_words
from game.ui.menus.page import PageButton, section
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import centred, cut_left
from game.ui.widgets.lists import ListItem, list_box, text_view


class HistoryTab(Tab):
    """The first row is the story, and then come the battles, latest first."""

    @property
    def _battle(self) -> int:
        return len(self.company.history) - self.chosen

    def commands(self) -> Sequence[PageButton]:
        return [*go_back_buttons(self.session), *(record_buttons(self.session, self._battle) if self.chosen else ())]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        campaign, history = self.campaign, self.company.history
        rows = [ListItem(tr("The story so far"), tr(campaign.tables.story.title))]
        for debrief in reversed(history):
            result = mark("Victory, day {day}") if debrief.won else mark("Defeat, day {day}")
            rows.append(ListItem(contract_title(campaign, debrief.contract), tr(result, day=debrief.day)))
        room = section(canvas, cut_left(body, LIST_WIDTH), record_text(self.campaign))
        list_box(canvas, room, "battles", rows, self.chosen, self.choose)
        if self.chosen:
            draw_debrief(canvas, body, self.campaign, history[self._battle])
            return
        room = section(canvas, body)
        pages = (page_words(campaign, page) for page in self.company.story)
        story = paragraphs(words for title, text in pages for words in (title.upper(), text))
        text_view(canvas, centred(room, 680, room.height - 16), "story", story, 16, theme.TEXT)
