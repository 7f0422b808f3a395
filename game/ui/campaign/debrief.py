"""The debrief: what came of a battle, straight after it and in the company's history."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.campaign import run
from game.campaign.forces import THREATS
from game.campaign.packing import unpack
from game.campaign.state import Campaign, Debrief, PersonResult
from game.records import Record
from game.ui import theme
from game.ui.campaign.landscape import draw_banner
from game.ui.campaign.session import Session
from game.ui.campaign.text import CONDITIONS, DOT, consequences
from game.ui.campaign.training import TrainingScene, trainable, training_hint
from game.ui.campaign.widgets import draw_face, draw_figures, draw_heading, draw_note, paragraphs
from game.ui.menus.new_battle import show_errors
from game.ui.menus.page import Page, PageButton, section
from game.ui.menus.results.report import ReportScene
from game.ui.menus.squads.squad_list import item_list_text
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_right, cut_top
from game.ui.widgets.lists import scroll_view, text_view


def draw_debrief(canvas: Canvas, body: Rect, campaign: Campaign, debrief: Debrief, news: str = "") -> None:
    left, right = columns(body, 1, 1)
    room, contract = section(canvas, left), debrief.contract
    verdict, colour = ("Victory", theme.GOOD) if debrief.won else ("Defeat", theme.BAD)
    draw_heading(canvas, cut_top(room, 46, 0), verdict, colour, 34)
    draw_heading(canvas, cut_top(room, 24, 0), contract.title)
    facts = (
        f"Day {debrief.day}",
        campaign.tables.factions[contract.faction].title,
        f"{THREATS[debrief.threat - 1]} threat",
    )
    draw_note(canvas, cut_top(room, 20, 12), DOT.join(facts))
    figures = {
        "Pay": (f"+{debrief.pay} cr", ""),
        "Resupply": (f"−{debrief.resupply} cr" if debrief.resupply else "None", "Spent explosives are replaced."),
        "Hope": (f"{debrief.hope:+}".replace("-", "−") if debrief.hope else "Holds", "The colony's hope."),
    }
    draw_figures(canvas, cut_top(room, 52, 14), figures)
    salvage = f"Salvage: {item_list_text(debrief.salvage, campaign.catalogue) or 'none'}."
    text_view(canvas, room, "consequences", paragraphs([salvage, *consequences(campaign, debrief), news]))
    room = section(canvas, right, "The team")
    height = max(48, min(76, room.height // max(1, len(debrief.people))))
    for index, row in scroll_view(canvas, room, "the team", [height] * len(debrief.people)):
        _draw_result(canvas, row.inflate(0, -6), campaign, debrief.people[index])


def _draw_result(canvas: Canvas, row: Rect, campaign: Campaign, result: PersonResult) -> None:
    lost = result.condition in ("dead", "captured")
    draw_face(canvas, cut_left(row, row.height, 12), campaign.catalogue, result.species, result.name, lost)
    top, bottom = Rect(row.left, row.centery - 20, row.width, 21), Rect(row.left, row.centery + 1, row.width, 19)
    words, colour = CONDITIONS[result.condition]
    if result.experience:
        gain = f"+{result.experience} experience"
        canvas.text(gain, cut_right(top, 104).midright, SMALL, theme.ACCENT, anchor="midright")
    if result.felled:
        canvas.text(f"felled {result.felled}", cut_right(bottom, 60).midright, SMALL, theme.MUTED, anchor="midright")
    draw_heading(canvas, top, result.name, theme.MUTED if lost else theme.TEXT, BODY)
    draw_note(canvas, bottom, f"{words}: {result.wounds}% hurt" if result.wounds and not lost else words, colour)


class CampaignReport(ReportScene):
    def commands(self) -> Sequence[PageButton]:
        return [PageButton("Done", self.back, "primary")]


def record_buttons(session: Session, index: int) -> list[PageButton]:
    """For one battle of the history."""
    app = session.app

    def show(open_record: Callable[[Record], object]) -> None:
        with show_errors(app, "The record cannot be opened"):
            open_record(unpack(session.campaign.replays[index], str(session.file.path)))

    return [
        PageButton("Statistics", partial(show, lambda record: app.push(CampaignReport(app, record)))),
        PageButton("Watch replay", partial(show, app.replay)),
    ]


def ask_to_go_back(session: Session) -> None:
    def go_back() -> None:
        session.show_hub()  # First, so that an open battle is closed.
        session.change(partial(run.go_back, session.campaign))
        session.show_hub()

    words = "The company returns to the moment before it set out on its latest contract. All since then is undone."
    session.app.confirm("Go back?", words, "Go back", go_back, danger=True)


def go_back_buttons(session: Session) -> list[PageButton]:
    """None in ironman."""
    button = PageButton("Go back", partial(ask_to_go_back, session), "danger", "To before the latest battle.")
    return [button] if session.campaign.checkpoint else []


class DebriefScene(Page):
    """It also tells a line of the story that has no page of its own.

    Nothing has the focus at first, so that one Enter too many does not pass it by.
    """

    title = "Aftermath"
    way_back = "Close"

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session = session
        unread = session.company.story[session.company.pages_read :]
        self._news = unread[0].text if unread and not unread[0].title else ""

    def hint(self) -> str:
        return training_hint(self.session.campaign)

    def commands(self) -> Sequence[PageButton]:
        records = record_buttons(self.session, len(self.session.company.history) - 1)
        return [*go_back_buttons(self.session), *records, PageButton("Continue", self._continue, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        company = self.session.company
        draw_banner(canvas, body, company)
        draw_debrief(canvas, body, self.session.campaign, company.history[-1], self._news)

    def back(self) -> None:
        self._mark_read()
        super().back()

    def _continue(self) -> None:
        if pupils := trainable(self.session.campaign):
            self._mark_read()
            self.app.replace(TrainingScene(self.session, pupils))
        else:
            self.back()

    def _mark_read(self) -> None:
        company = self.session.company
        company.debriefed = True
        company.pages_read += 1 if self._news else 0
        self.session.save()
