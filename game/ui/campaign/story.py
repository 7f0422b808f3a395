"""The story screen: one page, over the landscape."""

from pygame import Rect

from game.campaign.state import Company
from game.language import tr
from game.ui import theme
from game.ui.campaign.landscape import draw_landscape
from game.ui.campaign.session import Session
from game.ui.campaign.widgets import draw_heading, draw_line_up
from game.ui.campaign.words.story import page_words
from game.ui.scene import Scene
from game.ui.widgets.canvas import TITLE, Canvas
from game.ui.widgets.layout import cut_bottom, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, text_view

_WIDTH, _MARGIN, _TEXT = 560, 28, 17


def next_page(company: Company) -> int | None:
    """The first unread page that has a screen of its own. The aftermath tells the others."""
    unread = enumerate(company.story[company.pages_read :], company.pages_read)
    return next((at for at, page in unread if page.kind in ("founding", "act", "ending", "text")), None)


class StoryScene(Scene):
    """Shows the first page that has not been read."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session, self._at = session, next_page(session.company) or 0
        self.title, self.text = page_words(session.campaign, session.company.story[self._at])
        self.controls.focus = "primary"

    def back(self) -> None:
        self.session.company.pages_read = self._at + 1
        self.session.save()
        super().back()

    def draw(self, canvas: Canvas) -> None:
        campaign, company = self.session.campaign, self.session.company
        draw_landscape(canvas, canvas.rect, company)
        height = canvas.height_of(self.text, _WIDTH - 2 * _MARGIN - SCROLL_BAR, _TEXT) + 2 * _MARGIN + 180
        panel = Rect(0, 0, _WIDTH, min(height, canvas.rect.height - 48))
        panel.midleft = canvas.rect.width // 22, canvas.rect.centery
        canvas.panel(panel, theme.BACKDROP, theme.LINE, 12)
        room = panel.inflate(-2 * _MARGIN, -2 * _MARGIN)
        canvas.caption(
            tr("{company}, day {day}", company=company.shown_name, day=company.day),
            cut_top(room, 16, 2).topleft,
            room.width,
        )
        draw_heading(canvas, cut_top(room, 36, 12), self.title or tr(campaign.act.title), theme.GOLD, TITLE)
        canvas.button(cut_right(cut_bottom(room, 42, 12), 170), tr("Continue"), self.back, look="primary")
        draw_line_up(canvas, cut_bottom(room, 44, 12), campaign, company.roster, company.dead if company.ending else ())
        text_view(canvas, room, "story", self.text, _TEXT)
