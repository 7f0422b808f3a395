"""The training dialog: spends a person's new levels."""

from pygame import Rect

from game.campaign import people
from game.campaign.state import Campaign, Person
from game.content.campaign.schema import ABILITIES, SKILLS
from game.content.io.names import title_of
from game.ui import theme
from game.ui.campaign.session import Session
from game.ui.campaign.text import counted, person_tip
from game.ui.campaign.widgets import draw_person
from game.ui.dialog import dialog_frame
from game.ui.menus.config import MENU_CONFIG
from game.ui.scene import Scene
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import ListItem, list_box


def trainable(campaign: Campaign) -> list[Person]:
    company = campaign.company
    return [] if company.ending or company.battle else [p for p in company.roster if people.growth_choices(campaign, p)]


def training_hint(campaign: Campaign) -> str:
    ready = trainable(campaign)
    return f"{counted(len(ready), 'person is', 'people are')} ready to train." if ready else ""


class TrainingScene(Scene):
    """Goes through the people given until none has a level left. What suits the role comes first."""

    overlay = True

    def __init__(self, session: Session, pupils: list[Person]) -> None:
        super().__init__(session.app)
        self.session, self.pupils, self.chosen = session, pupils, 0
        self.controls.focus = "choices"

    @property
    def choices(self) -> list[str]:
        campaign, person = self.session.campaign, self.pupils[0]
        role = campaign.tables.roles[person.role]
        wanted = (*role.perks, *role.growth, *person.trooper.skills)
        offered = people.growth_choices(campaign, person)
        return list(dict.fromkeys([*(name for name in wanted if name in offered), *offered]))

    def draw(self, canvas: Canvas) -> None:
        campaign, person = self.session.campaign, self.pupils[0]
        room = dialog_frame(canvas, f"{person.name} reaches level {person.level + 1}", 640, 500)
        head, foot = cut_top(room, 56), cut_bottom(room, 40)
        draw_person(canvas, cut_left(head, 56, 12), campaign, person)
        role = campaign.tables.roles[person.role].title
        canvas.paragraph(f"{person_tip(campaign, person)}\n{role}", head.inflate(0, 4), SMALL, theme.MUTED)
        self._draw_choices(canvas, room)
        learn = cut_right(foot, 150)
        canvas.button(cut_right(foot, 120), "Later", self.back)
        canvas.button(learn, "Learn", self._click_learn, look="primary")

    def _draw_choices(self, canvas: Canvas, room: Rect) -> None:
        rows = [self._row(choice) for choice in self.choices]
        list_box(canvas, room, "choices", rows, self.chosen, lambda index: setattr(self, "chosen", index), self._learn)

    def _row(self, choice: str) -> ListItem:
        campaign = self.session.campaign
        trooper = people.fielded(campaign, self.pupils[0])
        if choice in ABILITIES:
            score = getattr(trooper, choice)
            raised = min(people.MAX_SCORE, score + campaign.tables.experience.ability_step)
            return ListItem(title_of(choice), MENU_CONFIG.abilities[choice], f"{score} to {raised}")
        if choice in SKILLS:
            level = trooper.skills.get(choice, 0)
            return ListItem(title_of(choice), MENU_CONFIG.skills[choice], f"{level} to {level + 1}")
        perk = campaign.tables.perks[choice]
        return ListItem(perk.title, perk.description, "Perk")

    def _click_learn(self) -> None:
        if not self.controls.double:  # The second click would spend the next person's level.
            self._learn()

    def _learn(self) -> None:
        campaign, person, choice = self.session.campaign, self.pupils[0], self.choices[self.chosen]
        self.session.change(lambda: people.train(campaign, person, choice))
        self.pupils, self.chosen = [p for p in self.pupils if people.growth_choices(campaign, p)], 0
        if not self.pupils:
            self.app.pop()
