"""The debrief: what came of a battle, straight after it and in the company's history."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.campaign import run
from game.campaign.enemy.threat import THREATS
from game.campaign.packing import unpack
from game.campaign.state import Campaign, Debrief, PersonResult
from game.language import mark, tr
from game.records import Record
from game.ui import theme
from game.ui.campaign.session import Session
from game.ui.campaign.training import TrainingScene, trainable, training_hint
from game.ui.campaign.widgets import draw_face, draw_figures, draw_heading, draw_note
from game.ui.campaign.words.contracts import consequences, gain_text, move_story, outcome_story
from game.ui.campaign.words.labels import contract_title, dotted, faction_name, paragraphs, signed
from game.ui.campaign.words.people import CONDITIONS, captive_text, hurt_text, modifier_text
from game.ui.menus.new_battle import show_errors
from game.ui.menus.page import Page, PageButton, section
from game.ui.menus.results.report import ReportScene
from game.ui.menus.squads.squad_list import item_list_text
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import scroll_view, text_view


def draw_debrief(canvas: Canvas, body: Rect, campaign: Campaign, debrief: Debrief) -> None:
    left, right = columns(body, 6, 5)
    room, contract = section(canvas, left), debrief.contract
    verdict = tr("Victory") if debrief.won else tr("Conceded") if debrief.conceded else tr("Defeat")
    draw_heading(canvas, cut_top(room, 44, 0), verdict, theme.GOOD if debrief.won else theme.BAD, 34)
    draw_heading(canvas, cut_top(room, 24, 0), contract_title(campaign, contract))
    threat = tr("Threat: {threat}", threat=tr(THREATS[debrief.threat - 1]))
    facts = tr("Day {day}", day=debrief.day), faction_name(campaign, contract.faction), threat
    draw_note(canvas, cut_top(room, 20, 10), dotted(facts))
    pay = tr("{amount} cr", amount=signed(debrief.pay - debrief.resupply))
    bill = tr(
        "{pay} cr earned, less {resupply} cr to replace spent explosives.", pay=debrief.pay, resupply=debrief.resupply
    )
    figures = {
        tr("Pay"): (pay, bill),
        tr(campaign.tables.factions[contract.faction].parts): (
            signed(debrief.parts),
            tr("Projects for the ship take them."),
        ),
        tr("Hope"): (signed(debrief.hope) if debrief.hope else tr("Holds"), tr("The colony's hope.")),
    }
    draw_figures(canvas, cut_top(room, 48, 10), figures)
    if debrief.lapsed:
        _draw_lapses(canvas, room, campaign, debrief)
    salvage = item_list_text(debrief.salvage, campaign.catalogue)
    held = campaign.company.captives if debrief is campaign.company.history[-1] else ()
    lines = [*consequences(campaign, debrief), *(captive_text(campaign, person) for person in held)]
    lines += [salvage and tr("Salvage: {items}.", items=salvage)]
    text_view(canvas, room, "consequences", paragraphs([outcome_story(campaign, debrief), "\n".join(lines).strip()]))
    room = section(canvas, right, tr("The team"))
    height = max(48, min(76, room.height // max(1, len(debrief.people))))
    for index, row in scroll_view(canvas, room, "the team", [height] * len(debrief.people)):
        _draw_result(canvas, row.inflate(0, -6), campaign, debrief.people[index])


def _draw_lapses(canvas: Canvas, room: Rect, campaign: Campaign, debrief: Debrief) -> None:
    """Cuts what it needs off the bottom."""
    words = paragraphs(
        f"{move_story(campaign, stake)} {gain_text(campaign, stake)}".strip() for stake in debrief.lapsed
    )
    box = cut_bottom(room, min(room.height * 3 // 5, canvas.height_of(words, room.width - 12, 14) + 24))
    canvas.caption(tr("Meanwhile"), cut_top(box, 18, 4).topleft, box.width)
    text_view(canvas, box, "meanwhile", words, 14, theme.mix(theme.BAD, theme.TEXT, 0.45))


def _draw_result(canvas: Canvas, row: Rect, campaign: Campaign, result: PersonResult) -> None:
    lost, person = result.condition in ("dead", "captured"), campaign.company.person(result.id)
    scar = campaign.tables.scars.get(result.scar)
    canvas.tip(row.copy(), modifier_text(scar) if scar else "")
    draw_face(canvas, cut_left(row, row.height, 12), campaign.catalogue, person.trooper, lost)
    top, bottom = Rect(row.left, row.centery - 20, row.width, 21), Rect(row.left, row.centery + 1, row.width, 19)
    words, colour = CONDITIONS[result.condition]
    if result.experience:
        gain = tr("+{amount} experience", amount=result.experience)
        cut_right(top, canvas.text(gain, top.midright, SMALL, theme.ACCENT, anchor="midright").width)
    if result.felled:
        felled = tr("Felled {count}", count=result.felled)
        cut_right(bottom, canvas.text(felled, bottom.midright, SMALL, theme.MUTED, anchor="midright").width)
    draw_heading(canvas, top, person.shown_name, theme.MUTED if lost else theme.TEXT, BODY)
    draw_note(
        canvas,
        bottom,
        dotted([tr(words), "" if lost else hurt_text(result.wounds), tr(scar.title) if scar else ""]),
        colour,
    )


class CampaignReport(ReportScene):
    def commands(self) -> Sequence[PageButton]:
        return [PageButton(tr("Done"), self.back, "primary")]


def record_buttons(session: Session, index: int) -> list[PageButton]:
    """For one battle of the history."""
    app = session.app

    def show(open_record: Callable[[Record], object]) -> None:
        with show_errors(app, tr("The record cannot be opened")):
            open_record(unpack(session.campaign.replays[index], str(session.file.path)))

    return [
        PageButton(tr("Statistics"), partial(show, lambda record: app.push(CampaignReport(app, record)))),
        PageButton(tr("Watch replay"), partial(show, app.replay)),
    ]


def ask_to_go_back(session: Session) -> None:
    def go_back() -> None:
        session.show_hub()  # First, so that an open battle is closed.
        session.change(partial(run.go_back, session.campaign))
        session.show_hub()

    words = tr("The company returns to the moment before it set out on its latest contract. All since then is undone.")
    session.app.confirm(tr("Go back?"), words, tr("Go back"), go_back, danger=True)


def go_back_buttons(session: Session) -> list[PageButton]:
    """None in ironman."""
    button = PageButton(tr("Go back"), partial(ask_to_go_back, session), "danger", tr("To before the latest battle."))
    return [button] if session.campaign.checkpoint else []


class DebriefScene(Page):
    """Nothing has the focus at first, so that one Enter too many does not pass it by."""

    title = mark("Aftermath")
    way_back = mark("Close")

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session = session

    def hint(self) -> str:
        return training_hint(self.session.campaign)

    def commands(self) -> Sequence[PageButton]:
        records = record_buttons(self.session, len(self.session.company.history) - 1)
        return [*go_back_buttons(self.session), *records, PageButton(tr("Continue"), self._continue, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        company = self.session.company
        draw_debrief(canvas, body, self.session.campaign, company.history[-1])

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
        self.session.company.debriefed = True
        self.session.save()
