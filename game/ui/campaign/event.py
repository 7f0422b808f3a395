"""The event screen: what has happened aboard, and the choices, each with its stakes."""

from functools import partial

from pygame import Rect

from game.campaign.story import events
from game.content.campaign.events import Choice
from game.language import tr
from game.ui import theme
from game.ui.campaign.landscape import draw_landscape
from game.ui.campaign.session import Session
from game.ui.campaign.widgets import card, draw_face, draw_heading, draw_note, draw_purse
from game.ui.campaign.words.events import Line, event_text, outcome_text, stakes
from game.ui.campaign.words.people import person_tip, role_text, state_text
from game.ui.scene import Scene
from game.ui.widgets.canvas import BODY, SMALL, TITLE, Canvas
from game.ui.widgets.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import text_view

_WIDTH, _FACE, _TEXT, _LEAST_CHOICE = 980, 116, 17, 180


class EventScene(Scene):
    """Nothing has the focus at first, and a double click chooses nothing, so that no choice is made by accident."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        assert session.company.event
        self.session, self.page = session, session.company.event
        self.event = session.campaign.tables.events[self.page.key]
        self._stakes = {key: stakes(session.campaign, self.page, key) for key in self.event.choices}
        """By choice, what it would do if it works and if it fails, as things stood before any was made."""

    def back(self) -> None:
        """The choice waits in the file."""
        if self.page.choice:
            super().back()
        else:
            self.app.before_leaving(self.app.home)

    def draw(self, canvas: Canvas) -> None:
        campaign, page = self.session.campaign, self.page
        draw_landscape(canvas, canvas.rect, campaign.company)
        panel = centred(canvas.rect.inflate(-24, -24), _WIDTH, _FACE + 146 + self._choices_height(canvas))
        canvas.panel(panel, theme.BACKDROP, theme.LINE, 12)
        room = panel.inflate(-48, -40)
        head = cut_top(room, 38, 10)
        draw_purse(canvas, head, campaign)
        draw_heading(canvas, head, tr(self.event.title), theme.GOLD, TITLE)
        told = cut_top(room, _FACE + 44, 14)
        for id in page.people:
            self._draw_person(canvas, cut_left(told, _FACE, 12), id)
        told.update(told.left + 8, told.top, told.width - 8, told.height)
        text_view(canvas, told, "event", event_text(campaign, page, self.event.description), _TEXT)
        if page.choice:
            self._draw_outcome(canvas, room)
            return
        choices = self.event.choices
        for (key, choice), place in zip(choices.items(), columns(room, *[1] * len(choices), gap=12), strict=True):
            self._draw_choice(canvas, place, key, choice)

    def _choices_height(self, canvas: Canvas) -> int:
        width = (_WIDTH - 36) // len(self._stakes) - 40
        heights = (
            sum(canvas.height_of(words, width, SMALL + 1) + 3 for words, _ in (*won, *lost))
            for won, lost in self._stakes.values()
        )
        return max(_LEAST_CHOICE, max(heights) + 130)

    def _draw_person(self, canvas: Canvas, room: Rect, id: int) -> None:
        campaign, person = self.session.campaign, self.session.company.person(id)
        aboard = person in campaign.company.roster
        canvas.tip(room.copy(), person_tip(campaign, person))
        draw_face(canvas, cut_top(room, _FACE, 4), campaign.catalogue, person.trooper, grey=not aboard)
        draw_heading(canvas, cut_top(room, 20, 0), person.shown_name, size=BODY)
        draw_note(canvas, cut_top(room, 18), (aboard and state_text(campaign, person)) or role_text(campaign, person))

    def _draw_choice(self, canvas: Canvas, place: Rect, key: str, choice: Choice) -> None:
        campaign, page = self.session.campaign, self.page
        label, is_open = event_text(campaign, page, choice.label), events.is_open(campaign, choice, page.faction)
        tip = "" if is_open else tr("The company cannot afford that.")
        card(canvas, place, label, partial(self._choose, key) if is_open else None, False, tip, f"choice {key}")
        room = place.inflate(-28, -24)
        used = canvas.paragraph(label, room, 16, theme.TEXT if is_open else theme.FAINT, bold=True)
        cut_top(room, used.height, 8)
        if choice.chance < 100:
            canvas.caption(tr("{percent}% chance", percent=choice.chance), cut_top(room, 18, 0).topleft, room.width)
        _draw_lines(canvas, room, self._stakes[key][0], is_open)
        if choice.chance < 100:
            canvas.caption(tr("Otherwise"), cut_top(room, 26, 0).move(0, 8).topleft, room.width)
            _draw_lines(canvas, room, self._stakes[key][1], is_open)

    def _draw_outcome(self, canvas: Canvas, place: Rect) -> None:
        campaign, page = self.session.campaign, self.page
        canvas.button(cut_right(cut_bottom(place, 42, 12), 170), tr("Continue"), self._leave, look="primary")
        canvas.box(place, theme.PANEL)
        told, effects = columns(place.inflate(-28, -24), 3, 2, gap=24)
        label = event_text(campaign, page, self.event.choices[page.choice].label)
        draw_heading(canvas, cut_top(told, 24, 6), label, theme.BAD if page.failed else theme.ACCENT, 16)
        text_view(canvas, told, "outcome", outcome_text(campaign, page), _TEXT)
        _draw_lines(canvas, effects, self._stakes[page.choice][page.failed], True)

    def _leave(self) -> None:
        if not self.controls.double:
            self.back()

    def _choose(self, key: str) -> None:
        if not self.controls.double:
            self.session.change(partial(events.choose, self.session.campaign, key))
            self.controls.focus = "primary"


def _draw_lines(canvas: Canvas, room: Rect, lines: list[Line], lit: bool) -> None:
    """Cuts what it uses off the room."""
    shown = [
        (words, theme.GOLD if welcome is None else theme.GOOD if welcome else theme.BAD) for words, welcome in lines
    ]
    for words, colour in shown or [(tr("Nothing changes"), theme.MUTED)]:
        used = canvas.paragraph(words, room, SMALL + 1, colour if lit else theme.FAINT)
        cut_top(room, used.height, 3)
