"""The service record screen: each map's best bot beaten and medals, and what is left to beat."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pygame import Rect

from game.bots import LEVELS
from game.content.errors import ContentError
from game.content.maps import load_map, map_names
from game.content.schema.scenario import Scenario
from game.language import mark, term, term_title, tr, trn
from game.match import Seat
from game.match.players import bot_seats
from game.match.service_record import LEAST_BOT, medals_on
from game.ui import theme
from game.ui.board.picture import map_picture
from game.ui.menus import new_battle
from game.ui.menus.medals import MEDAL_TITLES, MedalCase, draw_medal, medal_text
from game.ui.menus.page import Page, PageButton, section
from game.ui.menus.thumbnails import CachedPicture
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.widgets.lists import ListItem, list_box


class ServiceRecordScene(Page):
    title = mark("Service record")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.controls.focus = "maps"
        self._picture = CachedPicture()
        self.maps: list[Scenario] = []
        for name in map_names(app.library):
            with suppress(ContentError):
                self.maps.append(load_map(name, app.library))
        self.maps.sort(key=lambda scenario: not scenario.is_mission)
        self.case = MedalCase()
        if self.case.fault:
            app.toast(self.case.fault + "\n" + tr("Your next victory starts a new record, and keeps a copy."), bad=True)

    def _next_bot(self, scenario: Scenario) -> str:
        entry = self.case.entry(scenario)
        return LEVELS[min(LEVELS.index(entry.bot) + 1, len(LEVELS) - 1)] if entry else LEAST_BOT

    def hint(self) -> str:
        return tr("A battle counts if you have no more points than the map gives, and the enemy no fewer.")

    def commands(self) -> Sequence[PageButton]:
        return [
            PageButton(tr("Fight {bot} bots", bot=term(self._next_bot(self.maps[self.chosen]))), self._start, "primary")
        ]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        left, right = columns(body, 2, 3)
        entries = [entry for entry in map(self.case.entry, self.maps) if entry]
        medals, most = sum(len(entry.medals) for entry in entries), sum(len(medals_on(each)) for each in self.maps)
        caption = trn(
            "{won} of {most} medals  ·  {count} map left to win",
            "{won} of {most} medals  ·  {count} maps left to win",
            len(self.maps) - len(entries),
            won=medals,
            most=most,
        )
        rows = list(map(self._row, self.maps))
        emblem = partial(self._draw_emblem, canvas)
        list_box(canvas, section(canvas, left, caption), "maps", rows, self.chosen, self._choose, self._start, emblem)
        self._draw_map(canvas, section(canvas, right), self.maps[self.chosen])

    def _row(self, scenario: Scenario) -> ListItem:
        entry = self.case.entry(scenario)
        note = tr("{bot} beaten", bot=term_title(entry.bot)) if entry else tr("Not yet won")
        return ListItem(tr(scenario.field.title), note, tr("Mission") if scenario.is_mission else "")

    def _draw_emblem(self, canvas: Canvas, index: int, place: Rect) -> None:
        entry, medals = self.case.entry(self.maps[index]), medals_on(self.maps[index])
        for medal, column in zip(medals, columns(place.inflate(0, -20), *[1] * len(medals), gap=0), strict=True):
            draw_medal(canvas, column, medal, entry is not None and medal in entry.medals)

    def _draw_map(self, canvas: Canvas, room: Rect, scenario: Scenario) -> None:
        entry, medals = self.case.entry(scenario), medals_on(scenario)
        canvas.text(tr(scenario.field.title), cut_top(room, 26).topleft, HEADING, bold=True, width=room.width)
        for medal, place in zip(medals, columns(cut_bottom(room, 80, 12), *[1] * len(medals)), strict=True):
            won = entry is not None and medal in entry.medals
            draw_medal(canvas, cut_left(place, 36).move_to(height=54).move(0, 4), medal, won)
            canvas.text(
                tr(MEDAL_TITLES[medal]),
                cut_top(place, 22, 0).topleft,
                colour=theme.GOLD if won else theme.TEXT,
                bold=True,
            )
            canvas.paragraph(medal_text(medal, scenario), place, SMALL, theme.MUTED)
        self._picture.draw(canvas, room, scenario.field.name, partial(map_picture, scenario, starts_of=[0]))

    def _start(self) -> None:
        scenario = self.maps[self.chosen]
        others = bot_seats([self._next_bot(scenario)] * (len(scenario.field.sides) - 1))
        with new_battle.show_errors(self.app, tr("The battle cannot start")):
            new_battle.start(self.app, scenario, [Seat("You"), *others], None, new_battle.random_seed())
