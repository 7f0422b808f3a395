"""A campaign at a glance, and the tabs that stand in for the contracts during a battle and after the end."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.campaign.state import Campaign
from game.ui import theme
from game.ui.campaign.battle import open_battle
from game.ui.campaign.debrief import go_back_buttons
from game.ui.campaign.landscape import draw_landscape
from game.ui.campaign.tab import Tab
from game.ui.campaign.text import DOT, progress_text, record_text, setup_text
from game.ui.campaign.widgets import draw_heading, draw_line_up, draw_note
from game.ui.menus.page import PageButton, section
from game.ui.widgets.canvas import BODY, TITLE, Canvas
from game.ui.widgets.layout import cut_bottom, cut_top


def draw_overview(canvas: Canvas, room: Rect, campaign: Campaign) -> None:
    company, foot = campaign.company, cut_bottom(room, 148, 10)
    draw_landscape(canvas, room, company)
    draw_heading(canvas, cut_top(foot, 36, 0), company.name, size=TITLE)
    battle = [company.battle.contract.title] if company.battle else []
    draw_heading(canvas, cut_top(foot, 22, 0), ": ".join([progress_text(campaign), *battle]), theme.GOLD, BODY)
    draw_note(canvas, cut_top(foot, 22, 10), f"{record_text(campaign)}{DOT}{setup_text(campaign)}")
    draw_line_up(canvas, foot, campaign, company.roster, company.dead)


class EndingTab(Tab):
    def commands(self) -> Sequence[PageButton]:
        return [*go_back_buttons(self.session), PageButton("Main menu", self.app.home, "primary")]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        draw_overview(canvas, section(canvas, body), self.campaign)


class BattleTab(EndingTab):
    hint = "A battle is under way."

    def commands(self) -> Sequence[PageButton]:
        resume = partial(open_battle, self.session)
        return [
            *go_back_buttons(self.session),
            PageButton("Let the bot finish", partial(resume, "resolve")),
            PageButton("Watch the bot", partial(resume, "watch")),
            PageButton("Take command", partial(resume, "command"), "primary"),
        ]
