"""The story screen: one page, over the landscape."""

from pygame import Rect

from game.ui import theme
from game.ui.campaign.landscape import draw_landscape
from game.ui.campaign.session import Session
from game.ui.campaign.widgets import draw_heading, draw_line_up
from game.ui.scene import Scene
from game.ui.widgets.canvas import TITLE, Canvas
from game.ui.widgets.layout import cut_bottom, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, text_view

_WIDTH, _MARGIN, _TEXT = 520, 28, 17


class StoryScene(Scene):
    """Shows the first page that has not been read."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session, self.page = session, session.company.story[session.company.pages_read]
        self.controls.focus = "primary"

    def back(self) -> None:
        self.session.company.pages_read += 1
        self.session.save()
        super().back()

    def draw(self, canvas: Canvas) -> None:
        campaign, company = self.session.campaign, self.session.company
        draw_landscape(canvas, canvas.rect, company)
        height = canvas.height_of(self.page.text, _WIDTH - 2 * _MARGIN - SCROLL_BAR, _TEXT) + 2 * _MARGIN + 180
        panel = Rect(0, 0, _WIDTH, min(height, canvas.rect.height - 48))
        panel.midleft = canvas.rect.width // 22, canvas.rect.centery
        canvas.panel(panel, theme.BACKDROP, theme.LINE, 12)
        room = panel.inflate(-2 * _MARGIN, -2 * _MARGIN)
        canvas.caption(f"{company.name}, day {company.day}", cut_top(room, 16, 2).topleft, room.width)
        draw_heading(canvas, cut_top(room, 36, 12), self.page.title or campaign.act.title, theme.GOLD, TITLE)
        canvas.button(cut_right(cut_bottom(room, 42, 12), 170), "Continue", self.back, look="primary")
        draw_line_up(canvas, cut_bottom(room, 44, 12), campaign, company.roster, company.dead if company.ending else ())
        text_view(canvas, room, "story", self.page.text, _TEXT)
