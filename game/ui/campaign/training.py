"""The training dialog: spends a person's new levels, each on one of three talents or perks."""

from functools import partial

from pygame import Rect

from game.campaign.company import growth
from game.campaign.state import Campaign, Person
from game.language import tr, trn
from game.ui import theme
from game.ui.board.sprites.talents import talent_icon
from game.ui.campaign.session import Session
from game.ui.campaign.widgets import card, draw_heading, draw_person
from game.ui.campaign.words.labels import score_name, signed
from game.ui.campaign.words.people import lesson_title, person_tip
from game.ui.dialog import dialog_frame
from game.ui.scene import Scene
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.words.log.talents import talent_facts

_ICON = 44


def trainable(campaign: Campaign) -> list[Person]:
    company = campaign.company
    return [] if company.ending or company.battle else [p for p in company.roster if growth.unspent_levels(campaign, p)]


def training_hint(campaign: Campaign) -> str:
    ready = len(trainable(campaign))
    return trn("{count} person is ready to train.", "{count} people are ready to train.", ready) if ready else ""


class TrainingScene(Scene):
    """Goes through the people given until none has a level left. Nothing is chosen for the player."""

    overlay = True

    def __init__(self, session: Session, pupils: list[Person]) -> None:
        super().__init__(session.app)
        self.session, self.pupils = session, pupils
        self.chosen: str | None = None
        self.controls.focus = "lesson 0"

    def draw(self, canvas: Canvas) -> None:
        campaign, person = self.session.campaign, self.pupils[0]
        title = tr("{name} reaches level {level}", name=person.shown_name, level=person.level + 1)
        room = dialog_frame(canvas, title, 780, 360)
        head, foot = cut_top(room, 96, 12), cut_bottom(room, 40, 14)
        draw_person(canvas, cut_left(head, 96, 14), campaign, person)
        canvas.paragraph(person_tip(campaign, person), head, SMALL, theme.MUTED)
        choices = growth.growth_choices(campaign, person)
        for index, (name, place) in enumerate(zip(choices, columns(room, *[1] * len(choices), gap=10), strict=True)):
            self._draw_choice(canvas, place, index, name)
        learn, later = cut_right(foot, 150), cut_right(foot, 120)
        canvas.button(later, tr("Later"), self.back, name="later")
        ready = self.chosen is not None
        canvas.button(
            learn, tr("Learn"), self._learn if ready else None, look="primary", tip="" if ready else tr("Choose one.")
        )
        score, amount = growth.next_gain(campaign, person)
        gain = tr("This level also brings {score} {amount}.", score=score_name(score), amount=signed(amount))
        draw_heading(canvas, foot, gain, theme.GOLD, BODY)

    def _draw_choice(self, canvas: Canvas, place: Rect, index: int, name: str) -> None:
        campaign = self.session.campaign
        title = lesson_title(campaign, name) if name else tr("Practice")
        card(canvas, place, title, partial(self._choose, name), name == self.chosen, name=f"lesson {index}")
        room, perk = place.inflate(-24, -22), campaign.tables.perks.get(name)
        talent, top = None if perk else campaign.catalogue.talents.get(name), cut_top(room, _ICON)
        if talent:
            canvas.surface.blit(talent_icon(talent.icon, canvas.px(_ICON)), canvas.pixels(cut_left(top, _ICON, 10)))
        canvas.caption(tr("Talent") if talent else tr("Perk"), cut_top(top, 18, 0).topleft, top.width)
        draw_heading(canvas, top, title, size=17)
        if talent:
            canvas.paragraph(talent_facts(talent), cut_bottom(room, 38, 0), SMALL, theme.GOLD)
        entry = talent or perk
        canvas.paragraph(tr(entry.description) if entry else tr("There is nothing new left to learn."), room, BODY)

    def _choose(self, name: str) -> None:
        self.chosen, self.controls.focus = name, "primary"

    def _learn(self) -> None:
        campaign = self.session.campaign
        self.session.change(partial(growth.train, campaign, self.pupils[0], self.chosen or ""))
        self.pupils = [person for person in self.pupils if growth.unspent_levels(campaign, person)]
        self.chosen, self.controls.focus = None, "lesson 0"
        if not self.pupils:
            self.app.pop()
