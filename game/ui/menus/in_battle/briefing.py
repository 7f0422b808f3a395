"""The briefing screen: the map, one side's goals, and what that side knows. It draws from that side's view."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.content.schema.scenario import Scenario
from game.language import mark, proper, term_title, tr, trn
from game.match import Match
from game.match.seating import rivals_look_on
from game.model.events import PhaseBegan, Prompted
from game.model.view import View
from game.ui import theme
from game.ui.board.picture import draw_deployment_areas, view_picture
from game.ui.menus.page import Page, PageButton, draw_side, section
from game.ui.menus.thumbnails import CachedPicture
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import cut_bottom, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view
from game.words.figures import figure_name, side_name
from game.words.goals import goal_text

_Section = tuple[str, list[str]]
_WEATHER = {"night": mark("It is night."), "fog": mark("There is fog."), "dust": mark("Dust is blowing.")}


def has_briefing(scenario: Scenario) -> bool:
    """Whether a battle opens with it. A plain skirmish holds nothing that the set-up screen has not said."""
    scripted = scenario.briefings or scenario.units or scenario.triggers or scenario.hidden_goals
    sides = enumerate(scenario.field.sides)
    return bool(scripted) or any(side.deploy or side.team or scenario.hides_squad(index) for index, side in sides)


def opening_view(match: Match, side: int) -> View:
    """What a side knew before anything had happened."""
    journal = match.battle.journal
    start = next(at for at, (_, event) in enumerate(journal) if isinstance(event, PhaseBegan | Prompted))
    return match.battle.blank_view(side).fold(journal[:start])


class BriefingScene(Page):
    def __init__(self, app: SceneManager, match: Match, view: View, opening: bool = False) -> None:
        """`view` is a side's, and not the referee's."""
        super().__init__(app)
        assert view.side is not None
        self.match, self.view, self.side = match, view.copy(), view.side
        self.title = tr("{map}: briefing", map=tr(view.map.title))
        self.way_back = mark("Skip") if opening else mark("Back")
        self._onward = tr("Begin") if opening else tr("Close")
        self.controls.focus = "primary"
        self._picture = CachedPicture()
        scenario = match.battle.scenario
        self._private = "".join(scenario.briefings[self.side : self.side + 1])
        self._covered = bool(self._private) and rivals_look_on(scenario, match.seats, match.session, self.side)

    def commands(self) -> Sequence[PageButton]:
        uncover = [PageButton(tr("Show my secret"), partial(setattr, self, "_covered", False))] if self._covered else []
        return [*uncover, PageButton(self._onward, self.back, "primary")]

    def hint(self) -> str:
        return tr("The menu in the battle opens this again.")

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        view, sides = self.view, self.view.map.sides
        self._draw_text(canvas, section(canvas, cut_right(body, max(360, body.width * 36 // 100))))
        room = section(canvas, cut_bottom(body, 20 + 24 * len(sides)))
        for side in sorted(range(len(sides)), key=lambda side: (view.hostile(side, self.side), side != self.side)):
            self._draw_side(canvas, cut_top(room, 24, 0), side)
        areas = partial(draw_deployment_areas, field=view.map, sides=view.allies_of(self.side) if not view.turn else ())
        self._picture.draw(canvas, section(canvas, body), view.side, partial(view_picture, view, over=areas))

    def _draw_side(self, canvas: Canvas, row: Rect, side: int) -> None:
        hostile = self.view.hostile(side, self.side)
        role = tr("You") if side == self.side else tr("Enemy") if hostile else tr("Ally")
        note = role if side == self.side else f"{role}  ·  {proper(self.match.seats[side].name)}"
        colour, place = theme.BAD if hostile else theme.GOOD, cut_right(row, row.width // 2)
        canvas.text(note, place.midright, SMALL, colour, anchor="midright", width=place.width)
        draw_side(canvas, row, side, side_name(self.view, side))

    def _draw_text(self, canvas: Canvas, room: Rect) -> None:
        rows: list[tuple[str, bool]] = []
        for heading, paragraphs in self._sections():
            if lines := [line for text in paragraphs if text for line in canvas.wrap(text, room.width - SCROLL_BAR)]:
                rows += [(heading, True), *((line, False) for line in lines)]
        heights = [(32 if at else 20) if heading else canvas.line_height() for at, (_, heading) in enumerate(rows)]
        for index, place in scroll_view(canvas, room, "briefing", heights):
            words, is_heading = rows[index]
            if is_heading:
                canvas.caption(words, (place.left, place.bottom - 20), place.width)
            else:
                canvas.text(words, place.topleft)

    def _sections(self) -> list[_Section]:
        view, field, name = self.view, self.view.map, proper(self.match.seats[self.side].name)
        covered = tr(
            "This part is for {name} alone. When the others have looked away, choose Show my secret.", name=name
        )
        goals = view.mission.goals.values()
        ours = [goal for goal in goals if goal.side is None or not view.hostile(goal.side, self.side)]
        theirs = [goal for goal in goals if goal not in ours]
        last = (
            tr("Be the last team standing.")
            if len(field.teams) < len(field.sides)
            else tr("Be the last side standing.")
        )
        forces = [proper(unit.sheet.name) for unit in view.friends]
        forces += [figure_name(view, id) for id, vehicle in view.vehicles.items() if vehicle.side == self.side]
        conditions = [
            trn(
                "{rules} rulebook, at most {count} turn.",
                "{rules} rulebook, at most {count} turns.",
                field.turn_limit,
                rules=term_title(view.rules),
            )
        ]
        conditions += [tr(_WEATHER[field.weather])] if field.weather in _WEATHER else []
        conditions += [tr("Units see {metres} m.", metres=field.visibility)] if field.visibility else []
        return [
            (tr("Situation"), [tr(field.briefing)]),
            (tr("For your eyes only"), [covered if self._covered else tr(self._private)]),
            (tr("Your goals"), [goal_text(view, goal) for goal in ours] or [last]),
            (tr("The enemy's goals"), [goal_text(view, goal) for goal in theirs]),
            (tr("Your forces"), [", ".join(forces)]),
            (tr("Conditions"), [" ".join(conditions)]),
        ]
