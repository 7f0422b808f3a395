"""The tabs that list people: the company, the recruits and the memorial."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.campaign.company import growth, market, people
from game.campaign.state import Person
from game.content.campaign.fields import MAX_TITLE_LENGTH
from game.language import mark, tr, trn
from game.ui.campaign.session import Session
from game.ui.campaign.sheet import draw_sheet
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.training import TrainingScene
from game.ui.campaign.widgets import draw_face, roster_list
from game.ui.campaign.words.labels import credits_text
from game.ui.campaign.words.people import role_text
from game.ui.dialog import dialog_frame
from game.ui.menus.page import PageButton, draw_placeholder, section
from game.ui.scene import Scene
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left
from game.ui.widgets.lists import ListItem, list_box
from game.ui.widgets.text_input import text_field

LIST_WIDTH = 280


class CompanyTab(Tab):
    hint = mark("A gold mark means a level to spend.")

    def commands(self) -> Sequence[PageButton]:
        session, campaign, person = self.session, self.campaign, self.session.person
        if self.company.ending or self.company.battle:
            return ()
        buttons = [
            PageButton(tr("Dismiss"), self._ask_to_dismiss, "danger"),
            PageButton(tr("Rename"), lambda: self.app.push(RenameScene(session, person))),
        ]
        buttons.append(PageButton(tr("Outfit"), partial(self.show_tab, "armoury")))
        train = self._train if growth.unspent_levels(campaign, person) else None
        return [*buttons, PageButton(tr("Train"), train, "primary", "" if train else tr("It takes more experience."))]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        taken = len(self.company.roster) + len(self.company.captives)
        caption = trn("{taken} of {count} bunk", "{taken} of {count} bunks", market.bunks(self.campaign), taken=taken)
        roster_list(canvas, section(canvas, cut_left(body, LIST_WIDTH), caption), self.session)
        draw_sheet(canvas, body, self.campaign, self.session.person)

    def _train(self) -> None:
        self.app.push(TrainingScene(self.session, [self.session.person]))

    def _ask_to_dismiss(self) -> None:
        person = self.session.person
        dismiss = partial(self.session.change, partial(market.dismiss, self.campaign, person))
        words = tr("They leave for good. Their gear goes to the stores.")
        self.app.confirm(tr("Dismiss {name}?", name=person.shown_name), words, tr("Dismiss"), dismiss, danger=True)


class RenameScene(Scene):
    overlay = True

    def __init__(self, session: Session, person: Person) -> None:
        super().__init__(session.app)
        self.session, self.person, self.name = session, person, person.name
        self.controls.focus = "name"

    def draw(self, canvas: Canvas) -> None:
        room = dialog_frame(canvas, tr("Rename {name}", name=self.person.shown_name), 440, 112)
        cancel, agree = columns(cut_bottom(room, 40, 16), 1, 1)
        face = cut_left(room, room.height, 12)
        draw_face(canvas, face, self.session.campaign.catalogue, self.person.trooper)
        change = partial(setattr, self, "name")
        text_field(
            canvas,
            room.inflate(0, 36 - room.height),
            "name",
            self.name,
            change,
            longest=MAX_TITLE_LENGTH,
            enter=self._rename,
        )
        canvas.button(cancel, tr("Cancel"), self.back)
        canvas.button(agree, tr("Rename"), self._rename, look="primary")

    def _rename(self) -> None:
        if self.session.change(partial(people.rename, self.session.campaign, self.person, self.name)):
            self.app.pop()


class RecruitsTab(Tab):
    hint = mark("Recruits bring their gear. Others are on offer after each battle.")

    def commands(self) -> Sequence[PageButton]:
        if not self.company.recruits:
            return ()
        campaign, recruit = self.campaign, self.company.recruits[self.chosen]
        if market.free_bunks(campaign) <= 0:
            return [PageButton(tr("Hire"), None, tip=tr("There is no free bunk."))]
        price, hire = market.hiring_price(campaign, recruit), partial(market.hire, campaign, recruit)
        return [
            self.purchase(
                tr("Hire"), price, hire, tr("{name} has joined the company.", name=recruit.shown_name)
            )._replace(look="primary")
        ]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        campaign, recruits = self.campaign, self.company.recruits
        if not recruits:
            draw_placeholder(
                canvas, section(canvas, body), tr("Nobody else is looking for work until the next battle.")
            )
            return
        self.chosen = min(self.chosen, len(recruits) - 1)
        rows = [
            ListItem(p.shown_name, role_text(campaign, p), credits_text(market.hiring_price(campaign, p)))
            for p in recruits
        ]
        free = trn("{count} free bunk", "{count} free bunks", max(0, market.free_bunks(campaign)))
        room = section(canvas, cut_left(body, LIST_WIDTH), free)

        def emblem(index: int, place: Rect) -> None:
            draw_face(canvas, place, campaign.catalogue, recruits[index].trooper)

        list_box(canvas, room, "on offer", rows, self.chosen, self.choose, emblem=emblem)
        draw_sheet(canvas, body, campaign, recruits[self.chosen])


class MemorialTab(Tab):
    def draw(self, canvas: Canvas, body: Rect) -> None:
        campaign, dead = self.campaign, self.company.dead
        if not dead:
            draw_placeholder(canvas, section(canvas, body), tr("There are no names on this wall."))
            return
        rows = [
            ListItem(p.shown_name, role_text(campaign, p), tr("Day {day}", day=p.deeds[-1].day) if p.deeds else "")
            for p in dead
        ]

        def emblem(index: int, place: Rect) -> None:
            draw_face(canvas, place, campaign.catalogue, dead[index].trooper, grey=True)

        room = section(canvas, cut_left(body, LIST_WIDTH), tr("Remembered"))
        list_box(canvas, room, "the dead", rows, self.chosen, self.choose, emblem=emblem)
        draw_sheet(canvas, body, campaign, dead[self.chosen], dead=True)
