"""A campaign at a glance, and the tabs that stand in for the moon during a battle and after the end."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.campaign.state import Campaign
from game.language import mark, tr
from game.ui import theme
from game.ui.campaign.battle import open_battle
from game.ui.campaign.debrief import go_back_buttons
from game.ui.campaign.landscape import draw_landscape
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.widgets import draw_face, draw_heading, draw_line_up, draw_note
from game.ui.campaign.words.labels import contract_title, dotted, progress_text, record_text, setup_text
from game.ui.campaign.words.story import fates
from game.ui.menus.page import PageButton, section
from game.ui.widgets.canvas import BODY, TITLE, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.widgets.lists import scroll_view


def draw_overview(canvas: Canvas, room: Rect, campaign: Campaign) -> None:
    company, foot = campaign.company, cut_bottom(room, 166, 10)
    draw_landscape(canvas, room, company)
    draw_heading(canvas, cut_top(foot, 36, 0), company.shown_name, size=TITLE)
    battle = [contract_title(campaign, company.battle.contract)] if company.battle else []
    draw_heading(canvas, cut_top(foot, 22, 0), dotted([progress_text(campaign), *battle]), theme.GOLD, BODY)
    draw_note(canvas, cut_top(foot, 20, 0), record_text(campaign))
    draw_note(canvas, cut_top(foot, 20, 10), setup_text(campaign))
    draw_line_up(canvas, foot, campaign, company.roster, company.dead)


class EndingTab(Tab):
    def commands(self) -> Sequence[PageButton]:
        return [*go_back_buttons(self.session), PageButton(tr("Main menu"), self.app.home, "primary")]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        left, right = columns(body, 2, 3)
        draw_overview(canvas, section(canvas, left), self.campaign)
        room, told = section(canvas, right, tr("What became of them")), fates(self.campaign)
        height = max(44, min(64, room.height // max(1, len(told))))
        for index, row in scroll_view(canvas, room, "fates", [height] * len(told)):
            (person, words), row.height = told[index], row.height - 4
            gone = person not in self.company.roster
            draw_face(canvas, cut_left(row, row.height, 12), self.campaign.catalogue, person.trooper, gone)
            row.top += max(0, row.height - canvas.height_of(words, row.width, 14)) // 2
            canvas.paragraph(words, row, 14, theme.MUTED if gone else theme.TEXT)


class BattleTab(Tab):
    hint = mark("A battle is under way.")

    def commands(self) -> Sequence[PageButton]:
        resume = partial(open_battle, self.session)
        return [
            *go_back_buttons(self.session),
            PageButton(tr("Let the bot finish"), partial(resume, "resolve")),
            PageButton(tr("Watch the bot"), partial(resume, "watch")),
            PageButton(tr("Take command"), partial(resume, "command"), "primary"),
        ]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        draw_overview(canvas, section(canvas, body), self.campaign)
