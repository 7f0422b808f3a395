"""The tabs that list people: the company, the recruits and the memorial."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.campaign import market, people, wounds
from game.campaign.state import Person
from game.content.campaign.schema import MAX_TITLE_LENGTH
from game.ui import theme
from game.ui.campaign.session import Session
from game.ui.campaign.sheet import draw_sheet
from game.ui.campaign.tab import Tab
from game.ui.campaign.text import counted, role_text
from game.ui.campaign.training import TrainingScene
from game.ui.campaign.widgets import draw_face, roster_list
from game.ui.dialog import dialog_frame
from game.ui.menus.page import PageButton, draw_placeholder, section
from game.ui.scene import Scene
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.widgets.lists import ListItem, list_box
from game.ui.widgets.text_input import text_field

LIST_WIDTH = 280


class CompanyTab(Tab):
    hint = "A gold mark means a level to spend."

    def commands(self) -> Sequence[PageButton]:
        session, campaign, person = self.session, self.campaign, self.session.person
        if self.company.ending or self.company.battle:
            return ()
        buttons = [
            PageButton("Dismiss", self._ask_to_dismiss, "danger"),
            PageButton("Rename", lambda: self.app.push(RenameScene(session, person))),
        ]
        if person.wounds:
            price, treat = wounds.hospital_price(campaign, person), partial(wounds.treat, campaign, person)
            buttons.append(self.purchase("Hospital", price, treat, tip="Mends every wound at once."))
        buttons.append(PageButton("Outfit", partial(self.show_tab, "armoury")))
        train = self._train if people.growth_choices(campaign, person) else None
        return [*buttons, PageButton("Train", train, "primary", "" if train else "It takes more experience.")]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        caption = f"{len(self.company.roster)} of {market.bunks(self.campaign)} bunks"
        caption += f", {len(self.company.captives)} kept for captives" if self.company.captives else ""
        roster_list(canvas, section(canvas, cut_left(body, LIST_WIDTH), caption), self.session)
        draw_sheet(canvas, body, self.campaign, self.session.person)

    def _train(self) -> None:
        self.app.push(TrainingScene(self.session, [self.session.person]))

    def _ask_to_dismiss(self) -> None:
        person = self.session.person
        dismiss = partial(self.session.change, partial(market.dismiss, self.campaign, person))
        words = "They leave for good. Their gear goes to the stores."
        self.app.confirm(f"Dismiss {person.name}?", words, "Dismiss", dismiss, danger=True)


class RenameScene(Scene):
    overlay = True

    def __init__(self, session: Session, person: Person) -> None:
        super().__init__(session.app)
        self.session, self.person, self.name = session, person, person.name
        self.controls.focus = "name"

    def draw(self, canvas: Canvas) -> None:
        room = dialog_frame(canvas, f"Rename {self.person.name}", 440, 124)
        cancel, agree = columns(cut_bottom(room, 40, 16), 1, 1)
        face = cut_left(room, room.height, 12)
        draw_face(canvas, face, self.session.campaign.catalogue, self.person.trooper.species, self.name.strip())
        change = partial(setattr, self, "name")
        text_field(canvas, cut_top(room, 36), "name", self.name, change, longest=MAX_TITLE_LENGTH, enter=self._rename)
        canvas.text("The portrait goes with the name.", room.topleft, SMALL, theme.MUTED)
        canvas.button(cancel, "Cancel", self.back)
        canvas.button(agree, "Rename", self._rename, look="primary")

    def _rename(self) -> None:
        if self.session.change(partial(people.rename, self.session.campaign, self.person, self.name)):
            self.app.pop()


class RecruitsTab(Tab):
    hint = "Recruits bring their gear. Others are on offer after each battle."

    def commands(self) -> Sequence[PageButton]:
        if not self.company.recruits:
            return ()
        campaign, recruit = self.campaign, self.company.recruits[self.chosen]
        if market.free_bunks(campaign) <= 0:
            return [PageButton("Hire", None, tip="There is no free bunk.")]
        price, hire = market.hiring_price(campaign, recruit), partial(market.hire, campaign, recruit)
        return [self.purchase("Hire", price, hire, f"{recruit.name} has joined.")._replace(look="primary")]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        campaign, recruits = self.campaign, self.company.recruits
        if not recruits:
            draw_placeholder(canvas, section(canvas, body), "Nobody else is looking for work until the next battle.")
            return
        self.chosen = min(self.chosen, len(recruits) - 1)
        rows = [ListItem(p.name, role_text(campaign, p), f"{market.hiring_price(campaign, p)} cr") for p in recruits]
        room = section(canvas, cut_left(body, LIST_WIDTH), counted(max(0, market.free_bunks(campaign)), "free bunk"))

        def emblem(index: int, place: Rect) -> None:
            draw_face(canvas, place, campaign.catalogue, recruits[index].trooper.species, recruits[index].name)

        list_box(canvas, room, "on offer", rows, self.chosen, self.choose, emblem=emblem)
        draw_sheet(canvas, body, campaign, recruits[self.chosen])


class MemorialTab(Tab):
    def draw(self, canvas: Canvas, body: Rect) -> None:
        campaign, dead = self.campaign, self.company.dead
        if not dead:
            draw_placeholder(canvas, section(canvas, body), "There are no names on this wall.")
            return
        rows = [ListItem(p.name, role_text(campaign, p), f"day {p.deeds[-1].day}" if p.deeds else "") for p in dead]

        def emblem(index: int, place: Rect) -> None:
            draw_face(canvas, place, campaign.catalogue, dead[index].trooper.species, dead[index].name, grey=True)

        room = section(canvas, cut_left(body, LIST_WIDTH), "Remembered")
        list_box(canvas, room, "the dead", rows, self.chosen, self.choose, emblem=emblem)
        draw_sheet(canvas, body, campaign, dead[self.chosen], dead=True)
